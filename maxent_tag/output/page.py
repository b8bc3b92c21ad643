"""The sentences of the web page. `page_frame` has what stands around them.

The markup shows the constituents with no script. It is also all the data that the scripts have:
they make the word view, the arcs and the file of corrections from the attributes of its words.
"""

from collections.abc import Callable, Iterator
from html import escape

import numpy as np

from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.conllu_blocks import escaped
from maxent_tag.corpus.interleaving import Strings
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.printable import printable, printable_json
from maxent_tag.grammar.nesting import CONJUNCT, HEAD, Phrase, nested_constituents
from maxent_tag.model.pieces import windows
from maxent_tag.output.page_frame import DOUBT, phrase_names
from maxent_tag.output.style import Style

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
        yield "".join(
            f'<section data-line="{_safe(line)}"><p class="line">{markup}</p></section>\n'
            for line, markup in zip(lines, _sentences(part, style), strict=True)
        )


def _sentences(batch: Batch, style: Style) -> Iterator[str]:
    texts = batch.words()
    words = _words(batch, texts)
    if not (batch.pos and batch.role and batch.relation):
        for first, length in zip(batch.first.tolist(), batch.lengths.tolist(), strict=True):
            yield "".join(words[first : first + length])
        return
    names, sure = phrase_names(style), batch.role.confidence
    unsure = [False] * len(batch) if sure is None else (sure < DOUBT).tolist()
    starts, ends = batch.start.tolist(), batch.end.tolist()

    def markup(phrase: Phrase, classes: str = "") -> str:
        start, stop, main, role, parts = phrase
        classes += " long" * (ends[stop - 1] - starts[start] > _LONG)
        classes += " unsure" * (unsure[main] and role not in ("none", HEAD, CONJUNCT))
        if parts:
            inside = "".join(map(markup, parts))
            label = f'<button aria-expanded="false">{names[role]}</button>'
        else:
            leader = words[main].replace("<b", '<b class="main"', 1)
            inside = "".join([*words[start:main], leader, *words[main + 1 : stop]])
            label = f"<i>{names[role]}</i>"
            classes += " stop" * (stop - start == 1 and role == "none" and texts[start] in _STOPS)
        return f'<span class="phrase {role}{classes}"><span>{inside}</span>{label}</span>'

    for phrases in nested_constituents(batch):
        yield "".join(markup(phrase, " shown") for phrase in phrases)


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
