"""One JSON object for each line or record of input."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from operator import itemgetter
from typing import TypeAlias

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.interleaving import Strings, interleave, number_column, word_runs
from maxent_tag.corpus.names import names_in
from maxent_tag.corpus.phrases import NO_PARENT
from maxent_tag.corpus.printable import CONTROLS, printable_json
from maxent_tag.corpus.sentence import LEVELS
from maxent_tag.model.pieces import windows
from maxent_tag.output.style import Style, lines_of, offsets, texts
from maxent_tag.phrases.constituents import all_constituents, has_constituents
from maxent_tag.phrases.facts import Spans
from maxent_tag.phrases.triples import stretches, triples

_SPECIAL = re.compile(rf'["\\\t{CONTROLS}]')
# A probability has six decimals, looked up three at a time: far faster than printing a float.
_FIRST_DECIMALS = np.array([f"{number / 1000:.3f}" for number in range(1001)], object)
_LAST_DECIMALS = np.array([f"{number:03}" for number in range(1000)], object)
_TRIPLE = (
    '{{"subject": {}, "predicate": {}, "object": {}, "negated": {}, "mood": "{}", '
    '"confidence": {:.6f}}}'
)
# Before a word, one that opens a sentence, and one that opens a line: an LF marks where to split.
_BEFORE = np.array([", ", ", [", "\n["], object)
_AFTER = np.array(["}", "}]"], object)

# Stretches of output in order, each with the line that it belongs to.
Pieces: TypeAlias = Iterable[tuple[int, str]]


def write(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    """In pieces, since the object of one very long line would fill the memory."""
    lists = {"sentences": _sentences(style.renamed(batch))}
    if batch.name:
        lists["names"] = _listed(_names(batch, style))
    if has_constituents(batch):
        parts_of = (_constituents(window.batch, style) for window in windows(batch))
        lists["constituents"] = _listed(chain.from_iterable(parts_of))
    if batch.pos and batch.relation and batch.role and style.negators is not None:
        each = (_triples(window.batch, style.negators) for window in windows(batch))
        lists["triples"] = _listed(chain.from_iterable(each))
    lines = len(batch.line_start)
    parts: list[Pieces] = [enumerate(_openings(batch, style))]
    for place, (key, pieces) in enumerate(lists.items()):
        parts += enumerate(repeat("]" * bool(place) + f', "{key}": [', lines)), pieces
    parts.append(enumerate(repeat("]}\n", lines)))
    # The merge is stable, so each line has its parts in this order.
    return map(itemgetter(1), heapq.merge(*parts, key=itemgetter(0)))


def _sentences(batch: Batch) -> Pieces:
    heads = None if batch.head is None else batch.local_heads()
    opens_line = np.zeros(len(batch), bool)
    opens_line[batch.first[np.diff(batch.line, prepend=-1) > 0]] = True
    for words in word_runs(batch):
        place = np.add(batch.position[words] == 0, opens_line[words], dtype=np.intp)
        before, after = _BEFORE.take(place).tolist(), _AFTER.take(batch.remaining[words] == 0)
        fields = _fields(batch, words, heads)
        first, *others = interleave(before, *fields, after.tolist()).split("\n")
        yield int(lines_of(batch, words[:1])[0]), first
        yield from zip(lines_of(batch, words[opens_line[words]]).tolist(), others, strict=True)


def _listed(items: Pieces) -> Pieces:
    """With a comma before each item but the first of its line."""
    last = -1
    for line, item in items:
        yield line, f", {item}" if line == last else item
        last = line


def _names(batch: Batch, style: Style) -> Pieces:
    first, last, kind = names_in(batch)
    assert kind.confidence is not None
    line, start, end = lines_of(batch, first), batch.start[first], batch.end[last]
    items = map(
        '{{"text": "{}", "start": {}, "end": {}{}, "confidence": {:.6f}}}'.format,
        _escaped(batch.text.slices(start, end)),
        (start - batch.line_start[line]).tolist(),
        (end - batch.line_start[line]).tolist(),
        _member("type", style.named(kind)),
        kind.confidence.tolist(),
    )
    return zip(line.tolist(), items, strict=True)


def _constituents(batch: Batch, style: Style) -> Pieces:
    first, last, role, _, parent = all_constituents(batch)
    assert role.confidence is not None
    line, start, end = lines_of(batch, first), batch.start[first], batch.end[last]
    items = list(
        map(
            '{{"text": "{}", "start": {}, "end": {}{}, "confidence": {:.6f}, "parts": ['.format,
            _escaped(batch.text.slices(start, end)),
            (start - batch.line_start[line]).tolist(),
            (end - batch.line_start[line]).tolist(),
            _member("role", style.named(role)),
            role.confidence.tolist(),
        )
    )
    parts: dict[int, list[str]] = defaultdict(list)
    for phrase, clause in reversed(list(enumerate(parent.tolist()))):
        parts[clause].append(items[phrase] + ", ".join(parts.pop(phrase, [])[::-1]) + "]}")
    return zip(line[parent == NO_PARENT].tolist(), parts[NO_PARENT][::-1], strict=True)


def _triples(batch: Batch, negators: Sequence[str]) -> Pieces:
    found = triples(batch, negators)
    line = batch.line[found.sentence]
    origins = batch.line_start[line].tolist()
    parts = [
        map(_part, _escaped(texts), map(itemgetter(column), found.spans), origins)
        for column, texts in enumerate((found.subject, found.predicate, found.object))
    ]
    negated = ["true" if negated else "false" for negated in found.negated]
    items = map(_TRIPLE.format, *parts, negated, found.mood, found.confidence)
    return zip(line.tolist(), items, strict=True)


def _part(text: str, spans: Spans, origin: int) -> str:
    pairs = ", ".join([f"[{start}, {end}]" for start, end in stretches(spans, origin)])
    return f'{{"text": "{text}", "spans": [{pairs}]}}' if spans else "null"


def _openings(batch: Batch, style: Style) -> Strings:
    """Each line's object as far as its text."""
    lines = batch.text.slices(batch.line_start, batch.line_end)
    if style.records is None:
        members = [f'"text": "{line}"' for line in _escaped(lines)]
    else:
        pairs = zip(style.records, map(printable_json, lines), strict=True)
        members = [f'"record": {record}, "text": {text}' for record, text in pairs]
    if style.files is None:
        return ["{" + some for some in members]
    pairs = zip(map(printable_json, style.files), members, strict=True)
    return [f'{{"file": {file}, {some}' for file, some in pairs]


