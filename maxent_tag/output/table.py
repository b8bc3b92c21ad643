"""A table for a terminal: a row a word, aligned by display width and coloured by role."""

from collections.abc import Iterator

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.interleaving import Strings, interleave, word_runs
from maxent_tag.corpus.printable import printable
from maxent_tag.output.style import Style, lines_of, texts
from maxent_tag.output.terminal import display_width

_COLOURS = {
    "subject": "1;34",
    "predicate": "1;31",
    "object": "1;32",
    "attribute": "33",
    "adverbial": "35",
    "complement": "36",
}
# Most tables then line up with each other, and one long URL does not push a table off the screen.
_WORD_WIDTHS = 12, 80
_TAG_WIDTH, _ROLE_WIDTH, _NUMBER_WIDTH = 8, 10, 3


def write(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    heads = None if batch.head is None else batch.local_heads()
    for words in word_runs(batch):
        line = lines_of(batch, words)
        cells = [(_printable(Labels.from_strings(texts(batch, words))), _WORD_WIDTHS[0])]
        for labels, least in ((batch.pos, _TAG_WIDTH), (batch.role, _ROLE_WIDTH)):
            if labels:
                cells.append((_printable(style.named(labels.take(words))), least))
        columns = [_numbers(batch.position[words] + 1)]
        for labels, least in cells:
            columns += [labels.strings(), _padding(labels, least, line)]
        if heads is not None and batch.relation:
            columns += [_numbers(heads[words]), _printable(batch.relation.take(words)).strings()]
        else:
            columns.pop()
        if style.colour and batch.role:
            roles = batch.role.take(words)
            colours = [f"\x1b[{_COLOURS.get(name, '0')}m" for name in roles.names]
            columns = [roles.renamed(colours).strings(), *columns, ["\x1b[0m"] * len(words)]
        yield interleave(*columns, np.where(batch.remaining[words] == 0, "\n\n", "\n").tolist())


def _printable(labels: Labels) -> Labels:
    return labels.renamed([printable(name) for name in labels.names])


def _numbers(numbers: Ints) -> Strings:
    return list(map(f"{{:{_NUMBER_WIDTH}}}  ".format, numbers.tolist()))


def _padding(cells: Labels, least: int, line: Ints) -> Strings:
    """The spaces that bring each cell to the width of the widest from its line of input."""
    widths = np.array([display_width(name) for name in cells.names]).take(cells.ids)
    widest = np.full(line[-1] + 1, least)
    np.maximum.at(widest, line, widths.clip(max=_WORD_WIDTHS[1]))
    return np.strings.multiply(" ", (widest[line] - widths).clip(min=0) + 2).tolist()
