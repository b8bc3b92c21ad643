"""Fitting the constituents layer, whose model of spans sees held-out guesses about the words."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Bools, Ints, ranges, run_starts
from maxent_tag.core.blocks import Block, LabelBlock, SpanBlock
from maxent_tag.core.spans import Lattice
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.phrases import Spans, is_marked, levels_of
from maxent_tag.features import phrase_templates
from maxent_tag.features.frame import Rows
from maxent_tag.features.phrases import (
    WORD_ROLES,
    ClauseRows,
    EdgeFrame,
    GuessFrame,
    PhraseFrame,
    Runs,
    SpanRows,
    as_roles,
)
from maxent_tag.layers.base import LONGEST
from maxent_tag.layers.constituents import ConstituentsLayer, guessed
from maxent_tag.layers.phrases import (
    CLAUSE_LABELS,
    EDGE_LABELS,
    OBJECT,
    PHRASE_LABELS,
    PIVOT,
    clause_runs,
    phrase_spans,
)
from maxent_tag.layers.table import Table
from maxent_tag.learning.gates import fit_gate
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.tables import (
    Examples,
    Learner,
    Matrix,
    held_out_probabilities,
    label_examples,
)


def fit_constituents(
    settings: TrainingSettings, edges: EdgeFrame, start: ConstituentsLayer | None
) -> ConstituentsLayer:
    batch = settings.gold.batch
    marked = is_marked(batch).take(batch.sentence)
    frame = marked_phrases(batch, edges)
    table, guesses = _fit_edges(settings, frame, marked, start.edges if start else None)

    def fit(
        name: str, examples: Examples, texts: tuple[str, ...], labels: tuple[str, ...]
    ) -> Table:
        plan, old = settings.plan(name, fresh=not start), getattr(start, name, None)
        if old and not examples.sizes.any():
            return old
        return Learner(settings.trainer, name, examples, texts, plan, old, labels).fit()

    phrases = _phrase_examples(settings, guesses, frame.phrases, marked)
    unusual = start.unusual if start else ()
    if settings.insistence:
        unusual = tuple(sorted({*unusual, *_with_missed_clauses(batch, frame, marked)}))
    clauses = _clause_examples(settings, frame, marked, unusual)
    return ConstituentsLayer(
        table,
        fit("phrases", phrases, phrase_templates.PHRASES, PHRASE_LABELS),
        fit("clauses", clauses, phrase_templates.CLAUSES, CLAUSE_LABELS),
        start.calibration if start else (1.0, 0.0),
        unusual,
    )


def marked_phrases(batch: Batch, edges: EdgeFrame) -> PhraseFrame:
    """The corpus's phrases. A sentence that has none stands as one phrase with no role."""
    first, _, role = levels_of(batch)[0]
    opens = np.union1d(first, batch.first)
    ids = np.zeros(len(opens), np.int64)
    ids[opens.searchsorted(first)] = role.ids
    return PhraseFrame(edges, Spans(opens, np.append(opens[1:], len(batch)) - 1, as_roles(ids)))


def _fit_edges(
    settings: TrainingSettings, frame: PhraseFrame, marked: Bools, start: Table | None
) -> tuple[Table, GuessFrame]:
    role = frame.phrases.role.ids
    answers = np.where(role == PIVOT, OBJECT, role).take(frame.of_word) + len(WORD_ROLES)
    answers[frame.phrases.first] -= len(WORD_ROLES)
    batch, rows = frame.batch, frame.edges.rows()
    examples = label_examples(batch, rows, np.where(marked, answers, -1))
    gate = fit_gate(settings, "edges", examples, phrase_templates.EDGES_GATE, start, EDGE_LABELS)
    plan, texts = settings.plan("edges", fresh=not start), phrase_templates.EDGES
    learner = Learner(settings.trainer, "edges", examples, texts, plan, start, EDGE_LABELS, gate)
    table, folds = learner.fit_with_folds(settings.gold.fold)
    return table, guessed(frame.edges, held_out_probabilities(batch, rows, folds))


