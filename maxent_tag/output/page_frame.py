"""What stands around the sentences of the web page: its style, scripts, controls and wording."""

import json
import os
import re
import tomllib
from collections.abc import Collection
from functools import cache
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from maxent_tag.corpus.conllu_writer import is_xpos
from maxent_tag.corpus.printable import CONTROLS, printable
from maxent_tag.corpus.sentence import LEVELS, ROLES, SCHOOL_TAGS, UPOS_TAGS
from maxent_tag.grammar.lists import chinese_name, read_lists
from maxent_tag.model.model import Model
from maxent_tag.output.style import Style

FOOTER = "</main>\n</body>\n</html>\n"
# A label with a lower probability gets a question mark.
DOUBT = 0.7

_STYLES = ("frame", "line", "cards", "dialog")
# They share one scope, and each uses only those before it.
_SCRIPTS = (
    *("settings", "conllu", "sentences", "phrase_edits", "word_edits"),
    *("line", "arcs", "cards", "views", "keys", "lesson"),
    *("draft", "history", "dialog", "word_dialog", "phrase_dialog", "commands", "saving", "start"),
)
_IN_KEY = (*ROLES[:-1], "pivot")
_UNSAFE_IN_SCRIPT = re.compile(f"[<{CONTROLS}]")


class Origin(NamedTuple):
    """The command that made the page, so that the page can tell how to make it again.

    arguments: all but the model and the output; None if the input cannot be read twice.
    model, output: as they were typed, if they were. ids: whether lines have names of their own.
    """

    title: str = ""
    arguments: list[str] | None = None
    model: str | None = None
    output: str | None = None
    ids: bool = False


def header(model: Model, layers: Collection[str], scheme: str, style: Style, origin: Origin) -> str:
    """layers, scheme: those of the sentences that follow."""
    wording = _wording(style.chinese)
    names = {role: chinese_name(role) if style.chinese else role for role in ROLES}
    names |= {kind: wording[kind] for kind in ("pivot", "head", "conjunct")}
    xpos = is_xpos(model.tagset, model.pos_labels)
    tags = model.pos_labels if xpos else SCHOOL_TAGS if scheme == "school" else UPOS_TAGS
    if scheme != model.learnt_scheme:
        # Rules made this scheme from the model's own, so only the bundled model can learn it.
        origin = origin._replace(model=None)
    settings = {
        "layers": list(layers),
        "scheme": scheme,
        "doubt": DOUBT,
        "clauseLevels": len(LEVELS) - 1,
        "xpos": xpos,
        "tags": sorted(tags),
        "roles": ROLES,
        "wording": wording,
        "names": names,
        "labels": {label: chinese_name(label) for label in read_lists("labels") if style.chinese},
        "origin": origin._asdict(),
        "windows": os.name == "nt",
    }
    return Template(_asset("frame.html")).substitute(
        wording,
        title=escape(printable(origin.title or wording["title"])),
        language="zh" if style.chinese else "en",
        style="\n".join(_asset(f"{name}.css") for name in _STYLES),
        script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
        settings=script_json(settings),
        layers=" ".join(layers),
        key="".join(f'<span class="mark {role}">{names[role]}</span>' for role in _IN_KEY),
    )


def script_json(value: object) -> str:
    """JSON that can neither end its script element nor act on a terminal."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _UNSAFE_IN_SCRIPT.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", text)


@cache
def _wording(chinese: bool) -> dict[str, str]:
    return {name: both[chinese] for name, both in tomllib.loads(_asset("wording.toml")).items()}


def _asset(name: str) -> str:
    return files("maxent_tag.output").joinpath("web", name).read_text("utf-8")
