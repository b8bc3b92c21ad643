"""Corrected output as the model must learn it: in its scheme, its sentences and its phrases."""

from collections.abc import Sequence

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges, run_starts
from maxent_tag.core.spans import Lattice
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.cuttings import alike, cut_further, holding
from maxent_tag.corpus.phrases import (
    PHRASE_ROLES,
    Spans,
    as_labels,
    clause_verbs,
    has_phrases,
    is_marked,
    levels_of,
)
from maxent_tag.corpus.sentence import LEVELS, PIVOT, WITHIN, Sentence
from maxent_tag.features.edges import WORD_ROLES, GuessFrame, so_far
from maxent_tag.features.phrases import as_roles
from maxent_tag.grammar.pivots import with_pivots
from maxent_tag.grammar.tagset import with_measure_words
from maxent_tag.model.model import SCHEMES, Model
from maxent_tag.pretokenizer.atoms import atoms
from maxent_tag.tagging.pipeline import Pipeline

_SENTENCES_TO_TELL_BY = 500
# In nats: the most that the model's doubt about one word may count, and what it is worth to keep a
# phrase as it was, and to give a phrase the role that the user gave its main word.
_MOST_DOUBT, _KEPT, _WISHED = 6.0, 4.0, 100.0


def scheme_of(model: Model, corpus: list[Sentence]) -> str:
    """The one that the corpus states, or else the one whose output it is nearer to."""
    if model.scheme == model.treebank_scheme or not corpus[0].is_cut:
        return model.learnt_scheme
    if corpus[0].scheme or any(one.phrases for one in corpus):
        return corpus[0].scheme or "school"
    given = Batch.from_sentences(corpus[:: 1 + len(corpus) // _SENTENCES_TO_TELL_BY])
    if given.pos and given.xpos:
        given = given.changed(pos=with_measure_words(given.pos, given.xpos))
    lines = given.text.slices(given.line_start, given.line_end)

    def agreement(scheme: str) -> tuple[int, bool]:
        pipeline = Pipeline(model, None, scheme, split_sentences=False)
        ours = pipeline.text(lines) if model.cutter else pipeline.words(given)
        return int(agreeing(given, ours).sum()), scheme == model.learnt_scheme

    return max(SCHEMES, key=agreement)


def agreeing(given: Batch, ours: Batch) -> Bools:
    """(answers, words) which words are in both, and have there each answer that both give."""
    same, there = alike(given, ours), holding(ours, given.start)
    pairs = ((getattr(given, name), getattr(ours, name)) for name in ("pos", "role", "relation"))
    labels = (same & (b.ids_in(a.names).take(there) == a.ids) for a, b in pairs if a and b)
    return np.array([same, *labels])


def as_tagging_splits(model: Model, words: Batch) -> Batch:
    """A line of `tag`'s output may hold several sentences, which the layers saw one by one."""
    if words.relation or not model.cutter:
        return words
    found = atoms(words.text.slices(words.line_start, words.line_end), model.rules).batch
    opens = np.isin(words.start, found.start[found.first])
    for level in LEVELS if has_phrases(words) else ():
        opens &= ~words.extra[level].among(WITHIN)
    return words.cut_before(opens | (words.position == 0))


def cut_into_phrases(model: Model, corpus: list[Sentence]) -> list[Sentence]:
    """Marked lines as the model's words, cut further at the edges of phrases.

    Such lines seldom tell a pivot from an object. Where they have none, the verbs tell.
    """
    given = Batch.from_sentences(corpus)
    lines = given.text.slices(given.line_start, given.line_end)
    found = Pipeline(model, ["words"], model.learnt_scheme, split_sentences=False).text(lines)
    words = cut_further(found, given.start)
    levels = _moved(levels_of(given), given, words)
    words = words.changed(extra=as_labels(len(words), levels))
    if not levels[0].role.among(PIVOT).any():
        words = as_tagging_splits(model, words)
        levels[0] = with_pivots(words, levels[0])
        if "constituents" in model.layers:
            levels[0] = _with_own_pivots(levels[0], _answers(model, words))
    return as_tagging_splits(model, words.changed(extra=as_labels(len(words), levels))).sentences()


def _answers(model: Model, words: Batch) -> Batch:
    return Pipeline(model, ["constituents"], model.learnt_scheme).words(words)


def _with_own_pivots(phrases: Spans, own: Batch) -> Spans:
    theirs = own.extra[LEVELS[0]].take(phrases.first)
    kept = phrases.role.among("object", PIVOT) & theirs.among("object", PIVOT)
    ids = np.where(kept, theirs.ids_in(PHRASE_ROLES), phrases.role.ids)
    return phrases._replace(role=as_roles(ids))


def _moved(levels: Sequence[Spans], old: Batch, new: Batch) -> list[Spans]:
    """Those of the spans whose edges are edges in another cutting of the text, as spans of that."""
    found = []
    for first, last, role in levels:
        start, end = old.start[first], old.end[last]
        first, last = holding(new, start), holding(new, end - 1)
        fits = (new.start[first] == start) & (new.end[last] == end)
        found.append(Spans(first, last, role).take(fits))
    return found


def with_phrases(model: Model, gold: Batch) -> Batch:
    """The corpus with phrases that agree with its roles, wherever it has roles.

    A phrase binds the role of its main word, so a corrected role is learnt as a corrected phrase.
    A sentence with no marks, or with the model's own, gets the nearest that allow its roles.
    """
    if not gold.role or "role" not in model.layers:
        return gold
    lines = gold.text.slices(gold.line_start, gold.line_end)
    pipeline = Pipeline(model, ["constituents", "role"], model.learnt_scheme, split_sentences=False)
    shown = pipeline.text(lines) if model.cutter else pipeline.words(gold)
    own = _moved(levels_of(shown), shown, gold)
    marked, old = is_marked(gold), as_labels(len(gold), own)
    assert shown.role
    before = shown.role.take(holding(shown, gold.start)).ids_in(gold.role.names)
    changed = (gold.role.ids >= 0) & ((before != gold.role.ids) | ~alike(gold, shown))

    def anywhere(words: Bools) -> Bools:
        return np.logical_or.reduceat(words, gold.first)

    wanted = ~marked & anywhere(gold.role.ids >= 0)
    if marked.any():
        given, roles = levels_of(gold), gold.role
        lacking = np.zeros(len(gold), bool)
        lacking[given[0].first[~_has_main_word(_plain_roles(roles, given), given[0])]] = True
        edits = [
            old[name].ids_in(gold.extra[name].names) != gold.extra[name].ids for name in LEVELS
        ]
        stale, edited = marked & anywhere(lacking), anywhere(np.any(edits, axis=0))
        wanted |= stale & ~edited
        # Where only the marks were corrected, the roles that were left are not to be learnt.
        left = (stale & edited).take(gold.sentence) & ~changed
        gold = gold.changed(role=Labels(roles.names, np.where(left, -1, roles.ids)))
    redone = wanted & anywhere(changed)
    extra = _either(wanted.take(gold.sentence), old, dict(gold.extra) or old)
    if redone.any():
        words, part = gold.words_of(redone.nonzero()[0]), gold.select(redone.nonzero()[0])
        nearby = _moved(levels_of(shown), shown, part)
        new = as_labels(len(part), _nearest_phrases(model, part, nearby, changed[words]))
        place = np.zeros(len(gold), np.intp)
        place[words] = np.arange(len(words))
        spread = {name: labels.take(place) for name, labels in new.items()}
        extra = _either(redone.take(gold.sentence), spread, extra)
    known = (wanted | marked).take(gold.sentence)
    masked = {name: Labels(one.names, np.where(known, one.ids, -1)) for name, one in extra.items()}
    return gold.changed(extra=masked)


def _either(first: Bools, these: dict[str, Labels], others: dict[str, Labels]) -> dict[str, Labels]:
    return {
        name: Labels(one.names, np.where(first, one.ids, others[name].ids_in(one.names)))
        for name, one in these.items()
    }


def _plain_roles(roles: Labels, levels: Sequence[Spans]) -> Ints:
    """Each word's role as one of WORD_ROLES or -1, but `predicate` for the verb of a clause."""
    ids = roles.ids_in(WORD_ROLES)
    for verbs, clauses in clause_verbs(levels):
        first, last, _ = levels[0].take(verbs)
        words, sizes = ranges(first, last - first + 1), last - first + 1
        stands = ids.take(words) == clauses.role.ids.repeat(sizes)
        ids[words[stands]] = WORD_ROLES.index("predicate")
    return ids


def _has_main_word(roles: Ints, phrases: Spans) -> Bools:
    counts = so_far(roles[:, None] == np.arange(len(WORD_ROLES)))
    role = np.where(phrases.role.among(PIVOT), WORD_ROLES.index("object"), phrases.role.ids)
    return counts[phrases.last + 1, role] > counts[phrases.first, role]


def _nearest_phrases(model: Model, words: Batch, old: list[Spans], changed: Bools) -> list[Spans]:
    """The likeliest phrases that each have a word with their role. Old ones are preferred."""
    assert words.role
    roles, labels = _plain_roles(words.role, old), np.arange(len(WORD_ROLES))
    analysis = model.analyse(
        words, model.running(["constituents"]), {"pos": words.pos} if words.pos else {}
    )
    pieces = analysis.batch
    log_p = np.log(analysis.frame(GuessFrame).p + np.exp(-_MOST_DOUBT), dtype=np.float64)
    first = np.arange(len(words)).repeat(pieces.remaining + 1)
    last = ranges(np.arange(len(words)), pieces.remaining + 1)

    def within(values: np.ndarray) -> np.ndarray:
        sums = np.vstack([np.zeros(len(labels)), values.cumsum(axis=0)])
        return sums[last + 1] - sums[first]

    has = roles[:, None] == labels
    was_main = np.ones(len(words), bool)
    sizes = old[0].last - old[0].first + 1
    was_main[ranges(old[0].first, sizes)] = (~_has_main_word(roles, old[0])).repeat(sizes)
    wished = has & (changed & (was_main | (roles == WORD_ROLES.index("predicate"))))[:, None]
    scores = within(log_p[:, 1]) + (log_p[:, 0] - log_p[:, 1])[first] + _WISHED * within(wished)
    scores[within(has) == 0] = -10 * _WISHED
    rows = run_starts(pieces.remaining + 1).take(old[0].first) + sizes - 1
    old_role = np.where(old[0].role.among(PIVOT), WORD_ROLES.index("object"), old[0].role.ids)
    scores[rows, old_role] += _KEPT * sizes
    chosen = Lattice(first, last + 1).best(scores.max(axis=1))
    phrases = Spans(first, last, as_roles(scores.argmax(axis=1))).take(chosen)
    phrases = _with_own_pivots(
        with_pivots(words, phrases), words.changed(extra=as_labels(len(words), old))
    )
    levels = [phrases]
    # A clause stays if its edges do, and if its verb still has its role.
    for clauses in old[1:]:
        clauses = clauses.take(
            np.isin(clauses.first, phrases.first) & np.isin(clauses.last, phrases.last)
        )
        verbs, clauses = next(clause_verbs([phrases, clauses]))
        fits = _has_main_word(
            words.role.ids_in(WORD_ROLES), phrases.take(verbs)._replace(role=clauses.role)
        )
        if len(levels) > 1:
            outer = levels[-1]
            around = outer.first.searchsorted(clauses.first, "right") - 1
            fits &= (around >= 0) & (clauses.last <= outer.last[around])
        if not fits.any():
            break
        levels.append(clauses.take(fits))
    return levels