def _phrase_examples(
    settings: TrainingSettings, guesses: GuessFrame, gold: Spans, marked: Bools
) -> Examples:
    """Only a stretch that has all its right spans on offer teaches anything."""
    first, last, settled = phrase_spans(guesses)
    answers = _answers(first, last, gold, gold.role.ids)
    stretch, sizes = Lattice(first, last + 1).stretch, last - first + 1
    opening = stretch.searchsorted(np.arange(stretch[-1] + 1))
    words = np.maximum.reduceat(last, opening) + 1 - first.take(opening)
    whole = np.bincount(stretch, sizes * (answers >= 0)) == words
    (kept,) = (whole.take(stretch) & ~settled & marked.take(first)).nonzero()
    rows = SpanRows(guesses, first[kept], last[kept])
    place = guesses.batch.position.take(rows.items)
    hosts = guesses.batch.sentence.take(rows.items)
    return _span_examples(settings, rows, answers[kept], hosts, place, place + rows.sizes, False)


def _clauses_on_offer(
    batch: Batch, frame: PhraseFrame, marked: Bools, unusual: Sequence[int]
) -> Iterator[tuple[Runs, Ints, Spans]]:
    """For each depth: the runs in the right hosts, their labels, and the right clauses."""
    opening = batch.first[marked.take(batch.first)]
    hosts = Spans(opening, opening + batch.remaining.take(opening), as_roles(0 * opening))
    for depth, clauses in enumerate([*levels_of(batch)[1:], hosts.take(opening[:0])]):
        edges = frame.of_word[hosts.first], frame.of_word[hosts.last]
        runs, hosts = clause_runs(frame, *edges, depth, unusual), clauses
        words = frame.phrases.first[runs.first], frame.phrases.last[runs.last]
        yield runs, _answers(*words, clauses, clauses.role.ids - 1), clauses


def _with_missed_clauses(batch: Batch, frame: PhraseFrame, marked: Bools) -> Iterator[int]:
    """The keys of the sentences that have a clause which is not on offer."""
    for runs, answers, clauses in _clauses_on_offer(batch, frame, marked, ()):
        missed = np.setdiff1d(clauses.first, frame.phrases.first[runs.first[answers >= 0]])
        yield from frame.edges.words.sentence_keys[batch.sentence[missed]].tolist()


def _clause_examples(
    settings: TrainingSettings, frame: PhraseFrame, marked: Bools, unusual: Sequence[int]
) -> Examples:
    offered = _clauses_on_offer(settings.gold.batch, frame, marked, unusual)
    parts, labels, _ = zip(*offered, strict=True)
    runs = Runs(*map(np.concatenate, zip(*parts, strict=True)))
    order = frame.sentence.take(runs.first).argsort(kind="stable")
    runs, answers = runs.take(order), np.concatenate(labels).take(order)
    host = runs.host_first * len(parts) + runs.depth
    places = runs.first - runs.host_first, runs.last + 1 - runs.host_first
    return _span_examples(settings, ClauseRows(frame, runs), answers, host, *places, True)


def _answers(first: Ints, last: Ints, gold: Spans, labels: Ints) -> Ints:
    """Each span's label if it is one of `gold`, or else -1."""
    place = gold.first.searchsorted(first)
    same = (np.append(gold.first, -1)[place] == first) & (np.append(gold.last, -1)[place] == last)
    return np.where(same, np.append(labels, -1)[place], -1)


def _span_examples(
    settings: TrainingSettings,
    rows: Rows,
    answers: Ints,
    host: Ints,
    start: Ints,
    end: Ints,
    gaps: bool,
) -> Examples:
    """host: tells apart the sentences or clauses, within which `start` and `end` are counted.

    An optimiser that fits no chains takes each span as a choice by itself.
    """
    batch = settings.gold.batch
    sizes = np.bincount(batch.sentence.take(rows.items), minlength=len(batch.lengths))
    opening = run_starts(sizes)

    def rows_of(sentences: Ints) -> Ints:
        return ranges(opening.take(sentences), sizes.take(sentences))

    def block(sentences: Ints, contexts: csr_array, _: Matrix) -> Block:
        own = rows_of(sentences)
        if not settings.trainer.fits_chains:
            return LabelBlock(contexts, answers.take(own))
        shift = np.cumsum(np.diff(host.take(own), prepend=-1) != 0) * (LONGEST + 1)
        lattice = Lattice(start.take(own) + shift, end.take(own) + shift, gaps=gaps)
        return SpanBlock(contexts, answers.take(own), lattice)

    return Examples(sizes, lambda sentences: rows.part(rows_of(sentences)), block)
