"""Which of a text's recurring strings are people, by what the model says and how they are used.

The names that the model does find show what stands beside a name in this text: 道 and 笑 in one
book, 曰 in another. A string with such neighbours is a person, though the model never says so.
"""

from collections.abc import Iterator

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, ranges
from maxent_tag.corpus.text import Text, code_points
from maxent_tag.features.lexicon import RANKS, Lexicon
from maxent_tag.study.discovery.readings import COMMON_WORDS, Readings
from maxent_tag.study.discovery.recurrences import Recurrences
from maxent_tag.study.word_classes import universal

# The model's own names are the examples, and 他 and 她, which stand where names do in any story.
_EXAMPLE, _PRONOUNS, _PRONOUN_WEIGHT = 0.3, "他她", 0.25
_SMOOTHING = 50
# What is counted, or is several, is a kind of person: 一个丫头, 众人都.
_COUNTING, _SEVERAL = "个位些众那这", "们都皆俱"
# The word list's tags for times, places in a sentence, amounts and function words.
_NEVER_NAMES = ("t", "f", "s", "m", "mq", "r", "c", "p", "d")
_RARE = RANKS.index("5+")
# A character belongs to a name only if it comes beside it this much more often than beside others.
_BOUND = 10
# So many of all names are followed by 道 or 曰, which then ends no name unless its usage says so.
_CONSTANT_NEIGHBOUR = 0.05
# A story speaks of a person at least this often for each character. News and law seldom do.
_STORY = 1 / 250
# The more of a text a string is, the likelier that it is a name: a bit for each part in this many.
_LEADING_PART = 300
_OFTEN, _TIGHT_PMI = 25, 6.5
_PET_SUFFIXES = "儿兒"


def usage(codes: Ints, found: Recurrences, examples: Bools, uses: Bools) -> Floats:
    """(2, strings) the mean of log₂ p(neighbour | person) / p(neighbour | other), on each side.

    uses: those that count. A string has the weight √count, so that no one name sets the pattern.
    """
    string, start = found.string[uses], found.place[uses]
    count = np.bincount(string, minlength=len(examples)).clip(1)
    weight, size = 1 / np.sqrt(count[string]), int(codes.max()) + 1
    (pronouns,) = np.isin(codes, code_points(_PRONOUNS)).nonzero()
    pronouns = pronouns[(codes[pronouns + 1] != ord("们")) & (codes[pronouns - 1] != ord("其"))]
    as_pronouns = max(_PRONOUN_WEIGHT * weight[examples[string]].sum(), len(pronouns) ** 0.5)
    anywhere = np.bincount(codes, minlength=size) / len(codes)
    sides = []
    for beside, step in ((start - 1, -1), (start + found.length[string], 1)):
        neighbour = codes[beside]
        other = np.bincount(neighbour, weight * ~examples[string], size) + _SMOOTHING * anywhere
        other /= other.sum()
        person = np.bincount(neighbour, weight * examples[string], size) + _SMOOTHING * other
        by_pronouns = np.bincount(codes[pronouns + step], minlength=size)
        person += by_pronouns * (as_pronouns / max(len(pronouns), 1))
        bits = np.log2(person[neighbour] / person.sum() / other[neighbour])
        sides.append(np.bincount(string, bits, len(examples)) / count)
    return np.array(sides)


def people(
    folded: Text, found: Recurrences, read: Readings, entry: Ints, lexicon: Lexicon
) -> tuple[Bools, dict[int, slice]]:
    """(strings,) the people; and the name inside each string that the model wrongly calls one.

    entry: that of each string in the lexicon.
    """
    codes, strings = folded.codes, folded.slices(found.start, found.start + found.length)
    is_named = (read.person >= _EXAMPLE) & (read.person * read.seen > 1.5)
    ends_loose = read.after[codes[found.start + found.length - 1]] >= _CONSTANT_NEIGHBOUR
    examples = is_named & ~ends_loose
    examples[list(_loose_ends(strings, examples, found, read))] = False
    uses = ~_inside_longer(len(codes), found, examples)
    left, right = usage(codes, found, examples, uses)
    # Both sides must agree, since 次日 and 于是 open a sentence just as a name does.
    bits = np.minimum(left + right, 2 * np.minimum(left, right) + 0.8).clip(max=2.5)
    is_word = np.maximum(read.whole, read.named) + read.broken * (found.length == 2) >= 0.1
    # 孙小姐 and 章北海 may never be read as one word, but few phrases hold together so well.
    is_phrase = universal(read.tag).among("NOUN", "PROPN") & (found.count >= _OFTEN)
    is_titled = is_phrase & (read.titled >= 0.5)
    is_word |= is_titled | (is_phrase & (found.pmi >= _TIGHT_PMI) & (found.length <= 4))
    doubt = _doubt(codes, found, read, entry, lexicon, examples, uses) - 0.5 * is_titled
    chosen = (bits > doubt) & is_word & ((entry > COMMON_WORDS) | (read.person > 0.5))
    chosen &= ~ends_loose | (right > 0)
    chosen |= examples & (read.person > 0.9)
    loose = _loose_ends(strings, chosen, found, read)
    chosen[list(loose)] = False
    loose |= dict.fromkeys(np.flatnonzero(ends_loose & ~chosen & (right < 0)).tolist(), slice(-1))
    return chosen, {string: name for string, name in loose.items() if is_named[string]}


