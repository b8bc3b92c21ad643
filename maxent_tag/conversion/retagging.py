"""Parts of speech as a textbook has them, from forms and the model's tags but never the tree."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.names import continues_name
from maxent_tag.grammar.lists import read_lists, school_lists, simplified
from maxent_tag.grammar.masks import Rules, Words, apply, label_masks, labelled, some
from maxent_tag.grammar.tagset import TAG, TAGS

_UNREFINED = {
    "PART:SFN": "NOUN",
    "PART:SFV": "VERB",
    "PART:SFA": "ADJ",
    "PART:PFA": "ADJ",
    "NOUN:NNB": "CLF",
    "AUX:VC": "VERB",
    "AUX:BB": "ADP",
}


@cache
def _tag_table() -> Ints:
    """(list entries, TAGS): the school tag of a word with each of the model's tags."""
    lists = school_lists()
    table = np.tile([TAG[_UNREFINED.get(tag, tag)] for tag in TAGS], (len(lists), 1))
    every_tag = Labels(TAGS, np.arange(len(TAGS)))
    for name in read_lists("retagging"):
        new, _, old = name.partition("<")
        columns = labelled(every_tag, old.replace(",", " ") or " ".join(TAGS))
        table[np.ix_(lists.members(name), columns)] = TAG[new]
    return table


@lru_cache(maxsize=8)
def _label_table(labels: tuple[str, ...]) -> Ints:
    """The same by a model's labels. One that is no tag gets a number that no shown tag has."""
    columns = Labels(labels, np.arange(len(labels))).ids_in(TAGS)
    return np.where(columns < 0, len(TAGS), _tag_table()[:, columns]).astype(np.int8, order="C")


def tags_by_form(words: Batch, labels: tuple[str, ...], shown: Labels) -> Bools:
    """(words, labels): which of the model's labels give a word its shown tag, context aside."""
    rows = _label_table(labels).take(school_lists().entries(simplified(words).word_hashes), axis=0)
    return rows == shown.ids_in(TAGS)[:, None]


def textbook_tags(words: Words, fixed: Bools) -> Labels:
    """The school tag of each word. Fixed words, and tags outside UPOS, stay as they are."""
    old = words.pos
    changes = ~fixed & (old.ids < len(TAGS))
    by_form = _tag_table().take(words.entries * len(TAGS) + old.ids, mode="clip")
    tags = Labels(old.names, np.where(changes, by_form, old.ids))
    tagged = label_masks(tags)
    groups = _verbs_and_prepositions, _nominals, _function_words, _adverbs, _proper_nouns
    rules = [rule for group in groups for rule in group(words, tagged)]
    in_context = apply(rules, tags.ids)
    return Labels(old.names, np.where(changes, in_context, old.ids), old.confidence)


def _verbs_and_prepositions(words: Words, tagged: Callable[[str], Bools]) -> Rules:
    """在 is a verb in 他在家, and a preposition in 他在家看书 and 他住在北京."""
    listed, follows, precedes = words.listed, words.follows, words.precedes
    verb, nominal = tagged("VERB"), tagged("NOUN PROPN PRON")
    pause, modifies = listed("pause"), precedes(listed("attributive_de"))
    after_verb = listed("after_verb") & follows(verb & ~listed("linking causative coverb"))
    predicate = (verb & ~after_verb) | (tagged("ADJ") & ~precedes(nominal) & ~modifies)
    # The verb in 在我买的桌子上 describes a noun. That in 在家做的菜 goes with 在.
    predicate &= ~modifies | follows(tagged("NOUN PROPN") | listed("localiser"))

    boundary = pause | ~words.continues
    introduces = listed("coverb") & ~precedes(listed("aspect") | predicate | pause)
    stops = np.append(predicate | boundary, True).nonzero()[0]
    upcoming = stops.take(stops.searchsorted(introduces.nonzero()[0], "right"))
    introduces[introduces] = np.append(predicate & ~boundary, False).take(upcoming)
    verbs = np.add.reduceat(predicate, words.batch.first, dtype=np.int32).repeat(
        words.batch.lengths
    )
    locative = listed("locative") & ~precedes(listed("pause final_particle"))
    sets_scene = locative & ~words.continues & (verbs > 1)  # 在北京，冬天很冷
    only_verb = locative & (verbs == 0) & follows(nominal | tagged("ADV"))
    verb_phrase = tagged("VERB AUX ADP") & ~modifies
    verb_phrase |= tagged("ADV") & precedes(verb_phrase)
    return [
        (only_verb, TAG["VERB"]),
        (verb & (introduces | after_verb | sets_scene), TAG["ADP"]),
        (listed("not_have") & precedes(verb_phrase), TAG["ADV"]),
    ]


