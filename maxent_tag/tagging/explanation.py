"""The decisions behind a model's answers, each with the features that fired."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.core.accounts import Decision
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import quoted
from maxent_tag.corpus.spacing import respaced
from maxent_tag.errors import DataError
from maxent_tag.model.model import Model
from maxent_tag.tagging.pipeline import Pipeline

if TYPE_CHECKING:
    from maxent_tag.classifiers.predictions import Classifier

# Every word takes a few hundred named features, which are made one by one.
TEXT_LIMIT = 10_000


class Explanation(NamedTuple):
    """decisions: about one word, token or event, by name.

    shown: how `tag` prints the word, or the words that the school scheme makes of it.
    """

    item: str
    decisions: dict[str, Decision]
    shown: str = ""


def explain(
    model: "Model | Classifier", text: str, word: str | None = None
) -> Iterator[Explanation]:
    """Each word of `text`, or each that is `word` or is part of it in the school scheme."""
    if len(text) > TEXT_LIMIT:
        raise DataError(f"the text is over {TEXT_LIMIT:,} characters long. Give one sentence.")
    if not isinstance(model, Model):
        found = model.explain(text, word)
        return (Explanation(item, {model.kind: decision}) for item, decision in found)
    if not model.running(model.layers):
        raise DataError("the model only cuts words. Explain one that has a pos layer.")
    if not text.strip():
        raise DataError("there is no text to explain. Give a sentence.")
    lines = text.split("\n")
    words, shown = Pipeline(model, scheme="ud").text(lines), Pipeline(model).text(lines)
    return _explanations(model, words, shown, _places_of(word, words, shown))


def _places_of(word: str | None, words: Batch, shown: Batch) -> list[int]:
    if places := [place for place, text in enumerate(words.words()) if word in (None, text)]:
        return places
    whole = [place for place, text in enumerate(shown.words()) if text == word]
    if not whole:
        choices = " ".join(dict.fromkeys(shown.words()))[:200]
        raise DataError(f"no word is {quoted(word or '')}. Name one of these: {choices}")
    return [int(part) for place in whole for part in _overlap(words, shown, place)]


def _explanations(
    model: Model, words: Batch, shown: Batch, places: list[int]
) -> Iterator[Explanation]:
    layers, texts = model.running(model.layers), words.words()
    analysis = model.analyse(words if model.cutter else respaced(words), layers, words.answers)
    columns = [labels.strings() for labels in (shown.pos, shown.role) if labels]
    slashed = list(map("/".join, zip(shown.words(), *columns, strict=True)))
    by_layer = [layer.explain(analysis, places) for layer in layers]
    for place, *found in zip(places, *by_layer, strict=True):
        decisions = {name: decision for own in found for name, decision in own.items()}
        printed = " ".join(slashed[other] for other in _overlap(shown, words, place))
        yield Explanation(texts[place], decisions, printed)


def _overlap(words: Batch, other: Batch, place: int) -> Ints:
    """The words that share characters with one of the other batch's."""
    return np.flatnonzero((words.start < other.end[place]) & (words.end > other.start[place]))
