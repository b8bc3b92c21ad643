"""One JSON object for each line or record of input."""

import re
from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.interleaving import Strings, interleave, number_column, word_runs
from maxent_tag.corpus.names import names_in
from maxent_tag.corpus.printable import CONTROLS, printable_json
from maxent_tag.grammar.statements import Spans
from maxent_tag.grammar.triples import stretches, triples
from maxent_tag.model.pieces import windows
from maxent_tag.output.style import Style, lines_of, offsets, texts

_SPECIAL = re.compile(rf'["\\\t{CONTROLS}]')
# A probability has six decimals, looked up three at a time: far faster than printing a float.
_FIRST_DECIMALS = np.array([f"{number / 1000:.3f}" for number in range(1001)], object)
_LAST_DECIMALS = np.array([f"{number:03}" for number in range(1000)], object)
_TRIPLE = '{{"subject": {}, "predicate": {}, "object": {}, "negated": {}, "confidence": {:.6f}}}'


def write(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    lines, ends = _openings(batch, style), _line_ends(batch, style)
    batch = style.renamed(batch)
    heads = None if batch.head is None else batch.local_heads()

    def blank(low: int, high: int) -> str:
        pairs = zip(lines[low:high], ends[low:high], strict=True)
        return "".join(f'{line}, "sentences": []{end}' for line, end in pairs)

    done = 0
    for words in word_runs(batch):
        before = np.where(batch.position[words] == 0, "], [", ", ").tolist()
        line = lines_of(batch, words)
        for word in np.flatnonzero(np.diff(line, prepend=done - 1)).tolist():
            number = int(line[word])
            closing = "]]" + ends[done - 1] if done else ""
            opening = f'{lines[number]}, "sentences": [['
            before[word], done = closing + blank(done, number) + opening, number + 1
        yield interleave(before, *_fields(batch, words, heads), "}")
    yield ("]]" + ends[done - 1] if done else "") + blank(done, len(lines))


def _line_ends(batch: Batch, style: Style) -> Strings:
    """For each line, all that follows its sentences."""
    members = [_names(batch, style)] if batch.name else []
    if batch.pos and batch.relation and batch.role:
        members.append(_triples(batch))
    return list(map("".join, zip(*members, ["}\n"] * len(batch.line_start), strict=True)))


def _lists(key: str, items: Strings, line: Ints, lines: int) -> Strings:
    """For each of the lines, a member that lists its items. `line` is each item's."""
    bounds = line.searchsorted(np.arange(lines + 1)).tolist()
    return [f', "{key}": [{", ".join(items[low:high])}]' for low, high in pairwise(bounds)]


def _names(batch: Batch, style: Style) -> Strings:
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
    return _lists("names", list(items), line, len(batch.line_start))


def _triples(batch: Batch) -> Strings:
    items: Strings = []
    lines: list[int] = []
    for window in windows(batch):
        found = triples(window.batch)
        line = window.batch.line[found.sentence]
        origins = window.batch.line_start[line].tolist()
        parts = [
            map(_part, _escaped(texts), map(itemgetter(column), found.spans), origins)
            for column, texts in enumerate((found.subject, found.predicate, found.object))
        ]
        negated = ["true" if negated else "false" for negated in found.negated]
        items += map(_TRIPLE.format, *parts, negated, found.confidence)
        lines += line.tolist()
    return _lists("triples", items, np.array(lines, np.int64), len(batch.line_start))


def _part(text: str, spans: Spans, origin: int) -> str:
    pairs = ", ".join([f"[{start}, {end}]" for start, end in stretches(spans, origin)])
    return f'{{"text": "{text}", "spans": [{pairs}]}}' if spans else "null"


def _openings(batch: Batch, style: Style) -> Strings:
    """Each line's object as far as its text."""
    lines = batch.text.slices(batch.line_start, batch.line_end)
    if style.records is None:
        return [f'{{"text": "{line}"' for line in _escaped(lines)]
    pairs = zip(style.records, map(printable_json, lines), strict=True)
    return [f'{{"record": {record}, "text": {text}' for record, text in pairs]


def _fields(batch: Batch, words: Ints, heads: Ints | None) -> Iterator[Strings | str]:
    start, end = map(number_column, offsets(batch, words))
    yield from ('{"text": "', _escaped(texts(batch, words)), '", "start": ', start)
    yield from (', "end": ', end)
    tags = {key: labels for key, labels in (("pos", batch.pos), ("role", batch.role)) if labels}
    for key, labels in (tags | dict(batch.extra)).items():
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
