"""Names as a label for each word, B-TYPE, I-TYPE or O, and as spans."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from sys import intern
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges
from maxent_tag.corpus.batch import Batch, Labels

OUTSIDE = "O"
LABEL = re.compile(r"(?i:O|[BIMESLU][-_]\S+)")


class Names(NamedTuple):
    """The first and last word of each name. A type's confidence is that of the whole name."""

    first: Ints
    last: Ints
    type: Labels


def continues_name(labels: Labels) -> Bools:
    return _continuing(labels.names).take(labels.ids)


@lru_cache
def _continuing(names: tuple[str, ...]) -> Bools:
    return np.array([*(name[0] == "I" for name in names), False])


def opened(labels: Labels, words: Bools) -> Labels:
    """The labels with a new name opening at each of these words that continued one."""
    begins = tuple(name.replace("I", "B", 1) if name[0] == "I" else name for name in labels.names)
    names = tuple(dict.fromkeys(labels.names + begins))
    ids = np.where(words, Labels(begins, labels.ids).ids_in(names), labels.ids)
    return Labels(names, ids, labels.confidence)


def name_types(labels: Labels) -> Labels:
    """The type of each word's name; "" outside them."""
    return labels.renamed([name[2:] for name in labels.names])


def in_spelling_of(labels: Labels, types: Collection[str]) -> Labels:
    """The labels, with B-per as B-PER if that is one of these types."""
    spelling = {kind.casefold(): kind for kind in sorted(types)} | {kind: kind for kind in types}
    kinds = (spelling.get(n[2:]) or spelling.get(n[2:].casefold(), n[2:]) for n in labels.names)
    return labels.renamed([name[:2] + kind for name, kind in zip(labels.names, kinds, strict=True)])


def names_in(batch: Batch) -> Names:
    assert batch.name
    labels, goes_on = batch.name, continues_name(batch.name)
    (first,) = (~goes_on & ~labels.among(OUTSIDE) & (labels.ids >= 0)).nonzero()
    (stops,) = np.append(~goes_on, True).nonzero()
    last = stops.take(stops.searchsorted(first, "right")) - 1
    return Names(first, last, name_types(labels.take(first)))


def word_labels(size: int, names: Names) -> Labels:
    """The labels of `size` words that hold these names, which do not overlap."""
    first, last, kind = names
    ids, sure = np.zeros(size, np.int64), np.ones(size, np.float32)
    lengths = last - first + 1
    words = ranges(first, lengths)
    ids[words] = 2 + 2 * kind.ids.repeat(lengths)
    ids[first] -= 1
    if kind.confidence is not None:
        sure[words] = kind.confidence.repeat(lengths)
    return Labels((OUTSIDE, *(f"{p}-{name}" for name in kind.names for p in "BI")), ids, sure)


def well_formed(labels: Sequence[str]) -> list[str]:
    """BIO, BMES, BIOES or BILOU labels of one sentence as BIO, with a B- wherever a name opens."""
    found, open_type = [], None
    for label in labels:
        place, kind = label[0].upper(), label[2:]
        goes_on = place in "IMEL" and kind == open_type
        found.append(OUTSIDE if not kind else intern(f"{'I' if goes_on else 'B'}-{kind}"))
        open_type = kind if kind and place in "BIM" else None
    return found
