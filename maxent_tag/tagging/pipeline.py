"""From lines or words to an analysis: the model, with the user's dictionary and scheme."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from maxent_tag.arrays import Bools, Ints, lazy
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.sentence import LEVELS, Sentence
from maxent_tag.corpus.spacing import respaced
from maxent_tag.errors import SettingError
from maxent_tag.grammar.foreign import as_foreign, lacks_chinese
from maxent_tag.grammar.tagset import plain_pos
from maxent_tag.layers.registry import LAYERS
from maxent_tag.model.model import Model
from maxent_tag.model.pieces import reunited, windows
from maxent_tag.pretokenizer.atoms import atoms
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.pretokenizer.rules import Shapes
from maxent_tag.tagging.cutting import cut_lines

if TYPE_CHECKING:
    from maxent_tag.pretokenizer.word_lists import WordSource


class Pipeline:
    """Gives batches with the answers of `layers` and no others; by default all the model has.

    With no `scheme`, raw text gets the model's own, and given words get `ud` if it has that.
    refined: leave `ud` tags as the pos layer has them, such as PART:SFN.
    confidences: False if nobody will read them, which saves the converter some work.
    """

    def __init__(
        self,
        model: Model,
        layers: Iterable[str] | None = None,
        scheme: str | None = None,
        split_sentences: bool = True,
        dictionary: Dictionary | None = None,
        *,
        refined: bool = False,
        confidences: bool = True,
    ) -> None:
        self.confidences = confidences
        self.model, self.refined = model.in_scheme(scheme), refined
        self.layers = chosen_layers(self.model, layers)
        self.scheme, self.split_sentences, self.dictionary = scheme, split_sentences, dictionary

    def text(self, lines: Sequence[str]) -> Batch:
        """Analyse raw lines. A model that cannot find words takes whitespace as their bounds."""
        words, closed, shapes = cut_lines(self.model, lines, self.split_sentences, self.dictionary)
        school = self.model.converts and self.scheme != "ud"
        if not self.model.cutter:
            return self._respaced(words, school)
        return self._analysed(words, shapes, school, keep=closed)

    def spaced(self, lines: Sequence[str]) -> Batch:
        """Analyse lines that are each one sentence, with whitespace between the words."""
        return self.loose_words(atoms(lines, (), split_sentences=False, spaced=True).batch)

    @lazy
    def _for_given_words(self) -> "Pipeline":
        if self.scheme:
            return self
        scheme, sure = self.model.treebank_scheme, self.confidences
        options = scheme, self.split_sentences, self.dictionary
        return Pipeline(self.model, self.layers, *options, refined=self.refined, confidences=sure)

    def loose_words(self, words: Batch) -> Batch:
        """Analyse given words whose spacing says nothing of the text that they came from."""
        own = self._for_given_words
        return own._respaced(words, own.model.converts and own.scheme == "school")

    def words(self, words: Batch) -> Batch:
        """Analyse words and sentences as they are given."""
        own = self._for_given_words
        shapes = Shapes(words.text, own.model.rules)
        return own._analysed(words.bare(), shapes, own.model.converts and own.scheme == "school")

    def _respaced(self, words: Batch, school: bool) -> Batch:
        """Spaces that only mark off words would mislead layers trained on running text."""
        printed = respaced(words)
        done = self._analysed(printed, Shapes(printed.text, self.model.rules), school)
        places = ("text", "line_start", "line_end", "line", "start", "end")
        return done.changed(**{name: getattr(words, name) for name in places})

    def _analysed(
        self, words: Batch, shapes: Shapes, school: bool, keep: Bools | None = None
    ) -> Batch:
        """school: convert the answers. keep: the words that this leaves whole; None for all."""
        needed = self.model.running([*self.layers, *(["pos", "names"] if school else [])])
        if not needed:
            return words
        fixed, by_user = self.fixed_tags(words, shapes)
        done = []
        for window in windows(words):
            given = Labels(fixed.names, fixed.ids[window.words])
            answers = {"pos": given}
            if self.dictionary and "names" in self.model.layers:
                answers["name"] = self.dictionary.names(window.batch)
            part = own = self.model.annotate(window.batch, needed, answers, "syntax" in self.layers)
            if part.name and "name" in answers:
                part = _with_names(part, answers["name"])
            if part.pos:
                part = part.changed(pos=_overruled(part.pos, given))
            if school:
                kept = None if keep is None else keep[window.words]
                part = self._converted(part, own, kept, given.ids >= 0, by_user[window.words])
            done.append(window.answered(self._as_asked(part)))
        return self._without_guesses(reunited(words, done), shapes)

    def _without_guesses(self, words: Batch, shapes: Shapes) -> Batch:
        foreign = foreign_sentences(self.model, words, shapes.kind)
        if not foreign.any():
            return words
        given = self.dictionary.tags(words).ids >= 0 if self.dictionary else np.zeros(1, bool)
        words = as_foreign(words, foreign, shapes.kind, given)
        if words.name and self.dictionary:
            words = _with_names(words, self.dictionary.names(words))
        return words

    def _converted(
        self, words: Batch, own: Batch, keep: Bools | None, given: Bools, by_user: Bools
    ) -> Batch:
        """own: the layers' answers. given, by_user: the words with a fixed tag, and the user's."""
        from maxent_tag.conversion.answers import in_school_terms
        from maxent_tag.conversion.confidences import with_confidences

        model, fixed = self.model, by_user if keep is None else by_user | (keep & given)
        listed = model.headwords(words.text) if keep is not None and model.has_headwords else None
        rejects = self.dictionary.rejects if self.dictionary else None
        school = in_school_terms(words, keep, fixed, listed, rejects, model.exemptions)
        if self.confidences and ("pos" in self.layers or "role" in self.layers):
            return with_confidences(school, own, given)
        return school

    def _as_asked(self, words: Batch) -> Batch:
        """Without the answers that only served to find others."""
        own = self.model.layers
        wanted = {field for name in self.layers if name in own for field in own[name].fills}
        if {"head", "role"} <= wanted:  # These promise phrases, which must be the ones they follow.
            wanted.update(LEVELS)
        if words.pos and not self.refined:
            words = words.changed(pos=plain_pos(words.pos))
        return words.with_answers({k: found for k, found in words.answers.items() if k in wanted})

    def fixed_tags(self, words: Batch, shapes: Shapes) -> tuple[Labels, Bools]:
        """Tags that are not the model's to choose, -1 elsewhere, and which the user gave."""
        fixed = Labels((), np.full(len(words), -1))
        if self.model.tagset == "upos":
            fixed = shapes.tags(words.start, words.end)
        if self.model.exemptions:
            fixed.ids[self.model.exemptions.covers("shape", words, fixed.ids >= 0)] = -1
        if self.dictionary is None:
            return fixed, np.zeros(len(words), bool)
        given = self.dictionary.tags(words)
        return _overruled(fixed, given), given.ids >= 0


