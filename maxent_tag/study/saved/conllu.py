"""CoNLL-U. What `tag` wrote is read a column at a time; the corpus reader takes all else."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus import conllu_reader
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.conllu_blocks import (
    DEPREL,
    FORM,
    HEAD,
    ID,
    MISC,
    UPOS,
    WIDTH,
    attribute,
    gather_blocks,
    space_after,
)
from maxent_tag.corpus.files import FilePath
from maxent_tag.corpus.names import OUTSIDE, continues_name, name_types
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.study.saved.cells import Cells
from maxent_tag.study.saved.stretches import Stretch, laid_in_lines, numbers, stretches

_FIRST_WORD = re.compile(r"\n[^\S\n]*1 *\t")
_NAME = re.compile(r"O|[BI]-\S+")


def read(groups: Iterable[list[str]], path: FilePath) -> Iterator[tuple[Stretch, int]]:
    """Each stretch, and how many sentences it has."""

    def whole(lines: list[str]) -> int:
        return next((n for n in range(len(lines), 0, -1) if not lines[n - 1].strip()), 0)

    for stretch in stretches("conllu", groups, path, whole):
        yield stretch, len(_FIRST_WORD.findall("\n" + stretch.text))


def as_batch(stretch: Stretch, trees: bool) -> Batch:
    """A line for each sentence. trees: whether they are wanted even if there are roles."""
    if (batch := _regular(Cells(stretch.text), trees)) is not None:
        return batch
    groups = repeat("", stretch.first_line - 1), stretch.lines()
    blocks = (block for blocks in gather_blocks(groups, stretch.path) for block in blocks)
    return Batch.from_sentences(conllu_reader.sentences_of(blocks, stretch.path))


def _regular(cells: Cells, trees: bool) -> Batch | None:
    """None unless it is tagged, marks which words touch, and has nothing to mend or refuse."""
    is_comment = cells.initial == ord("#")
    is_row = ~is_comment & (cells.initial != ord("\n"))
    (rows,) = is_row.nonzero()
    if not len(rows) or (cells.width[rows] != WIDTH).any() or (is_row[:-1] & is_comment[1:]).any():
        return None
    words, pos, misc = (cells.column(field, rows) for field in (FORM, UPOS, MISC))
    gaps = misc.renamed([*map(space_after, misc.names)])
    if not _are_filled(words, pos, misc) or "_" in pos.names or gaps.among("").mean() < 0.5:
        return None
    batch = laid_in_lines(words, gaps, np.diff(rows, prepend=-2) > 1)
    if (numbers(cells.column(ID, rows)) != batch.position + 1).any():
        return None
    role = misc.renamed([attribute(item, "Role") or "" for item in misc.names])
    name = misc.renamed([attribute(item, "NE") or OUTSIDE for item in misc.names])
    has_roles = role.names != ("",)
    if (has_roles and not {*role.names} <= {*ROLES}) or not _are_names(name, batch):
        return None
    has_names = name.names != (OUTSIDE,)
    batch = batch.changed(
        pos=pos, role=role if has_roles else None, name=name if has_names else None
    )
    if has_roles and not trees:
        return batch
    head, relation = cells.column(HEAD, rows), cells.column(DEPREL, rows)
    if head.names == relation.names == ("_",):
        return batch
    links = _links(numbers(head), batch)
    is_sound = links is not None and _are_filled(relation) and "_" not in relation.names
    return batch.changed(head=links, relation=relation) if is_sound else None


def _are_filled(*columns: Labels) -> bool:
    cells = tuple(cell for column in columns for cell in column.names)
    return "" not in cells and cells == tuple(map(str.strip, cells))


def _are_names(labels: Labels, batch: Batch) -> bool:
    if not all(map(_NAME.fullmatch, labels.names)):
        return False
    kind = name_types(labels).ids
    return not (continues_name(labels) & ((batch.position == 0) | (kind != np.roll(kind, 1)))).any()


def _links(heads: Ints, batch: Batch) -> Ints | None:
    """None unless each sentence is one tree."""
    in_range = (heads >= 0) & (heads <= batch.lengths[batch.sentence])
    if not in_range.all() or np.count_nonzero(heads == 0) != len(batch.lengths):
        return None
    links = np.where(heads == 0, ROOT, batch.first[batch.sentence] + heads - 1)
    above = np.append(links, ROOT)
    for _ in range(int(batch.lengths.max()).bit_length()):
        above = above[above]
    return links if (above == ROOT).all() else None
