"""The sentences of the web page. `page_frame` has what stands around them.

The markup shows the constituents with no script. It is also all the data that the scripts have:
they make the word view, the arcs and the file of corrections from the attributes of its words.
"""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import repeat

import numpy as np

from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.conllu_blocks import escaped
from maxent_tag.corpus.interleaving import Strings
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.printable import printable, printable_json
from maxent_tag.model.pieces import windows
from maxent_tag.output.page_frame import DOUBT, phrase_names
from maxent_tag.output.style import Style
from maxent_tag.phrases.nesting import CONJUNCT, HEAD, Phrase, nested_constituents

# No line on the screen may begin with one of these.
_STOPS = frozenset("，。、；：！？”’》）」』,.;:!?")
# A phrase of more characters may not fit on a phone, so it is set as running text.
_LONG = 12


def write(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    if not len(batch):
        return
    for window in windows(batch):
        part = window.batch
        named = style.line_names(part.line, first_line)
        lines = named.strings() if isinstance(named, Labels) else map(str, named.tolist())
        for pieces, line in zip(_sentences(part, style), lines, strict=True):
            yield f'<section data-line="{_safe(line)}"><p class="line">'
            yield from pieces
            yield "</p></section>\n"


def _sentences(batch: Batch, style: Style) -> Iterator[Iterable[str]]:
    """The markup of each, in pieces, since a very long one's would fill the memory."""
    texts = batch.words()
    words = _words(batch, texts)
    if not (batch.pos and batch.role and batch.relation):
        for first, length in zip(batch.first.tolist(), batch.lengths.tolist(), strict=True):
            yield words[first : first + length]
        return
    markup = _Markup(batch, texts, words, style)
    for phrases in nested_constituents(batch):
        yield map(markup, phrases, repeat(" shown"))


class _Markup:
    """Of a phrase. As a closure that calls itself it would be a cycle, and outlive its batch."""

    def __init__(self, batch: Batch, texts: Strings, words: Strings, style: Style) -> None:
        assert batch.role
        self.texts, self.words, self.names = texts, words, phrase_names(style)
        sure = batch.role.confidence
        self.unsure = [False] * len(batch) if sure is None else (sure < DOUBT).tolist()
        self.starts, self.ends = batch.start.tolist(), batch.end.tolist()

    def __call__(self, phrase: Phrase, classes: str = "") -> str:
        start, stop, main, role, parts = phrase
        classes += " long" * (self.ends[stop - 1] - self.starts[start] > _LONG)
        classes += " unsure" * (self.unsure[main] and role not in ("none", HEAD, CONJUNCT))
        if parts:
            inside = "".join(map(self, parts))
            label = f'<button aria-expanded="false">{self.names[role]}</button>'
        else:
            leader = self.words[main].replace("<b", '<b class="main"', 1)
            inside = "".join([*self.words[start:main], leader, *self.words[main + 1 : stop]])
            label = f"<i>{self.names[role]}</i>"
            is_mark = stop - start == 1 and role == "none"
            classes += " stop" * (is_mark and self.texts[start] in _STOPS)
        return f'<span class="phrase {role}{classes}"><span>{inside}</span>{label}</span>'


def _words(batch: Batch, texts: Strings) -> Strings:
    columns = []
    for layer, labels in (("pos", batch.pos), ("role", batch.role)):
        if labels:
            columns.append(_attribute(layer, labels))
        if labels and labels.confidence is not None:
            columns.append([f' data-{layer}-p="{p:.3g}"' for p in labels.confidence.tolist()])
    if batch.head is not None and batch.relation:
        columns.append([f' data-head="{head}"' for head in batch.local_heads().tolist()])
        columns.append(_attribute("relation", batch.relation))
    if batch.name:
        columns.append(_each(batch.name, _name))
    gap_ends = np.where(batch.remaining > 0, np.roll(batch.start, -1), batch.end)
    gaps = Labels.from_strings(batch.text.slices(batch.end, gap_ends))
    columns.append(_each(gaps, lambda gap: gap and f' data-space="{escaped(gap)}"'))
    columns.append(_each(Labels.from_strings(texts), _content))
    columns.append(_each(gaps, lambda gap: gap and " "))
    return ["<b" + "".join(row) for row in zip(*columns, strict=True)]


def _name(label: str) -> str:
    if label == OUTSIDE:
        return ""
    return f' data-name="{_safe(label[2:])}"' + " data-opens" * label.startswith("B")


def _content(text: str) -> str:
    """A control character is spelt out on the page, so the word as it is comes too, as JSON."""
    exact = "" if printable(text) == text else f' data-exact="{escape(printable_json(text))}"'
    return f"{exact}>{_safe(text)}</b>"


def _attribute(name: str, labels: Labels) -> Strings:
    return _each(labels, lambda label: f' data-{name}="{_safe(label)}"')


def _each(labels: Labels, markup: Callable[[str], str]) -> Strings:
    return Labels(tuple(map(markup, labels.names)), labels.ids).strings()


def _safe(text: str) -> str:
    return escape(printable(text))
