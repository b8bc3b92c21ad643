"""Training sentences with invented names in place of their own.

A corpus repeats its names, so a model can learn them by heart. A name seen only once can be found
only by its shape and its neighbours, and those are what carry over to new text.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product, takewhile
from typing import NamedTuple

from constructions import read_patterns
from tree_notation import Patterns, Phrase, Word, as_sentence, top

from maxent_tag.corpus.sentence import Sentence

_LONGEST = 18  # words outside the names
# Rarer words stay out: a copy in another fold would make them look known in training.
_FAMILIAR = 5
_FRAME_SHARE = 0.4
_MOST_COPIES = 3
_PEOPLE = (*["PER"] * 7, "familiar")
# Children are often called by their place among the others.
_BIRTH_ORDER = "二三四五六八九", "宝喜福妹娃顺贵郎根生丫毛"
_AROUND = 4  # words
_PLACE_SUFFIXES = set("省市县区镇乡村山河湖")


class _Name(NamedTuple):
    kind: str
    start: int
    end: int


def renamed(corpus: Sequence[Sentence], count: int = 24000, seed: int = 0) -> list[Sentence]:
    """`count` sentences: short ones of the corpus with new names, and plain frames for the rest.

    Sentences that lack names or a tree are passed over. The corpus also lends the characters
    that the new names are made of.
    """
    patterns = read_patterns(seed)
    named = [one for one in corpus if one.names and one.heads and set(one.names) != {"O"}]
    for name, words in _name_parts(named).items():
        patterns.add_words(name, words)
    counts = Counter(word for sentence in corpus for word in sentence.words)
    sources = list({one.text(): one for one in named if _is_plain(one, counts)}.values())
    patterns.random.shuffle(sources)
    usable = (one for one in sources if any(_replaceable(_words(one))))
    wanted = min(round(count * (1 - _FRAME_SHARE)), _MOST_COPIES * len(sources))
    made = [_rename(sentence, patterns) for sentence in islice(cycle(usable), wanted)]
    made += islice(patterns.sentences("beside_name"), (count - len(made)) // 2)
    made += islice(patterns.sentences("frame"), count - len(made))
    patterns.random.shuffle(made)
    return made


def with_new_people(corpus: Sequence[Sentence], count: int, seed: int = 0) -> list[Sentence]:
    """Stretches of a corpus in the school scheme, each around a person who has a new name.

    They have only words and names, which is all that the cutter needs.
    """
    patterns = read_patterns(seed)
    counts = Counter(word for sentence in corpus for word in sentence.words)
    people, frames = set(), {}
    for sentence in (one for one in corpus if one.names):
        for kind, start, end in _names(sentence.names):
            if kind == "PER" and end == start + 1 and len(sentence.words[start]) > 1:
                people.add(sentence.words[start])
                frames[familiar_around(sentence, start, counts)] = None
    surnames = Counter(name[0] for name in people if len(name) == 3)
    for name in sorted(people):
        if len(name) == 3 and _is_chinese(name) and surnames[name[0]] >= _FAMILIAR:
            for part, character in zip(("surname", "given_first", "given_last"), name, strict=True):
                patterns.add_words(part, character)
    patterns.add_words("given_numeral", map("".join, product(*_BIRTH_ORDER)))
    made = []
    for before, after in patterns.random.choices(list(frames), k=count * bool(frames)):
        name = "".join(word.text for word in patterns.phrase(patterns.random.choice(_PEOPLE)))
        words, labels = (
            [*before, name, *after],
            ["O"] * len(before) + ["B-PER"] + ["O"] * len(after),
        )
        made.append(Sentence(words, [""] * len(words), names=labels))
    return made


def familiar_around(
    sentence: Sentence, place: int, counts: Counter[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The few words before and after one, as far as they are common and written together."""

    def fits(word: int) -> bool:
        return counts[sentence.words[word]] >= _FAMILIAR and not sentence.spaces[word]

    before = [*takewhile(fits, range(place - 1, max(place - _AROUND, 0) - 1, -1))][::-1]
    after = takewhile(fits, range(place + 1, min(place + _AROUND + 1, len(sentence.words))))
    return tuple(sentence.words[k] for k in before), tuple(sentence.words[k] for k in after)


