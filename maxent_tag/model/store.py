"""Models in files: what the header says, and which class reads each part."""

import os
import weakref
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

from maxent_tag.archive import Archive, Dump, Section, nested, write_archive
from maxent_tag.corpus.exemptions import Exemptions
from maxent_tag.corpus.files import FilePath, atomic_output
from maxent_tag.errors import ModelError
from maxent_tag.features.folding import Folding
from maxent_tag.features.lexicon import Lexicon
from maxent_tag.layers.base import Layer
from maxent_tag.layers.registry import LAYERS, Kinds
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.rules import RULES

if TYPE_CHECKING:
    from maxent_tag.classifiers.predictions import Classifier

FORMAT = "maxent-tag"
VERSION = 3
BUNDLED = "bundled"

_SHARED = ("folding", "lexicon", "exemptions")


def locate(path: FilePath | None) -> str:
    """None is the bundled model, and so is BUNDLED unless a file has that name."""
    if path is not None and (path != BUNDLED or Path(path).exists()):
        return os.fspath(path)
    return _bundled("zh.model")


def _bundled(name: str) -> str:
    # A wheel has the models inside the package; a checkout has them in models/.
    packaged = Path(__file__).parents[1] / name
    return str(packaged if packaged.exists() else packaged.parents[1] / "models" / name)


def save(model: "Model | Classifier", path: FilePath) -> None:
    with atomic_output(path) as stream:
        write(model, stream)


def write(model: "Model | Classifier", stream: IO[bytes]) -> None:
    parts: dict[str, Dump]
    settings = {"scheme": "ud", "tagset": "upos", "rules": (), "converts": False}
    if isinstance(model, Model):
        settings = {name: getattr(model, name) for name in (*settings, "negators")}
        parts = {name: part.dump() for name in _SHARED if (part := getattr(model, name))}
        parts |= {name: layer.dump() for name, layer in model.layers.items()}
    else:
        parts = {model.kind: model.dump()}
    header = nested({"parts": nested(parts)}, format=FORMAT, version=VERSION, **settings)
    write_archive(stream, header)


def load(path: FilePath | None = None, *, lazily: bool = False) -> "Model | Classifier":
    """The model in a file, or the bundled one. This alone decides which kind of model it is.

    lazily: keep the file open, and read only the parts that are used, for one thread alone.
    """
    name = locate(path)
    try:
        with ExitStack() as stack:
            archive = Archive(stack.enter_context(Path(name).open("rb")), name, lazily=lazily)
            if lazily:
                weakref.finalize(archive, stack.pop_all().close)
    except OSError as error:
        cure = "Check the path, or make a model with maxent-tag train."
        raise ModelError(f"{name}: cannot read the model: {error.strerror}. {cure}") from None
    if not isinstance(archive.header, dict) or archive.header.get("format") != FORMAT:
        raise archive.damaged("its header is another program's")
    header = Section(archive, archive.header)
    if (version := header.field("version", int)) > VERSION:
        cause = f"the model has format {version}, and this maxent-tag reads up to {VERSION}"
        raise ModelError(f"{name}: {cause}. Upgrade maxent-tag.")
    parts = header.part("parts")
    if "lexicon" in parts.fields:
        model = _text_model(header, parts)
        return replace(model, twin=_treebank_model) if name == _bundled("zh.model") else model
    from maxent_tag.classifiers.predictions import CLASSIFIERS

    header.require(len(parts.fields) == 1 and set(parts.fields) <= set(CLASSIFIERS), "parts")
    (kind,) = parts.fields
    return CLASSIFIERS[kind].restore(parts.part(kind))


def _treebank_model() -> Model:
    model = load(_bundled("zh-ud.model"))
    assert isinstance(model, Model)
    return model


def _text_model(header: Section, parts: Section) -> Model:
    scheme, rules = header.field("scheme", str), header.strings("rules")
    header.require(scheme in ("ud", "school"), "scheme")
    header.require(set(rules) <= set(RULES), "rules")
    kinds = LAYERS.among(parts.fields)
    header.require(kinds and set(parts.fields) <= {*kinds, *_SHARED}, "the list of layers")
    return Model(
        Folding.restore(parts.part("folding")),
        _StoredLexicon.of(parts.part("lexicon")),
        _StoredLayers(parts, kinds),
        scheme,
        header.field("tagset", str),
        rules,
        Exemptions.restore(parts.part("exemptions")) if "exemptions" in parts.fields else None,
        # Before format 3, no model learnt the school scheme itself.
        header.field("converts", bool) if header.field("version", int) > 2 else scheme == "school",
        negators=header.strings("negators") if "negators" in header.fields else (),
    )


class _StoredLexicon(Lexicon):
    """It is read and checked when first used, which cutting words alone never does."""

    @classmethod
    def of(cls, section: Section) -> Lexicon:
        vars(lexicon := object.__new__(cls))["_section"] = section
        return lexicon

    def __getattr__(self, name: str) -> object:
        if name not in Lexicon.__dataclass_fields__:
            raise AttributeError(name)
        vars(self).update(vars(Lexicon.restore(vars(self)["_section"])))
        return vars(self)[name]


class _StoredLayers(Mapping[str, Layer]):
    """Each is read and checked when first used, so that a run loads only those that it needs."""

    def __init__(self, section: Section, kinds: Kinds) -> None:
        self._section, self._kinds = section, kinds
        self._read: dict[str, Layer] = {}

    def __reduce__(self) -> tuple[type, tuple]:
        return _StoredLayers, (self._section, self._kinds)

    def __contains__(self, name: object) -> bool:
        return name in self._kinds

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)

    def __getitem__(self, name: str) -> Layer:
        if name not in self._read:
            layer = self._kinds[name].restore(self._section.part(name))
            self._section.require(set(layer.needs) <= set(self), name)
            self._read[name] = layer
        return self._read[name]
