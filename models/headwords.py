"""The bundled model's two word lists, from jieba's dictionary, THUOCL and CC-CEDICT.

The lexicon gives frequencies and tags to features. The headwords are what the school scheme keeps
whole. jieba's entries cannot serve for that, since many are phrases.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from maxent_tag.corpus.files import read_lines
from maxent_tag.corpus.sentence import Sentence

_CEDICT = re.compile(r"\S+ ([㐀-鿿]{2,10}) \[(.*?)\] /(.*)/")
_GLOSSES = {
    "ORG": r"\b(company|corporation|university|college|institute|academy|bank|agency|ministry"
    r"|party|organi[sz]ation|association|committee|council|commission|airlines?|brand|group"
    r"|newspaper|manufacturer|conglomerate|club|team|bureau|administration)\b",
    "LOC": r"\b(city|county|district|province|town|township|capital|river|mountains?|islands?"
    r"|prefecture|lake|state|country|region|banner|sea|strait|peninsula|village|bay|gulf)\b",
}
_LIFE = r"\(name\)|surname|\((c\. )?\d{2,4}( BC)?\s*[-–]|\b(emperor|poet|writer|politician|actor)\b"
# Peoples, languages and money are common nouns, though the pinyin has a capital.
_COMMON_ENDINGS = tuple("人语文话币元镑")
_FIELD_TAGS = {"chengyu": "i", "diming": "ns", "lishimingren": "nr"}
_UNIVERSAL = {"v": "VERB", "a": "ADJ", "b": "ADJ", "z": "ADJ", "d": "ADV"}
_CONTENT_TAGS = ("NOUN", "VERB", "ADJ", "ADV")
_MOST_PARTS = 6
# An entry whose parts are one phrase in a smaller share of their uses is left in parts: 才/能.
_COHESION = 0.6


def lexicon_lines(folder: Path) -> Iterator[str]:
    """jieba's entries, and the terms of THUOCL that it lacks, tagged with their fields."""
    known = set()
    for line in read_lines(folder / "jieba-dict.txt.gz"):
        known.add(line.partition(" ")[0])
        yield line
    for word, frequency, field in _thuocl(folder):
        if word not in known and word.isalpha() and len(word) <= 8 and int(frequency) > 2:
            known.add(word)
            # Its counts are of web pages, and far above jieba's.
            yield f"{word} {1 + int(frequency) // 1000} {_FIELD_TAGS.get(field, field.lower())}"


def _thuocl(folder: Path) -> Iterator[list[str]]:
    rows = (line.split("\t") for line in read_lines(folder / "thuocl.tsv.gz"))
    return (row for row in rows if len(row) == 3 and row[1].isdigit())


def headword_lines(folder: Path, corpus: Iterable[Sentence]) -> Iterator[str]:
    """Each entry with PER, LOC, ORG, PROPN, IDIOM, a part of speech, or PHRASE for loose ones."""
    listed = {}
    for line in read_lines(folder / "jieba-dict.txt.gz"):
        word, _, tag = line.split(" ")
        listed[word] = tag
    terms = {word: field for word, _, field in _thuocl(folder)}
    kinds = {word: "IDIOM" for word, _, field in _thuocl(folder) if field == "chengyu"}
    common = set()
    for entry in filter(None, map(_CEDICT.fullmatch, read_lines(folder / "cc-cedict.txt.gz"))):
        word, pinyin, gloss = entry.groups()
        if not pinyin[0].isupper():
            common.add(word)
            kinds[word] = kinds.get(word) if kinds.get(word) == "IDIOM" else _common(word, gloss)
            if kinds[word] != "IDIOM" and listed.get(word) == "i" and len(word) > 3:
                kinds[word] = "IDIOM"
        elif word not in common:
            kinds.setdefault(word, _proper(word, gloss, listed.get(word, "")))
    whole, in_parts = _uses(kinds.keys(), corpus)
    for word, kind in kinds.items():
        tag, seen = listed.get(word, " "), in_parts.get(word, Counter())
        loose = seen[None] > (1 - _COHESION) * seen.total()
        if kind in _CONTENT_TAGS and word in common:
            kind = _usual(whole.get(word, Counter())) or _part_of_speech(word, kind, tag, seen)
            # CC-CEDICT translates phrases too. A long word that no other list has is mostly one.
            derived = word[:-1] in common and listed.get(word[-1], " ")[0] in "nqz"  # 充电桩
            attested = tag != " " or word in terms or derived
            loose |= len(word) > 2 and (tag[0] in "mq" or not attested)
            kind = "PHRASE" if loose else kind
        elif kind == "IDIOM" and tag in ("c", "d"):  # 无论如何
            kind = "ADV"
        elif len(word) == 2 and loose:
            kind = "PHRASE"
        yield f"{word} 1 {kind}"


def _part_of_speech(word: str, by_gloss: str, listed_tag: str, top_parts: Counter) -> str:
    """For an entry that the corpus seldom has whole. jieba calls many things nouns."""
    if listed_tag[0] in "adz" or (len(word) < 4 and listed_tag[0] in "bv"):
        return _UNIVERSAL[listed_tag[0]]
    return _usual(top_parts) or ("NOUN" if by_gloss == "ADV" and listed_tag[0] == "n" else by_gloss)


def _usual(tags: Counter) -> str | None:
    """The tag of most of a word's uses, if it has a few and that is a content word's."""
    return next((tag for tag in _CONTENT_TAGS if tags[tag] > max(1, tags.total() / 2)), None)


def _common(word: str, gloss: str) -> str:
    if len(word) > 3 and re.search(r"idiom|proverb", gloss):
        return "IDIOM"
    if gloss.startswith("to "):
        return "VERB"
    return "ADV" if re.match(r"\w+ly\b", gloss) else "NOUN"


def _proper(word: str, gloss: str, listed_tag: str) -> str:
    opening = gloss.partition("/")[0]
    if re.search(_LIFE, opening):
        return "PER"
    if listed_tag == "t" or (word.endswith(_COMMON_ENDINGS) and listed_tag not in ("ns", "nrt")):
        return "NOUN"
    found = [(m.start(), k) for k, p in _GLOSSES.items() if (m := re.search(p, opening, re.I))]
    return min(found)[1] if found else {"ns": "LOC", "nt": "ORG"}.get(listed_tag, "PROPN")


def _uses(
    words: Iterable[str], corpus: Iterable[Sentence]
) -> tuple[dict[str, Counter], dict[str, Counter]]:
    """Each entry's tags where it is one word, and its top part's where the corpus cuts it up.

    The tag is None if several parts are top, and so they are no phrase.
    """
    entries = set(words)
    openings = {word[:size] for word in entries for size in range(1, len(word))}
    uses: dict[str, Counter] = defaultdict(Counter)
    whole: dict[str, Counter] = defaultdict(Counter)
    for sentence in corpus:
        for first, text in enumerate(sentence.words):
            if text in entries:
                whole[text][sentence.pos[first]] += 1
            for last in range(first + 1, min(first + _MOST_PARTS, len(sentence.words))):
                if text not in openings:
                    break
                text += sentence.words[last]
                if text in entries:
                    span = range(first, last + 1)
                    tops = [part for part in span if sentence.heads[part] - 1 not in span]
                    uses[text][sentence.pos[tops[0]] if len(tops) == 1 else None] += 1
    return whole, uses
