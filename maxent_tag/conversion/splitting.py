"""Split fused words: an adverb and what it modifies (很好, 不会), or a verb and its object."""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, run_numbers
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.grammar.masks import ADVERBIAL, OBJECT, Rules, Words, apply, labelled
from maxent_tag.grammar.tagset import TAG, extended

_ADVERBS = "degree long_degree negation_prefix"


class _Cuts(NamedTuple):
    """The words to split, the offset to cut each at, and the tag of its main part.

    takes_object: the main part is the first, as in 买/票, and not the second, as in 很/好.
    """

    word: Ints
    offset: Ints
    tag: Ints
    takes_object: Bools


def split_words(words: Words, free: Bools) -> tuple[Words, Ints]:
    """The words with the fused ones split, and the old word that each new one comes from."""
    cuts = _cuts(words, free)
    if cuts is None:
        return words, words.index
    parts = np.ones(len(free), np.int64)
    parts[cuts.word] = 2
    source = run_numbers(parts)
    return words.recut(_divided(words, parts, source, cuts), source), source


def _cuts(words: Words, free: Bools) -> _Cuts | None:
    batch, members = words.batch, words.lists.members
    likely = words.begin_like(f"{_ADVERBS} before_copula transitive") & ~words.single & free
    found = likely.nonzero()[0]
    found = found[labelled(words.pos.take(found), "ADJ ADV AUX VERB SCONJ NUM DET")]
    if not len(found):
        return None
    start, end, entry = batch.start[found], batch.end[found], words.entries[found]
    was = words.pos.take(found)
    cut = start + 1 + words.spelled("long_degree", start, start + 2)
    first, second = words.span_entries(start, cut), words.span_entries(cut, end)
    following = Labels(was.names, words.pos.ids.take(found + 1, mode="clip"))
    last = ~words.continues.take(found + 1, mode="wrap")
    was_verb = was.ids == TAG["VERB"]
    whole = (
        members("whole join:ADV have")[entry]
        | (members("whole_adverb")[entry] & labelled(was, "ADV SCONJ"))
        | (members("whole_verb")[entry] & was_verb)
        | (
            members("whole_numeral")[entry]
            & (was.ids == TAG["NUM"])
            & ~last
            & (following.ids != TAG["PUNCT"])
        )
    )

    adjective, modal = members("short_adjective")[second], members("modal")[second]
    copula = members("before_copula")[first] & members("copula_part")[second]
    modified = members(_ADVERBS)[first] & (adjective | modal | members("short_verb")[second])
    takes_object = members("transitive")[first] & members("thing")[second] & was_verb
    takes_object &= last | (following.ids != TAG["PART:SFN"])  # 洗碗/机
    fused = (copula | modified | takes_object) & ~whole
    rules: Rules = [
        (adjective & ~was_verb, TAG["ADJ"]),
        (modal & ~was_verb, TAG["AUX"]),
        (copula, TAG["AUX:VC"]),
    ]
    tag = apply(rules, np.full(len(found), TAG["VERB"]))
    return _Cuts(found[fused], cut[fused], tag[fused], takes_object[fused]) if fused.any() else None


def _divided(words: Words, parts: Ints, source: Ints, cuts: _Cuts) -> Batch:
    """The main part keeps the word's place in the tree, and the other is its adverb or object."""
    batch, takes_object = words.batch, cuts.takes_object
    first = cuts.word + np.arange(len(cuts.word))
    main, minor = first + ~takes_object, first + takes_object

    def spread(labels: Labels, of_adverb: int, of_object: int) -> Labels:
        labels = labels.take(source)
        labels.ids[minor] = np.where(takes_object, of_object, of_adverb)
        return labels

    start, end = batch.start.take(source), batch.end.take(source)
    start[first + 1] = end[first] = cuts.offset
    pos = spread(words.pos, TAG["ADV"], TAG["NOUN"])
    pos.ids[main] = cuts.tag
    lengths = np.add.reduceat(parts, batch.first)
    divided = batch.with_answers(batch.labels_of(source))
    divided = divided.changed(lengths=lengths, start=start, end=end, pos=pos)
    if batch.role:
        divided = divided.changed(role=spread(extended(batch.role, ROLES), ADVERBIAL, OBJECT))
    if batch.head is None or batch.relation is None:
        return divided
    place = parts.cumsum() - 1
    place[cuts.word] = main
    head = np.where(batch.head == ROOT, ROOT, place.take(batch.head)).take(source)
    # In UD an auxiliary or copula has no dependents: they belong to its head.
    function_word = labelled(batch.relation.take(cuts.word), "aux cop mark") & ~takes_object
    head[minor] = np.where(function_word & (head[main] != ROOT), head[main], main)
    relation = spread(extended(batch.relation, ("advmod", "obj")), 0, 1)
    return divided.changed(head=head, relation=relation)