def _is_plain(sentence: Sentence, counts: Counter[str]) -> bool:
    labelled = zip(sentence.words, sentence.names, strict=True)
    others = [word for word, label in labelled if label == "O"]
    return 2 < len(others) <= _LONGEST and all(counts[word] >= _FAMILIAR for word in others)


def _names(labels: Sequence[str]) -> Iterator[_Name]:
    for start, label in enumerate(labels):
        if label.startswith("B-"):
            end = start + 1
            while end < len(labels) and labels[end] == "I-" + label[2:]:
                end += 1
            yield _Name(label[2:], start, end)


def _name_parts(corpus: Sequence[Sentence]) -> dict[str, list[str]]:
    """More for the lists of name_shapes.txt. A name counts once, however famous it is."""
    names = {
        (kind, *sentence.words[start:end])
        for sentence in corpus
        for kind, start, end in _names(sentence.names)
        if sentence.pos[start] == "PROPN"
    }
    parts = defaultdict(list)
    for kind, *words in sorted(names):
        if not all(word == "·" or _is_chinese(word) for word in words):
            continue
        lengths = [len(word) for word in words]
        if kind == "PER" and lengths == [1, 2]:
            parts["surname"].append(words[0])
            parts["given_first"].append(words[1][0])
            parts["given_last"].append(words[1][1])
        elif kind == "PER" and lengths == [1, 1]:
            parts["given_last"].append(words[1])
        elif kind == "PER" and "·" in words:
            for word in words:
                if 2 < len(word) <= 5:
                    parts["foreign_start"].append(word[: len(word) // 2])
                    parts["foreign_end"].append(word[len(word) // 2 :])
        elif kind == "LOC" and lengths == [2, 1] and words[1] in _PLACE_SUFFIXES:
            parts["place_first"].append(words[0][0])
            parts["place_last"].append(words[0][1])
    return parts


def _is_chinese(word: str) -> bool:
    return all("\u4e00" <= character <= "\u9fff" for character in word)


def _words(sentence: Sentence) -> Phrase:
    columns = sentence.words, sentence.pos, sentence.xpos, sentence.relations, sentence.spaces
    words = [Word(*row) for row in zip(*columns, sentence.names, strict=True)]
    for word, head in zip(words, sentence.heads, strict=True):
        word.head = words[head - 1] if head else None
    return words


def _replaceable(words: Phrase) -> Iterator[_Name]:
    """The names that are one subtree, and where any other name of the type would be right."""
    for name in _names([word.name for word in words]):
        own, following = words[name.start : name.end], words[name.end : name.end + 1]
        tops = [word for word in own if word.head not in own]
        is_short_form = len(own) == 1 and len(own[0].text) == 1  # 王 in 王先生, 沪
        is_stem = any(word.xpos.startswith("SF") for word in following)  # 中国 人
        if len(tops) > 1 or is_short_form or is_stem or tops[0].relation == "flat:name":
            continue
        # A new place before a noun could make a longer name: 美国 政府, but 青河县政府.
        before_noun = any(word.pos in ("NOUN", "PROPN") for word in following)
        if name.kind in ("PER", "ORG") or (name.kind == "LOC" and not before_noun):
            yield name


def _rename(sentence: Sentence, patterns: Patterns) -> Sentence:
    words = _words(sentence)
    for kind, start, end in reversed([*_replaceable(words)]):
        old, new = words[start:end], patterns.phrase(kind)
        old_top, new_top = next(word for word in old if word.head not in old), top(new)
        new_top.head, new_top.relation = old_top.head, old_top.relation
        new[-1].space = old[-1].space
        words[start:end] = new
        for word in words:
            if word.head in old:
                word.head = new_top
    return as_sentence(words)
