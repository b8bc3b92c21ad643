"""A spaCy tokenizer that brings the whole analysis. spaCy finds it by its entry point."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab

from maxent_tag.arrays import lazy
from maxent_tag.corpus.files import FilePath
from maxent_tag.corpus.sentence import UPOS_TAGS
from maxent_tag.tagging.results import TaggedText
from maxent_tag.tagging.tagger import Tagger

_ROLE = "role"


def create_tokenizer(
    model: str | None = None,
    layers: str | list[str] | None = None,
    scheme: str | None = None,
    dictionaries: str | list[str] | None = None,
    words: list[str] | dict[str, str] | None = None,
    split_sentences: bool = True,
) -> Callable[[Language], "SpacyTokenizer"]:
    """The settings are those of `Tagger.load`."""
    paths = [dictionaries] if isinstance(dictionaries, str) else dictionaries or []
    options = {"layers": layers, "scheme": scheme, "split_sentences": split_sentences}
    return lambda nlp: SpacyTokenizer(nlp.vocab, model, paths, options | {"words": words or ()})


class SpacyTokenizer:
    """A saved pipeline holds the user's own model and dictionaries, so it can be moved."""

    def __init__(
        self, vocab: Vocab, model: str | None, dictionaries: list[str], options: dict[str, Any]
    ) -> None:
        self.vocab, self._options, self._has_model = vocab, options, model is not None
        self._paths = [Path(path) for path in (model, *dictionaries) if path is not None]
        self._restored: list[bytes] | None = None

    @lazy
    def tagger(self) -> Tagger:
        # Made late, since spaCy builds a tokenizer before restoring it, and the files may be gone.
        if self._restored is None:
            return self._load(self._paths)
        with TemporaryDirectory() as folder:
            copies = [Path(folder, f"{n}-{path.name}") for n, path in enumerate(self._paths)]
            for copy, content in zip(copies, self._restored, strict=True):
                copy.write_bytes(content)
            return self._load(copies)

    def _load(self, paths: list[Path]) -> Tagger:
        model = paths[0] if self._has_model else None
        return Tagger.load(model, dictionaries=paths[self._has_model :], **self._options)

    def __call__(self, text: str) -> Doc:
        return self._doc(self.tagger.tag(text))

    def pipe(self, texts: Iterable[str], batch_size: int = 0) -> Iterator[Doc]:
        """Many times faster than a call for each text. The tagger sizes its own batches."""
        return map(self._doc, self.tagger.tag_many(texts))

    def _doc(self, tagged: TaggedText) -> Doc:
        # Extensions are global, and a pickled tokenizer may have come to a new process.
        if not Token.has_extension(_ROLE):
            Token.set_extension(_ROLE, default=None)
        tokens, layers = _tokens(tagged), self.tagger.layers
        columns: dict[str, Any] = {"lemmas": [token.text for token in tokens]}
        if "pos" in layers:
            columns["tags"] = [token.tag for token in tokens]
            columns["pos"] = [_universal(token.tag) for token in tokens]
        if "syntax" in layers:
            columns["heads"] = [token.head for token in tokens]
            columns["deps"] = [token.relation for token in tokens]
        else:
            columns["sent_starts"] = [token.opens_sentence for token in tokens]
        texts, spaces = [token.text for token in tokens], [token.space for token in tokens]
        doc = Doc(self.vocab, texts, spaces, **columns)
        if "role" in layers:
            for made, token in zip(doc, tokens, strict=True):
                made._.set(_ROLE, token.role)
        if "names" in layers and tokens:
            spans = (doc.char_span(name.start, name.end, name.type) for name in tagged.names)
            doc.set_ents([span for span in spans if span is not None])
        return doc

    def to_bytes(self, **_: object) -> bytes:
        return srsly.msgpack_dumps(self._restored or [path.read_bytes() for path in self._paths])

    def from_bytes(self, data: bytes, **_: object) -> Self:
        self._restored = list(srsly.msgpack_loads(data)) or None
        self.__dict__.pop("tagger", None)
        return self

    def to_disk(self, path: FilePath, **_: object) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: FilePath, **_: object) -> Self:
        return self.from_bytes(Path(path).read_bytes())


@dataclass(slots=True)
class _Token:
    """head: an index among all the tokens. space: one follows, which is no token itself."""

    text: str
    head: int = 0
    relation: str = "dep"
    tag: str = "_SP"
    role: str | None = None
    opens_sentence: bool = False
    space: bool = False


def _tokens(tagged: TaggedText) -> list[_Token]:
    """The words and, as spaCy has it, a token for any other whitespace, under the word before."""
    tokens: list[_Token] = []
    done = 0

    def add_gap(end: int) -> None:
        gap = tagged.text[done:end]
        if tokens and gap.startswith(" "):
            tokens[-1].space, gap = True, gap[1:]
        if gap:
            tokens.append(_Token(gap, len(tokens) - 1 if tokens else 1))

    for sentence in tagged.sentences:
        places = []
        for word in sentence:
            add_gap(word.start)
            places.append(len(tokens))
            tokens.append(_Token(word.text, tag=word.pos or "", role=word.role))
            done = word.end
        for place, word in zip(places, sentence, strict=True):
            tokens[place].head = places[word.head - 1] if word.head else place
            tokens[place].relation = word.relation if word.head and word.relation else "ROOT"
        tokens[0 if sentence is tagged.sentences[0] else places[0]].opens_sentence = True
    add_gap(len(tagged.text))
    if tokens and not tagged.sentences:
        tokens[0].head, tokens[0].relation, tokens[0].opens_sentence = 0, "ROOT", True
    return tokens


def _universal(tag: str) -> str:
    return tag if tag in UPOS_TAGS else {"_SP": "SPACE", "CLF": "NOUN"}.get(tag, "X")
