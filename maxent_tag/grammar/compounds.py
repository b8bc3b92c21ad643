"""Join what the treebank cuts but a dictionary does not: 图书/馆, 成/为, 这/个, names, dates."""

from dataclasses import replace
from functools import cache

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.grammar.lists import read_lists, school_lists
from maxent_tag.grammar.masks import Rules, Words, apply, labelled, some
from maxent_tag.grammar.tagset import TAG, extended
from maxent_tag.grammar.trace import fired

_APART = -1


def join_words(words: Words, free: Bools) -> tuple[Words, Ints]:
    """The words once joined, and the last old word of each new one.

    A rule marks a word that joins the one before it, and gives the tag of the whole so far.
    """
    batch = words.batch
    free = free & ~words.tagged("PUNCT SYM")
    joinable = free & words.follows(free)
    joinable[1:] &= batch.start[1:] == batch.end[:-1]
    verb_tail = joinable & _verb_tails(words)
    rules = [
        (verb_tail, TAG["VERB"]),
        *fired(_names, words, joinable),
        *fired(_affixes, words),
        *fired(_dates, words, joinable),
        *fired(_viewpoints, words, joinable),
        *fired(_compounds, words, joinable & ~words.follows(verb_tail)),  # not 为了 in 成/为/了
    ]
    tag = apply(rules, np.full(len(batch), _APART))
    joins = joinable & (tag != _APART)
    if not some(joins):
        return words, words.index
    merged, last = _merged(words, joins, np.where(joins, tag, words.pos.ids))
    return words.recut(merged, last), last


def _verb_tails(words: Words) -> Bools:
    listed, verb = words.listed, words.tagged("VERB")
    stem = verb & words.single & ~listed("not_verb_stem")
    reaches = listed("reach") & words.follows(verb & listed("attaining"))
    return (listed("verb_tail") & verb & words.follows(stem)) | reaches


def _names(words: Words, joinable: Bools) -> Rules:
    short = words.tagged("PROPN") & (words.size <= 2)
    surname = short & words.listed("surname")
    if not some(surname):
        return []
    given = short & joinable & words.follows(surname)
    # A given name may look like a surname, but it does not begin another name.
    given &= ~words.follows(given & ~words.single)
    familiar = surname & words.follows(words.listed("name_prefix") & words.tagged("PART ADJ PROPN"))
    return [(given | familiar, TAG["PROPN"])]


def _affixes(words: Words) -> Rules:
    listed, tagged, follows = words.listed, words.tagged, words.follows
    affix = tagged("PART:SFN PART:SFV PART:SFA PART:PFA")
    stem = (affix | tagged("NOUN PROPN VERB ADJ ADV X NUM")) & ~listed("be have negation")
    after_stem = follows(stem)
    suffix = after_stem & (tagged("PART:SFN") | listed("bound_suffix"))
    # 古/汉/语: with one syllable and a suffix after it, any prefix is part of the word.
    inner = words.single & words.precedes(suffix & ~listed("plural"))
    prefix = tagged("PART:PFA")
    return [
        (stem & (follows(prefix & listed("prefix")) | (follows(prefix) & inner)), words.pos.ids),
        (tagged("NUM") & follows(listed("ordinal")), TAG["NUM"]),
        (suffix, TAG["NOUN"]),
        (after_stem & tagged("PART:SFV"), TAG["VERB"]),
        (after_stem & tagged("PART:SFA"), TAG["ADJ"]),
        (listed("plural") & follows(tagged("PRON")), TAG["PRON"]),
    ]