def _fields(batch: Batch, words: Ints, heads: Ints | None) -> Iterator[Strings | str]:
    start, end = map(number_column, offsets(batch, words))
    yield from ('{"text": "', _escaped(texts(batch, words)), '", "start": ', start)
    yield from (', "end": ', end)
    tags = {key: labels for key, labels in (("pos", batch.pos), ("role", batch.role)) if labels}
    others = {key: labels for key, labels in batch.extra.items() if key not in LEVELS}
    for key, labels in (tags | others).items():
        yield _member(key, labels.take(words))
    if heads is not None and batch.relation:
        yield from (', "head": ', number_column(heads[words]))
        yield _member("relation", batch.relation.take(words))
    opening = ', "confidence": {'
    for key, labels in tags.items():
        assert labels.confidence is not None
        yield f'{opening}"{key}": '
        first, last = np.divmod(np.rint(labels.confidence[words] * 1e6).astype(np.int64), 1000)
        yield from (_FIRST_DECIMALS.take(first).tolist(), _LAST_DECIMALS.take(last).tolist())
        opening = ", "
    yield "}" if tags else ""


def _member(key: str, labels: Labels) -> Strings:
    members = tuple(f', "{key}": "{name}"' for name in _escaped(list(labels.names)))
    return Labels(members, labels.ids).strings()


def _escaped(strings: list[str]) -> list[str]:
    """The insides of JSON strings, for strings that hold no LF."""
    joined = "\n".join([*strings, ""])
    return _SPECIAL.sub(lambda found: printable_json(found[0])[1:-1], joined).split("\n")[:-1]
