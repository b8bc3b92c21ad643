"""Join what the treebank cuts but a dictionary does not: 图书/馆, 成/为, 这/个, names, dates."""

from functools import cache

import numpy as np

from maxent_tag.arrays import Bools, Ints, run_lengths
from maxent_tag.conversion.expressions import expression_runs
from maxent_tag.conversion.headwords import Lookup, Runs, false_suffixes, headword_runs
from maxent_tag.conversion.names import name_edges, name_joins, named, reconciled, widened
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.grammar.lists import read_lists, school_lists
from maxent_tag.grammar.masks import Rules, Words, apply, depths, labelled, some
from maxent_tag.grammar.tagset import TAG, extended

_APART = -1


def join_words(words: Words, free: Bools, headwords: Lookup | None = None) -> tuple[Words, Ints]:
    """The words once joined, and the last old word of each new one.

    A rule marks a word that joins the one before it, and gives the tag of the whole so far.
    """
    batch, names = words.batch, words.batch.name
    touching = free & words.follows(free)
    touching[1:] &= batch.start[1:] == batch.end[:-1]
    mark = words.tagged("PUNCT SYM")
    joinable = touching & ~mark & ~words.follows(mark)
    listed = headword_runs(words, joinable, headwords) if headwords else None
    spelt = expression_runs(words, free, touching) if headwords else None
    in_names: Rules = []
    if names and named(words) is not None:
        names = widened(words, names, touching)
        names, listed = reconciled(words, names, listed)
        names, spelt = reconciled(words, names, spelt)
        touching &= ~name_edges(words, names)
        joinable &= touching
        in_names = name_joins(words, names)

    ((verb_tail, as_verb),) = _verb_tails(words, joinable)
    rules = [
        (verb_tail, as_verb),
        *_surnames(words, joinable),
        *_affixes(words),
        *(_endings(words, joinable, headwords) if headwords else ()),
        *_dates(words, joinable),
        *(_headwords(words, listed) if listed else ()),
        *_viewpoints(words, joinable),
        *_compounds(words, joinable & ~words.follows(verb_tail)),  # not 为了 in 成/为/了
        (~joinable, _APART),  # Only the rules below join across punctuation.
        *(_expressions(words, spelt) if spelt else ()),
        *in_names,
    ]
    tag = apply(rules, np.full(len(batch), _APART))
    joins = touching & (tag != _APART)
    if not (spelt or some(joins) or names is not batch.name):
        return words, words.index
    tag = np.where(joins, tag, words.pos.ids)
    if spelt:
        alone = spelt.take(spelt.first == spelt.last)
        tag[alone.last] = np.where(joins[alone.last], tag[alone.last], alone.tag)
    merged, last = _merged(words, names, joins, tag)
    return words.recut(merged, last), last


def _headwords(words: Words, runs: Runs) -> Rules:
    """The model's dictionary has these as one word."""
    apart = np.zeros(len(words.batch), bool)  # 日 is no day or suffix in 五百/日/元
    apart[runs.first] = words.listed("currency").take(runs.last)
    return [(apart, _APART), *runs.rules(len(apart))]


def _expressions(words: Words, runs: Runs) -> Rules:
    """A decimal, a time of day, a product code or a run of dots is one word."""
    return runs.rules(len(words.batch))


def _endings(words: Words, joinable: Bools, headwords: Lookup) -> Rules:
    """A place, a currency or a doctrine takes its ending (南京市, 加元), but a date takes none."""
    listed, follows = words.listed, words.follows
    rules: Rules = [(false_suffixes(words, joinable, headwords), _APART)]
    country = words.single & words.tagged("PROPN") & follows(words.tagged("NUM"))
    return [
        *rules,
        (listed("division") & follows(words.tagged("PROPN")), TAG["PROPN"]),
        (listed("currency") & follows(country), TAG["NOUN:NNB"]),
        (listed("long_suffix") & follows(words.tagged("NOUN PROPN VERB ADJ")), TAG["NOUN"]),
        (listed("dateline") & follows(listed("day")), _APART),
    ]


def _verb_tails(words: Words, joinable: Bools) -> Rules:
    """A verb and the syllable that completes it are one word: 成为, 位于, 达到."""
    listed, verb = words.listed, words.tagged("VERB")
    stem = verb & words.single & ~listed("not_verb_stem")
    reaches = listed("reach") & words.follows(verb & listed("attaining"))
    tail = (listed("verb_tail") & verb & words.follows(stem)) | reaches
    return [(joinable & tail, TAG["VERB"])]


def _surnames(words: Words, joinable: Bools) -> Rules:
    """A surname is one word with its given name, or with 老 or 小."""
    short = words.tagged("PROPN") & (words.size <= 2)
    surname = short & words.listed("surname")
    given = short & joinable & words.follows(surname)
    # A given name may look like a surname, but it does not begin another name.
    given &= ~words.follows(given & ~words.single)
    familiar = surname & words.follows(words.listed("name_prefix") & words.tagged("PART ADJ PROPN"))
    return [(given | familiar, TAG["PROPN"])]


def _affixes(words: Words) -> Rules:
    """A prefix or a suffix is part of its word: 图书馆, 孩子们, 现代化."""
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
    """A date is one word, as 2008年8月8日 and 星期五 are, but a length of time is not."""
    batch, listed, follows, precedes = words.batch, words.listed, words.follows, words.precedes
    number = words.tagged("NUM")
    weekday = listed("weekday") & follows(listed("week"))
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
    """The school scheme's list has these as one word."""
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


def _merged(words: Words, names: Labels | None, joins: Bools, tag: Ints) -> tuple[Batch, Ints]:
    batch, begins = words.batch, ~joins
    first = begins.nonzero()[0]
    last = np.append(first[1:], len(joins)) - 1
    sure = words.pos.confidence
    least_sure = None if sure is None else np.minimum.reduceat(sure, first)
    merged = batch.with_answers(batch.labels_of(first)).changed(
        lengths=run_lengths(first.searchsorted(batch.first), len(first)),
        start=batch.start.take(first),
        end=batch.end.take(last),
        pos=Labels(words.pos.names, tag.take(last), least_sure),
        name=names and names.take(first),
    )
    if batch.head is None or batch.relation is None:
        return merged.changed(role=batch.role and batch.role.take(last)), last
    top = _highest_parts(batch.head, first)
    head = batch.head.take(top)
    relation = extended(batch.relation, ("det",)).take(top)
    relation.ids[labelled(relation, "clf") & (tag.take(last) == TAG["DET"])] = 0
    return merged.changed(
        head=np.where(head == ROOT, ROOT, begins.cumsum().take(head) - 1),
        relation=relation,
        role=batch.role and batch.role.take(top),
    ), last


def _highest_parts(head: Ints, first: Ints) -> Ints:
    """The part of each new word that is nearest the root, or the last of several.

    That is the suffix in any sound tree. In any tree at all, its head lies in a word whose
    highest part is higher still, so joining makes no cycle and no second root.
    """
    size = len(head)
    return np.maximum.reduceat(np.arange(size) - depths(head) * size, first) % size
