"""Models in files: what the header says, and which class reads each part."""

import os
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from maxent_tag.archive import Archive, Section, nested, write_archive
from maxent_tag.corpus.files import FilePath, atomic_output
from maxent_tag.errors import ModelError
from maxent_tag.model import Model
from maxent_tag.segmentation.rules import RULES

FORMAT = "maxent-tag"
VERSION = 2
BUNDLED = "bundled"

# Imported when first used, so that a run loads only the layers that it needs.
_PART_CLASSES = {
    "folding": ("features.folding", "Folding"),
    "lexicon": ("features.lexicon", "Lexicon"),
    "exemptions": ("grammar.exemptions", "Exemptions"),
    "words": ("layers.words", "WordsLayer"),
    "pos": ("layers.pos", "PosLayer"),
    "syntax": ("layers.syntax", "SyntaxLayer"),
    "role": ("layers.role", "RoleLayer"),
    "columns": ("layers.columns", "ColumnLayer"),
    "events": ("layers.events", "EventLayer"),
}
_NEEDS = {
    "words": "lexicon",
    "pos": "lexicon",
    "lexicon": "folding",
    "syntax": "pos",
    "role": "pos",
}


def locate(path: FilePath | None) -> str:
    """None is the bundled model, and so is BUNDLED unless a file has that name."""
    if path is not None and (path != BUNDLED or Path(path).exists()):
        return os.fspath(path)
    # A wheel has the model inside the package; a checkout has it in models/.
    packaged = Path(__file__).with_name("zh.model")
    return str(packaged if packaged.exists() else packaged.parents[1] / "models" / packaged.name)


def save(model: Model, path: FilePath) -> None:
    with atomic_output(path) as stream:
        write(model, stream)


def write(model: Model, stream: IO[bytes]) -> None:
    parts = nested({name: part.dump() for name, part in model.parts.items()})
    settings = {"scheme": model.scheme, "tagset": model.tagset, "rules": model.rules}
    write_archive(stream, nested({"parts": parts}, format=FORMAT, version=VERSION, **settings))


def load(path: FilePath | None = None) -> Model:
    """The model in a file, or the bundled one. Each part is read and checked when first used."""
    name = locate(path)
    try:
        with Path(name).open("rb") as stream:
            archive = Archive(stream, name)
    except OSError as error:
        cure = "Check the path, or make a model with maxent-tag train."
        raise ModelError(f"{name}: cannot read the model: {error.strerror}. {cure}") from None
    if not isinstance(archive.header, dict) or archive.header.get("format") != FORMAT:
        raise archive.damaged("its header is another program's")
    header = Section(archive, archive.header)
    if (version := header.field("version", int)) > VERSION:
        cause = f"the model has format {version}, and this maxent-tag reads up to {VERSION}"
        raise ModelError(f"{name}: {cause}. Upgrade maxent-tag.")
    scheme, tagset = header.field("scheme", str), header.field("tagset", str)
    header.require(scheme in ("ud", "school"), "scheme")
    header.require(set(header.strings("rules")) <= set(RULES), "rules")
    model = Model(_StoredParts(header.part("parts")), scheme, tagset, header.strings("rules"))
    header.require(model.layers, "the list of layers")
    return model


class _StoredParts(Mapping[str, Any]):
    def __init__(self, section: Section) -> None:
        self._section = section
        self._read: dict[str, Any] = {}
        for name in section.fields:
            section.require(name in _PART_CLASSES and _NEEDS.get(name, name) in self, name)
            section.require(
                "syntax" in self or not section.part(name).fields.get("needs_tree"), name
            )

    def __reduce__(self) -> tuple[type, tuple[Section]]:
        return _StoredParts, (self._section,)

    def __contains__(self, name: object) -> bool:
        return name in self._section.fields

    def __iter__(self) -> Iterator[str]:
        return iter(self._section.fields)

    def __len__(self) -> int:
        return len(self._section.fields)

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        if name not in self._read:
            module, kind = _PART_CLASSES[name]
            part_class = getattr(import_module(f"maxent_tag.{module}"), kind)
            self._read[name] = part_class.restore(self._section.part(name))
        return self._read[name]