def foreign_sentences(model: Model, words: Batch, kind: Ints) -> Bools:
    """(sentences,) those with no Chinese, if the model is for Chinese alone.

    It is if it has the school scheme, and its corpus had the language's commonest word.
    """
    foreign = lacks_chinese(words, kind) & (model.scheme == "school")
    if foreign.any():
        foreign &= model.knows(Batch.from_sentences([Sentence(["的"], [""])]))
    return foreign


def with_tree_for_phrases(model: Model, layers: Iterable[str]) -> tuple[str, ...]:
    """A model with no constituents layer reads its phrases off the tree, and needs that instead."""
    instead = {} if "constituents" in model.layers else {"constituents": ("pos", "syntax", "role")}
    return tuple(dict.fromkeys(one for name in layers for one in instead.get(name, [name])))


def chosen_layers(model: Model, layers: Iterable[str] | None) -> tuple[str, ...]:
    """The layers named, once checked against the model."""
    offered = list(dict.fromkeys(["words", *model.layers]))
    chosen = with_tree_for_phrases(model, offered if layers is None else layers)
    cure = f"Choose from {', '.join(offered)}."
    if not chosen:
        raise SettingError(f"no layer is named. {cure}")
    for name in chosen:
        if name not in offered:
            cause = (
                f"the model has no {name} layer" if name in LAYERS else f"unknown layer {name!r}"
            )
            raise SettingError(f"{cause}. {cure}")
    return chosen


def not_for_text(kind: str) -> SettingError:
    cure = f"Use tag -i {kind}, or Tagger.classify."
    return SettingError(f"the model labels {kind}, not text. {cure}")


def user_dictionary(
    model: Model, sources: Sequence["WordSource"], encoding: str = "utf-8"
) -> Dictionary | None:
    if not sources:
        return None
    from maxent_tag.pretokenizer.word_lists import read_dictionary

    return read_dictionary(sources, model.pos_labels, encoding, model.name_types)


def _overruled(labels: Labels, others: Labels) -> Labels:
    """`labels`, but with certainty `others` wherever those are not -1."""
    words = (others.ids >= 0).nonzero()[0]
    if not len(words):
        return labels
    names = tuple(dict.fromkeys(labels.names + others.names))
    ids = labels.ids.astype(np.int64)
    ids[words] = others.take(words).ids_in(names)
    sure = labels.confidence
    return Labels(names, ids, None if sure is None else np.where(others.ids >= 0, 1, sure))


def _with_names(words: Batch, given: Labels) -> Batch:
    """The words, with those that a dictionary makes names as that."""
    assert words.name
    names = tuple(label for label in given.names if label != OUTSIDE)
    return words.changed(name=_overruled(words.name, Labels(names, given.ids_in(names))))
