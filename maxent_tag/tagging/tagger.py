"""Tagging from Python."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np

from maxent_tag.arrays import lazy
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import GROUP_CHARACTERS, LINE_LIMIT, FilePath, quoted
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.errors import DataError, SettingError
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.tagging.cutting import cut_line
from maxent_tag.tagging.pipeline import Pipeline, not_for_text
from maxent_tag.tagging.results import TaggedText, tagged_texts
from maxent_tag.tagging.sources import whole_texts

if TYPE_CHECKING:
    from maxent_tag.classifiers.predictions import Classifier, Prediction
    from maxent_tag.pretokenizer.word_lists import WordSource

Words: TypeAlias = Iterable[str | tuple[str, ...]]
Dictionaries: TypeAlias = "WordSource | Iterable[WordSource]"

# In a longer text, a batch's fixed cost no longer matters.
_SHORT = 2000


class Tagger:
    """Cuts text into words and tags them. `Tagger.load` and `train` make one."""

    def __init__(self, model: "Model | Classifier") -> None:
        self._model = model

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        # Nothing in it changes, and scikit-learn would copy the model for every fit of a search.
        return self

    @property
    def _text_model(self) -> Model:
        if not isinstance(self._model, Model):
            raise not_for_text(self._model.kind)
        return self._model

    @lazy
    def _pipeline(self) -> Pipeline:
        # Made late, since `train` also wraps column and event models, which tag no text.
        return Pipeline(self._text_model)

    @lazy
    def _cutter(self) -> Pipeline:
        full = self._pipeline
        return Pipeline(full.model, ["words"], full.scheme, full.split_sentences, full.dictionary)

    @classmethod
    def load(
        cls,
        path: FilePath | None = None,
        *,
        layers: str | Iterable[str] | None = None,
        scheme: str | None = None,
        dictionaries: Dictionaries = (),
        words: Words = (),
        split_sentences: bool = True,
    ) -> Self:
        """The model at `path`, or the bundled one. The options are those of `maxent-tag tag`.

        dictionaries: a file, a mapping of words to tags, or several. words: more to keep whole,
        and as tuples of their parts, words to split there.
        """
        tagger = cls(store.load(path))
        if isinstance(layers, str):
            layers = layers.replace(",", " ").split()
        if layers is not None or scheme or not split_sentences:
            tagger._pipeline = Pipeline(tagger._text_model, layers, scheme, split_sentences)
        return tagger.with_words(words, dictionaries=dictionaries)

    def with_words(self, words: Words = (), *, dictionaries: Dictionaries = ()) -> Self:
        """A tagger that has these words too, and shares the model. This one stays as it is.

        Both are as for `load`. Where a word is already listed, the new entry counts.
        """
        if isinstance(words, str | os.PathLike):
            raise TypeError("words takes a list of words. Use dictionaries for a file.")
        if isinstance(dictionaries, str | os.PathLike | Mapping):
            dictionaries = [dictionaries]
        given: dict[Any, Any] = dict(words) if isinstance(words, Mapping) else dict.fromkeys(words)
        apart = [word for word in given if isinstance(word, tuple)]
        for parts in apart:
            if len(parts) < 2 or not all(isinstance(part, str) and part.strip() for part in parts):
                raise TypeError(f"give the two or more parts of a word to split, not {parts!r}.")
            del given[parts]
        # The list comes first, so that it takes no tag from a word that is also in a dictionary.
        sources = [*filter(None, [given]), *dictionaries]
        if not sources and not apart:
            return self
        from maxent_tag.pretokenizer.word_lists import read_dictionary

        old = self._pipeline
        # Only tags need the layers that know them, which may not have been read yet.
        is_plain = sources in ([], [given]) and not any(given.values())
        labels, types = ((), ()) if is_plain else (old.model.pos_labels, old.model.name_types)
        more = read_dictionary(sources, labels, "utf-8", types, apart)
        dictionary = old.dictionary.updated(more) if old.dictionary else more
        new = type(self)(self._model)
        new._pipeline = Pipeline(old.model, old.layers, old.scheme, old.split_sentences, dictionary)
        return new

    @property
    def layers(self) -> tuple[str, ...]:
        """Those whose answers `tag` gives."""
        return self._pipeline.layers

    def save(self, path: FilePath) -> None:
        """Write the model, without the options that it was loaded with."""
        store.save(self._model, path)

    def tag(self, text: str) -> TaggedText:
        """Analyse a text of any number of lines. No sentence runs over the end of a line."""
        return next(self.tag_many([text]))

    def tag_many(self, texts: Iterable[str]) -> Iterator[TaggedText]:
        """As `tag` for each text, but many times faster. It reads only one batch ahead."""
        groups = text_groups(several_texts(texts, "tag"))
        return (tagged for group in groups for tagged in self._tag_group(group))

    def _tag_group(self, texts: Sequence[str]) -> list[TaggedText]:
        batch = self._pipeline.text("\n".join(texts).split("\n"))
        return tagged_texts(texts, batch, self._pipeline.model.negation)

    def cut(self, text: str, *, search: bool = False) -> list[str]:
        """The words of `tag`, as strings. search: put the shorter words inside each before it."""
        if not search and isinstance(text, str) and len(text) < _SHORT and "\n" not in text:
            own = self._cutter
            if (words := cut_line(own.model, text, own.dictionary)) is not None:
                return words
        return next(self.cut_many([text], search=search))

    def cut_many(self, texts: Iterable[str], *, search: bool = False) -> Iterator[list[str]]:
        """As `cut` for each text, but many times faster. It reads only one batch ahead."""
        groups = text_groups(several_texts(texts, "cut"))
        return (words for group in groups for words in self._cut_group(group, search))

    def _cut_group(self, texts: Sequence[str], search: bool) -> list[list[str]]:
        batch = whole_texts(texts, self._cutter)
        if search:
            from maxent_tag.tagging.search import search_terms

            batch = search_terms(batch, self._cutter)
        words = batch.words()
        if len(texts) == 1:
            return [words]
        bounds = batch.line[batch.sentence].searchsorted(np.arange(len(texts) + 1))
        return [words[low:high] for low, high in pairwise(bounds.tolist())]

    def tag_words(self, words: Iterable[str]) -> TaggedText:
        """Analyse one sentence whose words are given. Its text is the words joined by spaces."""
        if isinstance(words, str):
            raise TypeError("tag_words takes a list of words. Use tag for a text.")
        given = list(words)
        for word in given:
            if not word.strip() or "\n" in word:
                raise DataError(f"{quoted(word)} is blank or has a line break, so it is no word.")
        batch = Batch.from_sentences([Sentence(given, [" "] * len(given))] if given else [])
        batch = self._pipeline.loose_words(batch)
        return tagged_texts([" ".join(given)], batch, self._pipeline.model.negation)[0]

    def classify(self, text: str) -> list["Prediction"]:
        """With a column or event model: a label for each token or event, given as in its files."""
        from maxent_tag.classifiers.predictions import classify

        if isinstance(self._model, Model):
            raise SettingError("the model tags text, not columns or events. Use `tag`.")
        return classify(self._model, text)


def pipeline_of(tagger: Tagger) -> Pipeline:
    """Its model and options, for the functions that take a tagger."""
    return tagger._pipeline


def several_texts(texts: Iterable[str], verb: str) -> Iterable[str]:
    """A mapping's texts are its values. A loop over a table would give the names of its columns."""
    if isinstance(texts, str):
        raise TypeError(f"{verb}_many takes several texts. Use {verb} for one.")
    if hasattr(type(texts), "columns"):
        raise TypeError("a table is not a list of texts. Give one of its columns.")
    return texts.values() if isinstance(texts, Mapping) else texts


def text_groups(texts: Iterable[str]) -> Iterator[list[str]]:
    group: list[str] = []
    size = 0
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"a text must be a str, not {type(text).__name__}.")
        if len(text) > LINE_LIMIT and max(map(len, text.split("\n"))) > LINE_LIMIT:
            cure = "Break it into shorter lines."
            raise DataError(f"a line is over {LINE_LIMIT:,} characters long. {cure}")
        group.append(text)
        size += len(text) + 1
        if size >= GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group
