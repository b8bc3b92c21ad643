"""A spaCy tokenizer that brings the whole analysis. spaCy finds it by its entry point."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.pipeline import EntityRuler
from spacy.tokens import Doc, Token

from maxent_tag.arrays import lazy
from maxent_tag.corpus.files import FilePath, quoted
from maxent_tag.corpus.sentence import UPOS_TAGS
from maxent_tag.errors import SettingError
from maxent_tag.tagging.results import TaggedText
from maxent_tag.tagging.tagger import Tagger, several_texts

_ROLE = "role"


def create_tokenizer(
    model: str | None = None,
    layers: str | list[str] | None = None,
    scheme: str | None = None,
    dictionaries: str | list[str] | None = None,
    words: list[Any] | dict[str, Any] | None = None,
    split_sentences: bool = True,
) -> Callable[[Language], "SpacyTokenizer"]:
    """The settings are those of `Tagger.load`. An item of `words` may be a word and its tag."""
    paths = [dictionaries] if isinstance(dictionaries, str) else dictionaries or []
    if not isinstance(words, dict):
        words = dict((word, None) if isinstance(word, str) else word for word in words or ())
    for word, tag in words.items():
        if " = " in str(tag):
            cause = f"spaCy's config has broken the key of words that begins {quoted(word)}"
            raise SettingError(f'{cause}. Give words as pairs: [["a=b", "NOUN"]].')
    options = {"layers": layers, "scheme": scheme, "split_sentences": split_sentences}
    return lambda nlp: SpacyTokenizer(nlp, model, paths, options | {"words": words})


class SpacyTokenizer:
    """A saved pipeline holds the user's own model, dictionaries and words, so it can be moved.

    spaCy's components keep what is set already, so it sets nothing that one of them assigns.
    """

    def __init__(
        self, nlp: Language, model: str | None, dictionaries: list[str], options: dict[str, Any]
    ) -> None:
        self.vocab, self._nlp = nlp.vocab, nlp
        self._options, self._has_model = options, model is not None
        self._paths = [Path(path) for path in (model, *dictionaries) if path is not None]
        self._restored: list[bytes] | None = None
        _register_role()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        _register_role()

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
        return self._doc(self.tagger.tag(_without_mark(text)))

    def pipe(self, texts: Iterable[str], batch_size: int = 0) -> Iterator[Doc]:
        """Many times faster than a call for each text. The tagger sizes its own batches."""
        texts = map(_without_mark, several_texts(texts, "tag"))
        return map(self._doc, self.tagger.tag_many(texts))

    def _doc(self, tagged: TaggedText) -> Doc:
        tokens, layers = _tokens(tagged), self.tagger.layers
        rulers, theirs = [], set[str]()
        for name, component in self._nlp.pipeline:
            if isinstance(component, EntityRuler):
                rulers.append(component)
            else:
                theirs.update(self._nlp.get_pipe_meta(name).assigns)
        columns: dict[str, Any] = {}
        if "token.lemma" not in theirs:
            columns["lemmas"] = [token.text for token in tokens]
        if "pos" in layers and "token.tag" not in theirs:
            columns["tags"] = [token.tag for token in tokens]
        if "pos" in layers and "token.pos" not in theirs:
            columns["pos"] = [_universal(token.tag) for token in tokens]
        # A tree fixes the sentences too.
        if theirs.isdisjoint(["token.dep", "token.head", "token.is_sent_start", "doc.sents"]):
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
        if "names" in layers and tokens and "doc.ents" not in theirs:
            spans = (doc.char_span(name.start, name.end, name.type) for name in tagged.names)
            doc.set_ents([span for span in spans if span is not None])
            for ruler in rulers:
                _make_way(doc, ruler)
        return doc

    def to_bytes(self, **_: object) -> bytes:
        # The settings are in spaCy's config too, but that changes a word such as A$AP.
        files = self._restored or [path.read_bytes() for path in self._paths]
        names = [path.name for path in self._paths]
        return srsly.msgpack_dumps([*files, [self._has_model, names, self._options]])

    def from_bytes(self, data: bytes, **_: object) -> Self:
        files = list(srsly.msgpack_loads(data))
        if files and not isinstance(files[-1], bytes):
            self._has_model, names, self._options = files.pop()
            self._paths = [Path(Path(name).name) for name in names]
        self._restored = files or None
        self.__dict__.pop("tagger", None)
        return self

    def to_disk(self, path: FilePath, **_: object) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: FilePath, **_: object) -> Self:
        return self.from_bytes(Path(path).read_bytes())


def _register_role() -> None:
    """Extensions are global, and a process may only receive the docs that others make."""
    if not Token.has_extension(_ROLE):
        Token.set_extension(_ROLE, default=None)


def _without_mark(text: str) -> str:
    return text.removeprefix("\ufeff")


def _make_way(doc: Doc, ruler: EntityRuler) -> None:
    """Drop the names that would keep the ruler from setting its own."""
    if ruler.overwrite or not len(ruler):
        return
    try:
        taken = {place for _, start, end in ruler.match(doc) for place in range(start, end)}
    except ValueError:  # Its patterns ask for what a later component sets.
        taken = set(range(len(doc)))
    doc.set_ents([name for name in doc.ents if taken.isdisjoint(range(name.start, name.end))])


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
