"""What the MISC field of CoNLL-U says about whitespace and roles."""

import re
from functools import lru_cache

NO_SPACE = "SpaceAfter=No"

_NO_SPACE = re.compile(rf"(?:^|\|)\s*{NO_SPACE}\s*(?:\||$)", re.IGNORECASE)
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
_UNESCAPES = {escape: space for space, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\[strn]|\\u[0-9A-Fa-f]{4}")


def attribute(misc: str, name: str) -> str | None:
    """The value of `name` in a list such as Role=object|SpaceAfter=No."""
    _, found, rest = f"|{misc}".partition(f"|{name}=")
    return rest.partition("|")[0] if found else None


def with_attribute(misc: str, name: str, value: str | None) -> str:
    """With no `value`, the list without `name`."""
    kept = [item for item in misc.split("|") if item != "_" and not item.startswith(f"{name}=")]
    return "|".join([f"{name}={value}", *kept] if value else kept) or "_"


def escaped(spaces: str) -> str:
    return "".join(_ESCAPES.get(space) or f"\\u{ord(space):04X}" for space in spaces)


@lru_cache(maxsize=1024)
def space_after(misc: str) -> str:
    """The whitespace after a token. A sentence is kept on one line, so LF becomes a space."""
    written = attribute(misc, "SpacesAfter")
    if written is None:
        return "" if _NO_SPACE.search(misc) else " "
    spaces = _ESCAPE.sub(lambda e: _UNESCAPES.get(e[0]) or chr(int(e[0][2:], 16)), written)
    return spaces.replace("\n", " ") if spaces.isspace() else " "
