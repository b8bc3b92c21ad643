"""Which spans may be phrases or clauses, and the likeliest of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Floats, Ints, ranges, run_slices
from maxent_tag.core.spans import Automaton, Lattice, marginals
from maxent_tag.corpus.phrases import CLAUSE_ROLES, PHRASE_ROLES, Spans
from maxent_tag.features.edges import COST_STEPS, WORD_ROLES, GuessFrame
from maxent_tag.features.phrases import PhraseFrame, Runs, as_roles
from maxent_tag.features.stretches import SpanRows
from maxent_tag.features.templates import constant
from maxent_tag.layers.table import Table

# The last label is for a span that is not taken. A span's score is a label's sum less that one's.
PHRASE_LABELS = (*PHRASE_ROLES, "no phrase")
CLAUSE_LABELS = (*CLAUSE_ROLES[1:], "no clause")
EDGE_LABELS = tuple(f"{place} {role}" for place in ("begins", "continues") for role in WORD_ROLES)
OBJECT, PIVOT = PHRASE_ROLES.index("object"), len(PHRASE_ROLES) - 1

# Saved models rely on these. A gap is on offer as an edge from the first probability on, and a span
# if its inner gaps are all unbroken with the second.
_LEAST_EDGE, _LEAST_WHOLE = 0.02, 0.004
_MOST_COST = round(-np.log(_LEAST_WHOLE) * COST_STEPS)
_MOST_ENDS = 16
# Each takes some kilobytes while the states are walked.
_SPANS_AT_ONCE = 4000
# A clause with a lower score than this is too unlikely to change the chance of another.
_HOPELESS = -6.0
# The most predicates in a clause that is a subject or a predicate.
_FEW_VERBS = 2


# How far a clause has got. A phrase with no role leaves it there, but for a comma or the like.
_STATES = (
    *("start", "adverbial", "subject", "predicate", "object", "later adverbial"),
    *("adverbial and a pause", "subject and a pause"),
)
_KINDS = ("phrase", "pause", "last phrase")
_AFTER = {"subject": 2, "predicate": 3, "object": 4, "complement": 4, "pivot": 4}
_AFTER_ADVERBIAL, _AFTER_PAUSE = (1, 1, 2, 5, 5, 5, 1, 2), (0, 6, 7, 0, 0, 6, 6, 7)


def _following(kind: str, role: str) -> Sequence[int]:
    if role == "none":
        return _AFTER_PAUSE if kind == "pause" else range(len(_STATES))
    return _AFTER_ADVERBIAL if role == "adverbial" else [_AFTER[role]] * len(_STATES)


CLAUSE_STATES = Automaton(np.array([[_following(k, r) for r in PHRASE_ROLES] for k in _KINDS]))
MOVE_KEYS = np.array([constant(f"{k} after {s}") for k in _KINDS for s in _STATES], np.uint32)


class Offered(NamedTuple):
    """Spans in order of their first word. kinds: into _KINDS."""

    first: Ints
    last: Ints
    kinds: Ints


def phrase_spans(guesses: GuessFrame) -> Offered:
    (edges,) = np.append(guesses.begins >= _LEAST_EDGE, True).nonzero()
    joined = guesses.joining_costs
    reach = joined.take(edges).searchsorted(joined.take(edges[:-1] + 1) + _MOST_COST, "right")
    number = np.arange(1, len(edges))
    counts = np.minimum(np.maximum(reach - number, 1), _MOST_ENDS)
    first, last = edges[:-1].repeat(counts), edges.take(ranges(number, counts)) - 1
    ends = guesses.edges.words.ends_clause.view(np.uint8) + (guesses.batch.remaining == 0)
    return Offered(first, last, ends.take(last).astype(np.intp))


def span_scores(sums: Floats) -> Floats:
    return sums[:, :-1] - sums[:, -1:]


def phrase_chances(guesses: GuessFrame, spans: Offered, table: Table) -> Floats:
    """(spans, PHRASE_ROLES) the probability that each is a phrase with each role."""
    first, last, kinds = spans
    scores = span_scores(table.sums(SpanRows(guesses, first, last)))
    moves = table.lookup(MOVE_KEYS)[:, :-1].reshape(len(_KINDS), len(_STATES), -1)
    sentence, p = guesses.batch.sentence.take(first), np.empty(scores.shape)
    for sentences in run_slices(np.bincount(sentence), _SPANS_AT_ONCE):
        part = slice(*sentence.searchsorted((sentences.start, sentences.stop)))
        lattice = Lattice(first[part], last[part] + 1, sequence=sentence[part])
        own = CLAUSE_STATES.marginals(scores[part], kinds[part], moves.transpose(0, 2, 1), lattice)
        np.einsum("sln->sl", own[0], out=p[part])
    return p


def likeliest_phrases(spans: Offered, p: Floats) -> Spans:
    """The cutting with the most phrases expected to be right, less those expected wrong."""
    first, last, _ = spans
    is_pivot = p[:, PIVOT] > p[:, OBJECT]
    p[:, OBJECT] += p[:, PIVOT]
    role = p[:, :PIVOT].argmax(axis=1)
    sure = p[np.arange(len(p)), role]
    role[is_pivot & (role == OBJECT)] = PIVOT
    chosen, sizes = sure > 0.5, last - first + 1
    # Spans with over half the probability cannot overlap. If they leave no word out, they win.
    if sizes @ chosen <= last[-1]:
        chosen = Lattice(first, last + 1).best(sure - 0.5)
    return Spans(first, last, as_roles(role, sure)).take(chosen)


def clause_runs(
    frame: PhraseFrame, first: Ints, last: Ints, depth: int, unusual: Sequence[int]
) -> Runs:
    """Within each host, from phrase `first` to `last`, the runs that stand where a clause can.

    An object follows a verb and ends before a mark. A subject comes before a verb, and has none
    before it in its own clause. A predicate opens with a second subject.

    unusual: the keys of sentences in which any run is on offer.
    """
    role, words = frame.has_role, frame.edges.words
    none, verb, subject = role("none"), role("predicate"), role("subject")
    is_mark = none & frame.edges.tagged("PUNCT").take(frame.phrases.first) & (frame.sizes == 1)
    clause = words.clause.take(frame.phrases.first)
    before = frame.nearest(~none, forward=False)
    takes = verb | (role("object pivot complement") & (frame.verb_before == before))
    objects = takes.take(before) & (before >= 0) & ~is_mark & ~role("complement object pivot")
    verbless = (frame.verb_before < 0) | (clause.take(frame.verb_before) < clause)
    earlier = frame.number - 1
    others = verbless & ~none & (clause.take(frame.verb_after) == clause) | (verbless & verb)
    others &= verb | subject | none.take(earlier) | subject.take(earlier) | (before < 0)
    free = np.zeros(len(none), bool)
    if unusual:
        free = np.isin(words.sentence_keys, unusual, kind="sort").take(frame.sentence)

    sizes = last - first + 1
    phrases, host_last = ranges(first, sizes), last.repeat(sizes)
    (opening,) = (objects | others | free).take(phrases).nonzero()
    starts, host_last = phrases.take(opening), host_last.take(opening)
    closes = np.append(none[1:], True) | (frame.core_after == frame.verb_after)
    closes[last] = True
    (ends,) = (closes & ~is_mark | free).nonzero()
    own_verb = np.where(verb, frame.number, frame.verb_after).take(starts)
    nearest = np.where(own_verb < 0, len(none), np.maximum(own_verb, starts + 1))
    low = ends.searchsorted(np.where(free.take(starts), starts, nearest))
    counts = np.maximum(ends.searchsorted(host_last, "right") - low, 0)
    which = np.arange(len(starts)).repeat(counts)
    begin, end = starts.take(which), ends.take(ranges(low, counts))
    runs = Runs(
        begin,
        end,
        first.repeat(sizes).take(opening).take(which),
        host_last.take(which),
        0 * end + depth,
    )
    verbs = (frame.role_counts.take(end + 1) - frame.role_counts.take(begin)) & 255
    at_pause = np.append(none[1:], True).take(end) | (end == runs.host_last)
    leads = (frame.core_after == frame.verb_after).take(end) & (frame.verb_after.take(end) >= 0)
    leads &= frame.verb_after.take(end) <= runs.host_last
    second = subject.take(begin) & subject.take(frame.core_before.take(begin)) & at_pause
    kept = objects.take(begin) & (begin > runs.host_first) & (at_pause | (leads & (verbs == 1)))
    kept |= others.take(begin) & (verbs <= _FEW_VERBS) & (leads | second)
    kept &= (begin > runs.host_first) | (end < runs.host_last)
    return runs.take(kept | free.take(begin))


def likeliest_clauses(runs: Runs, scores: Floats) -> tuple[Ints, Ints, Floats, Floats]:
    """The runs to take, with their labels and probabilities; and each run's chance of being one."""
    chance = np.zeros(len(scores))
    (likely,) = (np.maximum.reduce(scores.T) > _HOPELESS).nonzero()
    if not len(likely):
        return likely, likely, chance[:0], chance
    first, last = runs.first.take(likely), runs.last.take(likely)
    lattice = Lattice(first, last + 1, gaps=True)
    p = marginals(scores[likely], lattice)[0]
    chance[likely] = total = np.add.accumulate(p.T)[-1]
    sure, sizes = np.maximum.reduce(p.T), last - first + 1
    # Taking a clause wins its own chance for each phrase in it, and loses that of staying outside.
    inside = np.bincount(phrases := ranges(first, sizes), total.repeat(sizes))
    outside = np.add.reduceat(1 - inside.take(phrases), np.add.accumulate(sizes) - sizes)
    gains = sure * sizes - outside
    (chosen,) = (lattice.best(gains) & (gains > 0) if gains.max() > 0 else gains > 0).nonzero()
    return likely.take(chosen), p[chosen].argmax(axis=1), sure.take(chosen), chance
