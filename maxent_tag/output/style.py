"""What the formats share: their settings, and where some of the words stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.interleaving import Strings
from maxent_tag.grammar.lists import chinese_name


@dataclass(frozen=True)
class Style:
    """chinese: print labels in Chinese. xpos: the model's tags are not universal ones.

    ids, records, files: for each line of the batch, what to call it if not its number, its whole
    record as JSON, and its file if there are several.
    negators: the model's, for triples. None if it can give none.
    """

    chinese: bool = False
    colour: bool = False
    xpos: bool = False
    ids: Sequence[str] | None = None
    records: Sequence[str] | None = None
    files: Sequence[str] | None = None
    negators: Sequence[str] | None = ()

    def line_names(self, lines: Ints, first_line: int) -> Labels | Ints:
        """What a row calls these lines of the batch: their ids, or else their numbers."""
        return lines + first_line if self.ids is None else Labels(tuple(self.ids), lines)

    def named(self, labels: Labels) -> Labels:
        if not self.chinese:
            return labels
        return labels.renamed([chinese_name(name) for name in labels.names])

    def renamed(self, batch: Batch) -> Batch:
        pos, role = batch.pos, batch.role
        return replace(batch, pos=pos and self.named(pos), role=role and self.named(role))


def texts(batch: Batch, words: Ints) -> Strings:
    return batch.text.slices(batch.start[words], batch.end[words])


def lines_of(batch: Batch, words: Ints) -> Ints:
    return batch.line[batch.sentence[words]]


def offsets(batch: Batch, words: Ints) -> tuple[Ints, Ints]:
    """Where the words start and end in their own lines."""
    origin = batch.line_start[lines_of(batch, words)]
    return batch.start[words] - origin, batch.end[words] - origin
