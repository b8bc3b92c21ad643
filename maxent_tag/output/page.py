"""One self-contained web page. Its script only adds arcs and tooltips to markup written here."""

from collections.abc import Collection, Iterator
from html import escape
from importlib.resources import files

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.interleaving import Strings, interleave, number_column, word_runs
from maxent_tag.corpus.printable import printable_lines
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.output.style import Style, lines_of, texts

FOOTER = "</main>\n</body>\n</html>\n"

_DOUBT = 0.7
_PHRASES = {
    "en": ("Tagged text", "All arcs", "Arcs", "doubtful", "part of speech", "role", "head"),
    "zh": ("标注结果", "全部依存弧", "依存弧", "存疑", "词性", "句子成分", "中心词"),
}


def header(layers: Collection[str], style: Style) -> str:
    language = "zh" if style.chinese else "en"
    title, all_arcs, arcs, doubtful, pos, role, head = _PHRASES[language]
    names = style.named(Labels(ROLES, np.arange(len(ROLES)))).strings()
    legend = []
    if "role" in layers:
        legend += [f'<span class="key {r}">{n}</span>' for r, n in zip(ROLES, names, strict=True)]
    if {"pos", "role"} & set(layers):
        legend.append(f'<span class="doubt">{doubtful} (p &lt; {_DOUBT})</span>')
    if "syntax" in layers:
        legend.append(f'<label><input type="checkbox" id="all-arcs"> {all_arcs}</label>')
    assets = files("maxent_tag.output")
    return f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{assets.joinpath("page.css").read_text("utf-8")}</style>
<script type="module">
{assets.joinpath("page.js").read_text("utf-8")}</script>
</head>
<body data-arcs="{arcs}" data-pos="{pos}" data-role="{role}" data-head="{head}">
<header>{" ".join(legend)}</header>
<div id="tip" role="tooltip" hidden></div>
<main lang="zh">
"""


def write(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    heads = None if batch.head is None else batch.local_heads()
    for words in word_runs(batch):
        before = [""] * len(words)
        opening = np.flatnonzero(batch.position[words] == 0)
        numbers = lines_of(batch, words[opening])
        for word, line in zip(opening.tolist(), numbers.tolist(), strict=True):
            name = escape(style.line_name(line, first_line))
            before[word] = f'<section data-line="{name}"><div class="words">\n'
        after = np.where(batch.remaining[words] == 0, "</div></section>\n", "").tolist()
        yield printable_lines(interleave(before, *_word(batch, words, heads, style), after))


def _word(batch: Batch, words: Ints, heads: Ints | None, style: Style) -> Iterator[Strings | str]:
    yield '<span tabindex="0" class="word '
    if batch.role:
        yield _escaped(batch.role.take(words))
    if heads is not None and batch.relation:
        yield from ('" data-head="', number_column(heads[words]))
        yield from ('" data-relation="', _escaped(batch.relation.take(words)))
    yield '"><b>'
    yield escape("\n".join(texts(batch, words))).split("\n")
    yield "</b>"
    for layer, labels in (("pos", batch.pos), ("role", batch.role)):
        if labels:
            assert labels.confidence is not None
            sure = labels.confidence[words].astype(float)
            yield np.where(sure < _DOUBT, '<i class="doubt"', "<i").tolist()
            yield from (f' data-layer="{layer}" data-p="', number_column(sure.round(3)), '">')
            yield from (_escaped(style.named(labels.take(words))), "</i>")
    yield "</span>\n"


def _escaped(labels: Labels) -> Strings:
    return Labels(tuple(map(escape, labels.names)), labels.ids).strings()
