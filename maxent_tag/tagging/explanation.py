"""Why a text gets its answers: the model's decisions, and the rules that changed them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import quoted
from maxent_tag.errors import DataError
from maxent_tag.layers.base import Analysis
from maxent_tag.model.recording import recorded
from maxent_tag.output.explanations import Change, Explanation
from maxent_tag.tagging.boundaries import Boundaries
from maxent_tag.tagging.changes import changes, words_of
from maxent_tag.tagging.pipeline import Pipeline

if TYPE_CHECKING:
    from maxent_tag.classifiers.predictions import Classifier

# Every word takes a few hundred named features, which are made one by one.
TEXT_LIMIT = 10_000


def explain(
    tagger: "Pipeline | Classifier", text: str, word: str | None = None
) -> Iterator[Explanation]:
    """Each of the model's words, or each that is `word` or is part of it as it is printed."""
    if len(text) > TEXT_LIMIT:
        raise DataError(f"the text is over {TEXT_LIMIT:,} characters long. Give one sentence.")
    if not isinstance(tagger, Pipeline):
        return (Explanation(item, {tagger.kind: one}) for item, one in tagger.explain(text, word))
    with recorded() as analyses:
        shown = tagger.text(text.split("\n"))
    if not len(shown):
        raise DataError("there is no text to explain. Give a sentence.")
    words = next((one.batch for one in analyses if one.answers), shown)
    return _explanations(tagger, analyses, words, shown, _places_of(word, words, shown))


def _places_of(word: str | None, words: Batch, shown: Batch) -> list[int]:
    places = {place for place, text in enumerate(words.words()) if word in (None, text)}
    for place, text in enumerate(shown.words()):
        if text == word:
            places.update(_overlap(words, shown.start[place], shown.end[place]))
    if not places:
        choices = " ".join(dict.fromkeys(shown.words()))[:200]
        raise DataError(f"no word is {quoted(word or '')}. Name one of these: {choices}")
    return sorted(places)


def _explanations(
    pipeline: Pipeline, analyses: list[Analysis], words: Batch, shown: Batch, places: list[int]
) -> Iterator[Explanation]:
    model, dictionary = pipeline.model, pipeline.dictionary
    analysis = next((one for one in analyses if one.answers), None)
    own = words_of(words.with_answers(analysis.answers) if analysis else words)
    printed = words_of(shown)
    rules: dict[int, list[Change]] = defaultdict(list)
    for change in changes(pipeline, analysis, shown) if analysis else ():
        for place in _overlap(words, change.after[0].start, change.after[-1].end):
            rules[place].append(change)
    cuts: Iterator[tuple[list, list]] = repeat(([], []), len(places))
    if model.cutter:
        boundaries = Boundaries(model.cutter, analyses[0], model.rules, dictionary)
        cuts = boundaries.of_words(words, places, shown)
    layers = model.running(pipeline.layers)
    by_layer = [layer.explain(analysis, places) for layer in layers] if analysis else []
    for place, (atoms, edges), *found in zip(places, cuts, *by_layer, strict=True):
        word = own[place]
        decisions = {name: decision for some in found for name, decision in some.items()}
        as_printed = [printed[other] for other in _overlap(shown, word.start, word.end)]
        yield Explanation(word.text, decisions, as_printed, rules[place], atoms, edges, word.name)


def _overlap(words: Batch, start: int | np.integer, end: int | np.integer) -> range:
    """The words that have some of these characters."""
    return range(words.end.searchsorted(start, "right"), words.start.searchsorted(end))