def _nominals(words: Words, tagged: Callable[[str], Bools]) -> Rules:
    """A word that counts is a measure word, and 这 or 那 is a pronoun only with no noun."""
    listed, follows, precedes = words.listed, words.follows, words.precedes
    measure, clf = listed("measure"), tagged("CLF")
    numbered = follows(tagged("NUM"))
    counted = (numbered | follows(listed("demonstrative"))) & tagged("NOUN")
    counted |= numbered & precedes(tagged("NOUN PROPN ADJ X"))
    last_adjective = tagged("ADJ") & precedes(listed("pause final_particle"))
    no_noun = listed("pause be final_particle") | tagged("AUX") | last_adjective
    no_noun |= tagged("ADV") & precedes(no_noun)
    pronoun = listed("pronoun_alone")
    return [
        (measure & counted, TAG["CLF"]),
        (clf & listed("duration") & follows(clf & measure), TAG["NOUN"]),  # 两 个 小时
        (pronoun, TAG["DET"]),
        (pronoun & precedes(no_noun), TAG["PRON"]),
    ]


def _adverbs(words: Words, tagged: Callable[[str], Bools]) -> Rules:
    """依法 and the 有些 of 有些生气 are adverbs, though the treebank has them as verbs."""
    if words.batch.name is None:  # as in every model of format 1, which keeps its tags
        return []
    somewhat = words.listed("somewhat") & ~words.precedes(tagged("NOUN"))
    return [(tagged("VERB") & (words.listed("verbal_adverb") | somewhat), TAG["ADV"])]


def _proper_nouns(words: Words, tagged: Callable[[str], Bools]) -> Rules:
    """A word that is a whole name, or part of a person's, is a proper noun."""
    names = words.batch.name
    if names is None or not some(opens := labelled(names, "B-PER B-LOC B-ORG")):
        return []
    whole = opens & ~words.precedes(continues_name(names))
    part = labelled(names, "B-PER I-PER") & ~words.listed("title")
    return [
        (words.tagged("PART:SFN") & tagged("ADV") & words.follows(whole), TAG["NOUN"]),  # 黄河/边
        ((whole | part) & ~tagged("PUNCT SYM"), TAG["PROPN"]),
    ]


def _function_words(words: Words, tagged: Callable[[str], Bools]) -> Rules:
    """Neighbours settle small words: 得 and 地 as particles, 并 in 并不 as an adverb."""
    listed, follows, precedes = words.listed, words.follows, words.precedes
    after_predicate = follows(tagged("VERB ADJ") & ~listed("linking"))
    adverbial = follows(tagged("ADJ ADV")) & precedes(tagged("VERB ADP"))
    opens_clause = follows(listed("pause")) | ~words.continues
    latin = words.batch.text.codes.take(words.batch.start) <= ord("z")
    return [
        (latin & tagged("ADP AUX CCONJ DET PART PRON SCONJ") & ~words.single, TAG["X"]),
        (listed("complement_de") & after_predicate & ~precedes(listed("aspect")), TAG["PART"]),
        (listed("adverbial_de") & adverbial, TAG["PART"]),
        (listed("emphatic") & precedes(listed("negation be")), TAG["ADV"]),
        (listed("slightly") & precedes(tagged("NOUN")), TAG["VERB"]),  # 有点 钱
        (listed("together") & precedes(tagged("VERB ADP")), TAG["ADV"]),
        (listed("still") & precedes(tagged("AUX ADV")), TAG["ADV"]),
        (listed("concessive") & opens_clause & ~precedes(tagged("VERB")), TAG["CCONJ"]),
    ]
