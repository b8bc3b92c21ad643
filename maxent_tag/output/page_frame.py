"""What stands around the sentences of the web page: its style, scripts, controls and wording."""

import tomllib
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from string import Template

from maxent_tag.corpus.conllu_writer import is_xpos
from maxent_tag.corpus.printable import printable_json
from maxent_tag.corpus.sentence import ROLES, SCHOOL_TAGS, UPOS_TAGS
from maxent_tag.grammar.lists import chinese_name, read_lists
from maxent_tag.model.model import Model
from maxent_tag.output.style import Style

FOOTER = "</main>\n</body>\n</html>\n"
# A label with a lower probability gets a question mark.
DOUBT = 0.7

_SCRIPTS = ("arcs.js", "views.js", "corrections.js")
_IN_KEY = (*ROLES[:-1], "pivot")


def header(model: Model, layers: Collection[str], scheme: str, style: Style) -> str:
    """layers, scheme: those of the sentences that follow."""
    wording, names = _wording(style.chinese), phrase_names(style)
    xpos = model.scheme != "school" and is_xpos(model.tagset, model.pos_labels)
    tags = model.pos_labels if xpos else SCHOOL_TAGS if scheme == "school" else UPOS_TAGS
    settings = {
        "layers": list(layers),
        "scheme": scheme,
        "doubt": DOUBT,
        "xpos": xpos,
        "tags": sorted(tags),
        "roles": ROLES,
        "wording": wording,
        "names": names,
        "labels": {label: chinese_name(label) for label in read_lists("labels") if style.chinese},
    }
    key = (
        f'<span class="phrase shown {role}"><span>{names[role]}</span></span>' for role in _IN_KEY
    )
    return Template(_asset("frame.html")).substitute(
        wording,
        language="zh" if style.chinese else "en",
        style=_asset("page.css"),
        script="\n".join(map(_asset, _SCRIPTS)),
        settings=printable_json(settings).replace("<", r"\u003c"),
        layers=" ".join(layers),
        key="".join(key),
    )


def phrase_names(style: Style) -> dict[str, str]:
    """The label under each kind of phrase."""
    wording = _wording(style.chinese)
    roles = {role: chinese_name(role) if style.chinese else role for role in ROLES}
    return roles | {kind: wording[kind] for kind in ("pivot", "head", "conjunct")} | {"none": ""}


@cache
def _wording(chinese: bool) -> dict[str, str]:
    return {name: both[chinese] for name, both in tomllib.loads(_asset("wording.toml")).items()}


def _asset(name: str) -> str:
    return files("maxent_tag.output").joinpath("web", name).read_text("utf-8")