def _dates(words: Words, joinable: Bools) -> Rules:
    """2008年8月8日 and 星期五, but not the lengths of time 三年 and 每周一次."""
    batch, listed, follows, precedes = words.batch, words.listed, words.follows, words.precedes
    number = words.tagged("NUM")
    weekday = listed("weekday") & follows(listed("week"))
    if not some(number | weekday):
        return []
    counted = joinable & follows(number)
    month = counted & listed("month")
    begins_month = number & precedes(month)
    four_digits = number & (words.size == 4)
    codes, digit = batch.text.codes, words.lists.initials("digit")
    start = batch.start[four_digits]
    four_digits[four_digits] = digit.take(codes[start[:, None] + (1, 3)], mode="clip").all(axis=1)
    dated = follows(four_digits | follows(listed("era"))) | precedes(begins_month)
    year = counted & listed("year") & dated
    # The model may give 八月 as one word.
    after_month = number & follows(month | (words.ending("month") & words.tagged("NOUN")))
    day = counted & (listed("day") | (listed("day_after_month") & follows(after_month)))
    weekday &= ~precedes(listed("measure"))
    inner = (begins_month & follows(year)) | (after_month & precedes(day))
    return [(year | month | day | inner | weekday, TAG["NOUN"])]


def _viewpoints(words: Words, joinable: Bools) -> Rules:
    """来说 closes 对我来说, but is two verbs in 你来说."""
    second = (joinable & words.listed("speaking")).nonzero()[0]
    if not len(second):
        return []
    marks = (words.listed("regarding pause") | ~words.continues).nonzero()[0]
    closes = words.listed("regarding").take(marks.take(marks.searchsorted(second) - 1))
    closes &= words.spelled("viewpoint", words.batch.start[second - 1], words.batch.end[second])
    found = np.zeros(len(joinable), bool)
    found[second[closes]] = True
    return [(found, TAG["PART"])]


@cache
def _compound_tags() -> Ints:
    lists = school_lists()
    rules: Rules = [
        (lists.members(name), TAG[name.removeprefix("join:")]) for name in read_lists("compounds")
    ]
    return apply(rules, np.full(len(lists), _APART))


def _compounds(words: Words, joinable: Bools) -> Rules:
    """Two or three words that together spell a listed one."""
    start, end = words.batch.start, words.batch.end
    tag = np.full(len(start), _APART, np.int16)
    continued = words.precedes(joinable)
    first = (words.begin_like(" ".join(read_lists("compounds"))) & continued).nonzero()[0]
    for extra in (1, 2):
        found = _compound_tags().take(words.span_entries(start[first], end[first + extra]))
        listed = found != _APART
        tag[first[listed] + 1] = tag[first[listed] + extra] = found[listed]
        first = first[continued[first + 1]]
    return [(tag != _APART, tag)]


def _merged(words: Words, joins: Bools, tag: Ints) -> tuple[Batch, Ints]:
    batch, begins = words.batch, ~joins
    first = begins.nonzero()[0]
    last = np.append(first[1:], len(joins)) - 1
    sure = words.pos.confidence
    least_sure = None if sure is None else np.minimum.reduceat(sure, first)
    merged = replace(
        batch.with_answers(batch.labels_of(first)),
        lengths=np.diff(first.searchsorted(batch.first), append=len(first)),
        start=batch.start.take(first),
        end=batch.end.take(last),
        pos=Labels(words.pos.names, tag.take(last), least_sure),
    )
    if batch.head is None or batch.relation is None:
        return replace(merged, role=batch.role and batch.role.take(last)), last
    top = _highest_parts(batch.head, first)
    head = batch.head.take(top)
    relation = extended(batch.relation, ("det",)).take(top)
    relation.ids[labelled(relation, "clf") & (tag.take(last) == TAG["DET"])] = 0
    return replace(
        merged,
        head=np.where(head == ROOT, ROOT, begins.cumsum().take(head) - 1),
        relation=relation,
        role=batch.role and batch.role.take(top),
    ), last


def _highest_parts(head: Ints, first: Ints) -> Ints:
    """The part of each new word that is nearest the root, or the last of several.

    That is the suffix in any sound tree. In any tree at all, its head lies in a word whose
    highest part is higher still, so joining makes no cycle and no second root.
    """
    size, index = len(head), np.arange(len(head))
    depth = (head != ROOT).astype(np.int64)
    above = np.where(head == ROOT, index, head)
    for _ in range(size.bit_length()):
        more = depth.take(above)
        if not np.count_nonzero(more):
            break
        depth, above = depth + more, above.take(above)
    return np.maximum.reduceat(index - depth * size, first) % size
