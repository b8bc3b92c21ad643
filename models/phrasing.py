"""Fitting the bundled model's constituents and roles, on parses that never saw their sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import parses
from marking import key, marked_rows, snapped, teachers_marks, textbook_rows
from plain_marks import plain_marks

from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.phrases import as_labels, levels_of
from maxent_tag.corpus.sentence import WITHIN, Sentence
from maxent_tag.features.edges import EdgeFrame
from maxent_tag.features.trees import RelationFrame
from maxent_tag.grammar.pivots import with_pivots
from maxent_tag.learning.constituents import fit_constituents
from maxent_tag.learning.gold import Gold
from maxent_tag.learning.role import fit_role
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.rules import Shapes
from maxent_tag.tagging.pipeline import Pipeline

# Chosen on the development set. The first marks are better than the teacher's, so they count more.
FIRST_COPIES = 3
CALIBRATION = (0.59, 0.0)


class Marked(NamedTuple):
    """Sentences with their phrases, and the parse of those words."""

    sentences: list[Sentence]
    parsed: Batch


def part_objects(labels: list[str], words: list[str], tags: list[str]) -> None:
    """Marks have 看书 as often whole as not. Where it is two words, the phrases follow them."""
    for at, label in enumerate(labels[:-1]):
        is_pair = labels[at + 1] == WITHIN and labels[at + 2 : at + 3] != [WITHIN]
        is_short = len(words[at] + words[at + 1]) == 2
        if label == "predicate" and is_pair and is_short and tags[at : at + 2] == ["VERB", "NOUN"]:
            labels[at + 1] = "object"


def with_marks(words: Batch, parsed: Batch, marks: Mapping[int, str]) -> Marked:
    """marks: by line. A line that is not one sentence is left out."""
    whole = np.bincount(words.line).take(words.line) == 1
    (chosen,) = (whole & np.isin(words.line, list(marks))).nonzero()
    some = words.select(chosen).changed(name=None)
    sentences = [
        replace(one, phrases=snapped(marks[line], one.words))
        for one, line in zip(some.sentences(), some.line.tolist(), strict=True)
    ]
    for one, tagged in zip(sentences, parsed.select(chosen).sentences(), strict=True):
        if one.phrases:
            part_objects(one.phrases[0], one.words, tagged.pos)
    kept = np.array([bool(one.phrases) for one in sentences])
    return Marked([one for one in sentences if one.phrases], parsed.select(chosen[kept]))


def parsed_anew(model: Model, texts: Sequence[str], *, split: bool = False) -> Batch:
    pipeline = Pipeline(model, ["words"], split_sentences=split)
    words = pipeline.text(texts)
    given = {"pos": pipeline.fixed_tags(words, Shapes(words.text, model.rules))[0]}
    analysis = model.analyse(words, [model.layers["pos"], model.layers["syntax"]], given)
    return parses.as_batch(analysis.frame(RelationFrame))


def first_marks(data: Path, model: Model, corpus: Batch, held_out: Batch) -> list[Marked]:
    """The marked training sentences: those that the corpus has, and the others."""
    rows = {key(row[2]): row for row in marked_rows(data, "train") + textbook_rows()}
    texts = corpus.text.slices(corpus.line_start, corpus.line_end)
    known = {n: rows.pop(key(text))[3] for n, text in enumerate(texts) if key(text) in rows}
    others = parsed_anew(model, [row[2] for row in rows.values()])
    marks = dict(enumerate(row[3] for row in rows.values()))
    return [with_marks(corpus, held_out, known), with_marks(others.bare(), others, marks)]


def later_marks(corpus: Batch, held_out: Batch) -> Marked:
    texts = corpus.text.slices(corpus.line_start, corpus.line_end)
    taught = {line: marks for line, (marks, _) in teachers_marks(texts).items()}
    return with_marks(corpus, held_out, taught | plain_marks(corpus, texts, taught))


def prepared(
    model: Model, parts: Sequence[Marked], trainer: Trainer
) -> tuple[TrainingSettings, RelationFrame]:
    batch = Batch.from_sentences([one for part in parts for one in part.sentences])
    phrases, *clauses = levels_of(batch)
    batch = batch.changed(extra=as_labels(len(batch), [with_pivots(batch, phrases), *clauses]))
    parse = parses.as_frame(batch, [part.parsed for part in parts], model)
    gold = Gold(batch, parse.tree.tags.words.folded, np.zeros(len(batch), bool))
    return TrainingSettings(gold, model.lexicon, trainer, adapting=False), parse


def with_phrases(model: Model, first: list[Marked], later: Marked, trainer: Trainer) -> Model:
    settings, parse = prepared(model, [*first * FIRST_COPIES, later], trainer)
    layer = replace(fit_constituents(settings, EdgeFrame(parse), None), calibration=CALIBRATION)
    # Only the corpus's own sentences have roles.
    settings, parse = prepared(model, [first[0], later], trainer)
    return model.with_layer(layer).with_layer(fit_role(settings, parse, None, phrases=True))