def _doubt(
    codes: Ints,
    found: Recurrences,
    read: Readings,
    entry: Ints,
    lexicon: Lexicon,
    examples: Bools,
    uses: Bools,
) -> Floats:
    """(strings,) how many bits of usage it takes to believe that each is a person."""
    count = np.bincount(found.string, uses, len(entry)).clip(1)
    end = found.place + found.length[found.string]
    counting, several = (np.isin(codes, code_points(some)) for some in (_COUNTING, _SEVERAL))
    is_kind = counting[found.place - 1] | counting[found.place] | several[end] | several[end - 1]
    listed_tag = np.array(lexicon.listed_tags)[lexicon.tag[entry]]
    familiar = (lexicon.rank[entry].astype(int) - _RARE).clip(0) * (listed_tag != "nr")
    persons = count[examples].sum() + np.isin(codes, code_points(_PRONOUNS)).sum()
    return (
        0.7
        + 1.5 / np.sqrt(count)
        + 7 / count
        + 0.3 * familiar
        + 1.0 * (np.isin(listed_tag, _NEVER_NAMES) & (familiar > 0))
        + 4.0 * (np.bincount(found.string, is_kind, len(entry)) / found.count - 0.1).clip(0)
        + 0.7 * (read.named - read.person)
        + 2.5 * np.log2(_STORY * len(codes) / (persons + 1)).clip(0, 1)
        - 3.0 * read.person * read.seen / (read.seen + 1)
        - (_LEADING_PART * count * (count >= _OFTEN) / len(codes)).clip(max=0.75)
    )


def _inside_longer(size: int, found: Recurrences, names: Bools) -> Bools:
    """(uses,) those that are a part of one of these names, as 黛玉 is of 林黛玉."""
    reach = np.zeros(size, np.int8)
    for length in np.unique(found.length[names]).tolist():
        start = found.place[(names & (found.length == length))[found.string]]
        reach[ranges(start, np.full(len(start), length))] = length
    length = found.length[found.string]
    return (reach[found.place] > length) & (reach[found.place + length - 1] > length)


def _loose_ends(
    strings: list[str], names: Bools, found: Recurrences, read: Readings
) -> dict[int, slice]:
    """The names that are another and its neighbour, as 贾母道 and 向宝玉 are but 林黛玉 is not."""
    number = {strings[name]: name for name in np.flatnonzero(names).tolist()}
    loose: dict[int, slice] = {}
    for string, name in number.items():
        is_word = max(read.whole[name], read.named[name]) >= _EXAMPLE
        for low, high in _parts(string):
            if (part := number.get(string[low:high])) is None or part in loose:
                continue
            beside = [read.before[ord(string[low - 1])]] if low else []
            beside += [read.after[ord(string[high])]] if high < len(string) else []
            is_free = found.count[name] < _BOUND * max(beside) * found.count[part]
            is_usual_form = 2 * found.count[name] > found.count[part]
            if is_free or not (is_word or is_usual_form) or string[high:] in number:
                loose[name] = slice(low, high)
    return loose


def _parts(string: str) -> Iterator[tuple[int, int]]:
    size = len(string)
    return ((low, low + n) for n in range(2, size) for low in range(size - n + 1))


def short_forms(counts: dict[str, int]) -> dict[str, str]:
    """For 林黛玉 and 凤姐儿, the name that the text mostly calls them by: 黛玉 and 凤姐.

    counts: how often each person's name occurs, in longer ones too. Where two surnames go with
    one name, as in 贾宝玉 and 甄宝玉, there are two people, and neither is shortened.
    """
    fuller: dict[str, list[str]] = {}
    for name in counts:
        fuller.setdefault(name[1:], []).append(name)
    pairs = [(names[0], short) for short, names in fuller.items() if len(names) == 1]
    pairs += [(name, name[:-1]) for name in counts if name[-1] in _PET_SUFFIXES]
    return {name: short for name, short in pairs if counts.get(short, 0) >= 2 * counts[name]}
