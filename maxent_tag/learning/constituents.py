"""Fitting the constituents layer, whose model of spans sees held-out guesses about the words."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Bools, Ints, ranges, run_starts
from maxent_tag.core.blocks import AutomatonBlock, Block, LabelBlock, SpanBlock
from maxent_tag.core.spans import Lattice
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.phrases import Spans, is_marked, levels_of
from maxent_tag.errors import DataError
from maxent_tag.features import phrase_templates
from maxent_tag.features.edges import WORD_ROLES, EdgeFrame, GuessFrame
from maxent_tag.features.frame import Rows
from maxent_tag.features.phrases import ClauseRows, PhraseFrame, Runs, as_roles
from maxent_tag.features.stretches import SpanRows
from maxent_tag.layers.base import LONGEST
from maxent_tag.layers.constituents import ConstituentsLayer, guessed
from maxent_tag.layers.phrases import (
    CLAUSE_LABELS,
    CLAUSE_STATES,
    EDGE_LABELS,
    MOVE_KEYS,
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
        if not examples.sizes.any():
            if old:
                return old
            cure = "Mark more sentences, or adapt a model that has the layer with --init."
            raise DataError(f"the marked sentences are too few to learn {name} from. {cure}")
        moves = MOVE_KEYS if name == "phrases" else MOVE_KEYS[:0]
        return Learner(
            settings.trainer, name, examples, texts, plan, old, labels, None, moves
        ).fit()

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
    """Only a sentence that has all its right spans on offer teaches anything."""
    batch, (first, last, kinds) = guesses.batch, phrase_spans(guesses)
    answers, sentence = _answers(first, last, gold, gold.role.ids), batch.sentence.take(first)
    whole = np.bincount(sentence, (last - first + 1) * (answers >= 0)) == batch.lengths
    (kept,) = (whole.take(sentence) & marked.take(first)).nonzero()
    rows = SpanRows(guesses, first[kept], last[kept])
    answers, kinds, sentence = answers[kept], kinds[kept], sentence[kept]
    (taken,) = (answers >= 0).nonzero()
    place = np.arange(len(taken)) - sentence[taken].searchsorted(sentence[taken])
    states = np.zeros(len(kept), np.intp)
    states[taken] = CLAUSE_STATES.states_before(answers[taken], kinds[taken], place)

    def block(own: Ints, contexts: csr_array, matrix: Matrix) -> Block:
        start = batch.position.take(rows.items[own]) + _apart(sentence[own])
        lattice = Lattice(start, start + rows.sizes[own], sequence=sentence[own])
        moves = kinds[own], states[own], matrix(MOVE_KEYS[None])
        return AutomatonBlock(contexts, answers[own], lattice, CLAUSE_STATES, *moves)

    return _span_examples(settings, rows, answers, block)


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

    def block(own: Ints, contexts: csr_array, _: Matrix) -> Block:
        shift = _apart(host[own]) - runs.host_first[own]
        lattice = Lattice(runs.first[own] + shift, runs.last[own] + 1 + shift, gaps=True)
        return SpanBlock(contexts, answers[own], lattice)

    return _span_examples(settings, ClauseRows(frame, runs), answers, block)


def _apart(host: Ints) -> Ints:
    """Offsets that lay the spans of shuffled sentences or clauses in a row."""
    return np.cumsum(np.diff(host, prepend=-1) != 0) * (LONGEST + 1)


def _answers(first: Ints, last: Ints, gold: Spans, labels: Ints) -> Ints:
    """Each span's label if it is one of `gold`, or else -1."""
    place = gold.first.searchsorted(first)
    same = (np.append(gold.first, -1)[place] == first) & (np.append(gold.last, -1)[place] == last)
    return np.where(same, np.append(labels, -1)[place], -1)


def _span_examples(
    settings: TrainingSettings,
    rows: Rows,
    answers: Ints,
    together: Callable[[Ints, csr_array, Matrix], Block],
) -> Examples:
    """together: the block of some rows. An optimiser that fits no chains takes each by itself."""
    batch = settings.gold.batch
    sizes = np.bincount(batch.sentence.take(rows.items), minlength=len(batch.lengths))
    opening = run_starts(sizes)

    def rows_of(sentences: Ints) -> Ints:
        return ranges(opening.take(sentences), sizes.take(sentences))

    def block(sentences: Ints, contexts: csr_array, matrix: Matrix) -> Block:
        own, fits = rows_of(sentences), settings.trainer.fits_chains
        return together(own, contexts, matrix) if fits else LabelBlock(contexts, answers.take(own))

    return Examples(sizes, lambda sentences: rows.part(rows_of(sentences)), block)
