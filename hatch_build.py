"""Gives a package index the README without its relative links, which would lead nowhere there."""

import re
from pathlib import Path
from typing import Any

_RELATIVE_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!\w+:|#)([^)#\s]+)(#[^)\s]*)?\)")
_WHERE = "\nThe files named above are in the source distribution.\n"


def for_an_index(readme: str, repository: str | None) -> str:
    """Links lead into the repository, as GitHub lays one out. With none, they name their files."""

    def replaced(link: re.Match[str]) -> str:
        picture, text, path, anchor = link.groups("")
        if repository:
            view = "raw" if picture else "blob"
            return f"{picture}[{text}]({repository.rstrip('/')}/{view}/HEAD/{path}{anchor})"
        return f"{text} (`{path}`)"

    return _RELATIVE_LINK.sub(replaced, readme) + ("" if repository else _WHERE)


def get_metadata_hook() -> type:
    from hatchling.metadata.plugin.interface import MetadataHookInterface

    class Readme(MetadataHookInterface):
        def update(self, metadata: dict[str, Any]) -> None:
            readme = Path(self.root, "README.md").read_text("utf-8")
            text = for_an_index(readme, metadata.get("urls", {}).get("Repository"))
            metadata["readme"] = {"content-type": "text/markdown", "text": text}

    return Readme
