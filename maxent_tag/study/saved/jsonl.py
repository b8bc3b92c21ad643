"""The objects of `tag -f jsonl`, each a text with its words and names."""

import json
import re
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any

import numpy as np

from maxent_tag.arrays import Ints, run_starts
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.files import FilePath, line_error
from maxent_tag.corpus.names import Names, word_labels
from maxent_tag.corpus.sentence import ROLE_NAMES
from maxent_tag.corpus.text import Text
from maxent_tag.errors import DataError
from maxent_tag.study.saved.stretches import Stretch, stretches

_SENTENCES = re.compile(r'"sentences": ?\[(\]|\[\{"text": ?")')
_FAULTS = (ValueError, TypeError, LookupError, OverflowError, RecursionError)


def is_jsonl(line: str) -> bool:
    return line.lstrip().startswith("{") and bool(_SENTENCES.search(line))


def read(groups: Iterable[list[str]], path: FilePath) -> Iterator[tuple[Stretch, int]]:
    """Each stretch, and how many texts it has."""
    for stretch in stretches("tagged jsonl", groups, path):
        yield stretch, sum(not line.isspace() for line in stretch.lines() if line)


def as_batch(stretch: Stretch) -> Batch:
    lines = {n: line for n, line in enumerate(stretch.lines(), stretch.first_line) if line.strip()}
    try:
        return _batch(list(map(json.loads, lines.values())))
    except _FAULTS:
        raise _error(stretch.path, lines) from None


def _error(path: FilePath, lines: dict[int, str]) -> DataError:
    message = "this is not an object of tag -f jsonl. Mend it, or tag the texts anew with -i jsonl."
    for number, line in lines.items():
        try:
            _batch([json.loads(line)])
        except _FAULTS:
            return line_error(path, number, message)
    return line_error(path, min(lines), message)


def _batch(texts: list[dict[str, Any]]) -> Batch:
    def column(items: list[dict[str, Any]], key: str) -> Ints:
        return np.array(list(map(itemgetter(key), items)), np.int64)

    def labels(key: str) -> Labels | None:
        given = words and all(key in sentence[0] for sentence in sentences)
        return Labels.from_strings(str(word[key]) for word in words) if given else None

    sentences = [sentence for text in texts for sentence in text["sentences"]]
    words = [word for sentence in sentences for word in sentence]
    sizes = np.array([len(text["text"]) for text in texts], np.int64)
    line = np.arange(len(texts)).repeat([len(text["sentences"]) for text in texts])
    lengths, origin = np.array([*map(len, sentences)], np.int64), run_starts(sizes + 1)
    start, end = (origin[line].repeat(lengths) + column(words, key) for key in ("start", "end"))
    whole = Text("".join(text["text"] + "\n" for text in texts))
    batch = Batch(whole, origin, origin + sizes, line, lengths, start, end, labels("pos"))
    if batch.words() != [word["text"] for word in words] or (start >= end).any():
        raise ValueError("the offsets do not fit the text")
    if role := labels("role"):
        batch = batch.changed(role=role.renamed([ROLE_NAMES[name] for name in role.names]))
    if relation := labels("relation"):
        head = column(words, "head")
        if ((head < 0) | (head > lengths[batch.sentence])).any():
            raise ValueError("a head is not in its sentence")
        links = np.where(head == 0, ROOT, batch.first[batch.sentence] + head - 1)
        batch = batch.changed(head=links, relation=relation)
    if not all("names" in text for text in texts):
        return batch
    names = [name for text in texts for name in text["names"]]
    shift = origin.repeat([len(text["names"]) for text in texts])
    first = start.searchsorted(shift + column(names, "start"))
    last = end.searchsorted(shift + column(names, "end"))
    types = Labels.from_strings(name["type"] for name in names)
    return batch.changed(name=word_labels(len(batch), Names(first, last, types)))
