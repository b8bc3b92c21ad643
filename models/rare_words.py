"""Stretches of the corpus with words of kinds that it has too few of, for the cutter."""

import random
import re
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from renaming import familiar_around

from maxent_tag.corpus.files import read_lines
from maxent_tag.corpus.sentence import Sentence

_USES_OF_A_MIXED_WORD, _TIMES, _DECIMALS = 12, 2500, 600
# An entry of CC-CEDICT in both scripts, such as T恤.
_MIXED = re.compile(r"\S+ ((?=\S*[A-Z])(?=\S*[㐀-鿿])\w{2,5}) \[")
_DIGITS = "零一二三四五六七八九"
_TIME = re.compile(rf"[\d{_DIGITS}两十]+[点时](半|钟|[\d{_DIGITS}十]+分)")
_DEGREES = ("很", "非常", "特别", "比较", "相当", "尤其", "最", "挺")
_DECIMAL = re.compile(r"\d+\.\d+")


def mixed_words(cedict: Path) -> dict[str, None]:
    return dict.fromkeys(entry[1] for entry in map(_MIXED.match, read_lines(cedict)) if entry)


def joined(sentence: Sentence, mixed: Collection[str]) -> Sentence:
    """Its words, tags and names. The teacher often cuts a mixed word where the script changes."""
    sentence = replace(sentence, xpos=None, heads=None, relations=None, roles=None)
    for place in range(len(sentence.words) - 2, -1, -1):
        word = sentence.words[place] + sentence.words[place + 1]
        if word in mixed and not sentence.spaces[place]:
            columns = {name: getattr(sentence, name) for name in ("words", "spaces", "pos")}
            kept = {name: own[:place] + own[place + 1 :] for name, own in columns.items() if own}
            kept["words"][place] = word
            names = sentence.names and sentence.names[: place + 1] + sentence.names[place + 2 :]
            sentence = replace(sentence, **kept, names=names)
    return sentence


def with_rare_words(corpus: Sequence[Sentence], mixed: Collection[str]) -> Iterator[Sentence]:
    """Mixed words and their false likenesses in place of nouns, and new times and decimals."""
    counts, chance = Counter(word for one in corpus for word in one.words), random.Random(0)
    tagged = [one for one in corpus if one.pos]

    def in_place(
        fits: Callable[[str, str], object], phrases: list[list[str]]
    ) -> Iterator[Sentence]:
        places = [
            (one, place)
            for one in tagged
            for place, pair in enumerate(zip(one.words, one.pos, strict=True))
            if fits(*pair)
        ]
        for phrase in phrases if places else ():
            before, after = familiar_around(*chance.choice(places), counts)
            words = [*before, *phrase, *after]
            yield Sentence(words, [""] * len(words))

    nouns = [[word] for word in mixed] * _USES_OF_A_MIXED_WORD
    yield from in_place(lambda _, tag: tag == "NOUN", nouns + _likenesses(mixed, counts, chance))
    times = [[_time(chance)] for _ in range(_TIMES)]
    yield from in_place(lambda word, tag: tag == "NOUN" and _TIME.fullmatch(word), times)
    # 这一点十分重要 has no time in it.
    for one in corpus:
        for place, (before, word) in enumerate(pairwise(one.words), 1):
            if before.endswith("点") and word in _DEGREES:
                left, right = familiar_around(one, place, counts)
                yield Sentence([*left, "十分", *right], [""] * (len(left) + 1 + len(right)))
    decimals = [[_decimal(chance)] for _ in range(_DECIMALS)]
    yield from in_place(lambda word, tag: tag == "NUM" and _DECIMAL.fullmatch(word), decimals)


def _likenesses(
    mixed: Collection[str], counts: Counter[str], chance: random.Random
) -> list[list[str]]:
    """Two words that only look as if they held a mixed one, as DNA/片段 does A片."""
    common = defaultdict(list)
    for word in (word for word, count in counts.items() if count > 20):
        common[word[0]].append(word)
    return [
        ["".join(chance.choices(string.ascii_uppercase, k=chance.randint(1, 3))) + found[1], word]
        for found in filter(None, map(re.compile("([A-Z]+)([㐀-鿿])").match, mixed))
        for word in chance.choices(common[found[2]] or [found[2]], k=_USES_OF_A_MIXED_WORD // 2)
    ]


def _in_chinese(number: int) -> str:
    tens, ones = divmod(number, 10)
    if not tens:
        return _DIGITS[ones]
    return _DIGITS[tens] * (tens > 1) + "十" + _DIGITS[ones] * (ones > 0)


def _time(chance: random.Random) -> str:
    spelt = chance.choice([str, _in_chinese, _in_chinese])
    hour = spelt(chance.randint(1, chance.choice([12, 12, 23])))
    hour, minute = (
        "两" if hour == "二" else hour,
        chance.choice([*range(1, 60), *range(5, 60, 5)] * 2),
    )
    minutes = spelt(0) * (minute < 10) + spelt(minute)
    endings = [f"点{minutes}分"] * 4 + [f"时{minutes}分", f"点{minutes}", "点半", "点钟", "点一刻"]
    return (hour + chance.choice(endings)).replace("一点十分", "一点十五分")


def _decimal(chance: random.Random) -> str:
    whole = _in_chinese(chance.randint(0, chance.choice([9, 99])))
    places = "".join(chance.choices(_DIGITS[1:], k=chance.randint(1, 2)))
    return chance.choice(["", "", "百分之"]) + f"{whole}点{places}"
