"""Chunks spelt by labels in IOB1, IOB2 or BIOES, counted as conlleval counts them."""

import re
from collections.abc import Sequence

import numpy as np

from maxent_tag.arrays import Ints, run_starts
from maxent_tag.classifiers.column_files import OUTSIDE
from maxent_tag.corpus.batch import Labels
from maxent_tag.evaluation.report import Counts

# BMES and BILOU are BIOES under other letters.
_OPENING = ("B", "S", "U")
_CLOSING = ("E", "L", "S", "U")
_PREFIXES = (*_OPENING, *_CLOSING, "I", "M")
_UNTYPED = "chunk"
_PREFIXED = re.compile(r"([BIMESLU])(?:[-_](.*))?", re.IGNORECASE)
_SUFFIXED = re.compile(r"(.+)[-_]([BIMESLU])", re.IGNORECASE)


def chunk_counts(gold: Sequence[str], predicted: Sequence[str], lengths: Ints) -> dict[str, Counts]:
    """By type of chunk; empty unless the gold labels spell chunks. lengths: of the sentences.

    A chunk is right if its start, its end and its type all are.
    """
    wanted, given = Labels.from_strings(gold), Labels.from_strings(predicted)
    prefixes = {_prefix(name) for name in wanted.names}
    if not prefixes <= {*_PREFIXES, OUTSIDE} or not _spells_chunks(wanted.names):
        return {}
    types = sorted({_type(name) for name in (*wanted.names, *given.names)})
    ours, theirs = _chunks(wanted, types, lengths), _chunks(given, types, lengths)
    right = ours[:, (ours == theirs).all(axis=0)]
    counts = (
        np.bincount(kind[size > 0], minlength=len(types)) for size, kind in (right, ours, theirs)
    )
    rows = map(Counts, *(column.tolist() for column in counts))
    return {name: row for name, row in zip(types, rows, strict=True) if any(row)}


def _spells_chunks(names: Sequence[str]) -> bool:
    """Classes named S, M and L are no chunks: with no types, there must be B, or I and O."""
    prefixes = set(map(_prefix, names))
    return any(len(name) > 2 for name in names) or "B" in prefixes or {"I", OUTSIDE} <= prefixes


def _chunks(labels: Labels, types: Sequence[str], lengths: Ints) -> Ints:
    """(2, tokens): the length of the chunk that starts at each token, or 0, and its type."""
    prefix = labels.renamed(list(map(_prefix, labels.names)))
    kind = labels.renamed(list(map(_type, labels.names))).ids_in(types)
    inside = prefix.among(*_PREFIXES)
    continues = inside & ~prefix.among(*_OPENING)
    continues[1:] &= (inside & ~prefix.among(*_CLOSING))[:-1] & (kind[1:] == kind[:-1])
    continues[run_starts(lengths)] = False
    (starts,) = (~continues).nonzero()
    sizes = np.zeros_like(kind)
    sizes[starts] = np.diff(starts, append=len(kind))
    return np.stack([sizes * inside, kind])


def _parts(label: str) -> tuple[str, str]:
    """B and LOC for B-LOC, B_LOC, b-LOC and LOC-B."""
    if found := _PREFIXED.fullmatch(label):
        return found[1].upper(), found[2] or _UNTYPED
    if found := _SUFFIXED.fullmatch(label):
        return found[2].upper(), found[1]
    return OUTSIDE if label in ("o", "0") else label.partition("-")[0], _UNTYPED


def _prefix(label: str) -> str:
    return _parts(label)[0]


def _type(label: str) -> str:
    return _parts(label)[1]
