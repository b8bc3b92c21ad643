"""The spaces that a text had, guessed for corpora that keep only its words."""

import re
from collections.abc import Sequence
from enum import IntFlag, auto
from functools import cache
from itertools import chain
from typing import Any

import numpy as np

from maxent_tag.arrays import Bools, Ints, run_starts
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence

# Chinese characters and kana, for patterns that must do without the slow import of `regex`.
HAN = "[\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af]"
_TOUCHING = HAN * 2

_UNSPACED = r"[\p{Han}\p{Hira}\p{Kana}\p{Bopo}\p{Thai}\p{Laoo}\p{Khmr}\p{Mymr}\p{Tibt}ー]"
_SPACED = rf"(?!{_UNSPACED})[\p{{L}}\p{{M}}\p{{Nd}}]"

# Technical Chinese holds many Latin words, but English holds next to no Chinese ones.
_UNSPACED_SHARE = 0.1

_IDEOGRAPH = "[㐀-鿿]"


class _Kind(IntFlag):
    UNSPACED_SCRIPT = auto()
    STARTS_SPACED = auto()
    ENDS_SPACED = auto()
    LEANS_LEFT = auto()
    LEANS_RIGHT = auto()
    STRAIGHT_QUOTE = auto()


@cache
def _patterns() -> list[tuple[int, Any]]:
    """What a word of each kind begins with."""
    import regex  # Slow to import, and the writers beside our callers do without it.

    patterns = {
        _Kind.UNSPACED_SCRIPT: f".*?{_UNSPACED}",
        _Kind.STARTS_SPACED: _SPACED,
        _Kind.ENDS_SPACED: f".*{_SPACED}$",
        _Kind.LEANS_LEFT: r"(?i)([.,;:?!%…”’»\p{Pe}]+|''|n['’]t|['’](s|m|d|re|ve|ll))$",
        _Kind.LEANS_RIGHT: r"([“‘«¿¡`\p{Ps}\p{Sc}]|``)$",
        _Kind.STRAIGHT_QUOTE: '"$',
    }
    return [(kind.value, regex.compile(pattern)) for kind, pattern in patterns.items()]


def infer_spaces(sentences: Sequence[Sentence]) -> None:
    """Set each sentence's `spaces` as its language is usually printed.

    Chinese has a space only between two words in Latin letters or digits. English has one
    everywhere but beside punctuation and clitics, so those are the boundaries left to learn.
    """
    words = list(chain.from_iterable(sentence.words for sentence in sentences))
    lengths = np.array([len(sentence.words) for sentence in sentences], np.int64)
    patterns = _patterns()
    kind_of = {w: sum(kind for kind, pattern in patterns if pattern.match(w)) for w in set(words)}
    kinds = np.fromiter(map(kind_of.__getitem__, words), np.uint8, len(words))
    first = run_starts(lengths)
    spaced = np.ones(len(words), np.uint8)
    if _are(kinds, _Kind.UNSPACED_SCRIPT).sum() > _UNSPACED_SHARE * len(words):
        spaced[:-1] = _are(kinds[:-1], _Kind.ENDS_SPACED) & _are(kinds[1:], _Kind.STARTS_SPACED)
    else:
        quote = _are(kinds, _Kind.STRAIGHT_QUOTE)
        earlier = quote.cumsum() - quote
        closes = (earlier - earlier[first].repeat(lengths)) % 2 == 1
        leans_left = _are(kinds, _Kind.LEANS_LEFT) | (quote & closes)
        leans_right = _are(kinds, _Kind.LEANS_RIGHT) | (quote & ~closes)
        spaced[:-1] = ~leans_right[:-1] & ~leans_left[1:]
    spaced[first + lengths - 1] = True
    spaces = np.array(["", " "], object).take(spaced).tolist()
    for sentence, start in zip(sentences, first.tolist(), strict=True):
        sentence.spaces = spaces[start : start + len(sentence.words)]


def close_up(sentences: Sequence[Sentence]) -> None:
    """Infer the spaces of Chinese sentences that have one between all their words.

    Nobody prints Chinese so: the file has just not marked which words touch. In a file that does
    mark them, a few words set apart may be a heading or a list, and are left alone.
    """
    apart = [(s, n) for s in sentences if 2 * s.spaces.count("") < len(s.words) and (n := _gaps(s))]
    is_habit = 2 * len(apart) > sum(len(sentence.words) > 1 for sentence in sentences)
    if chosen := [sentence for sentence, gaps in apart if is_habit or gaps > 3]:
        infer_spaces(chosen)


def _gaps(sentence: Sentence) -> int:
    """How often a space parts two Chinese words; 0 if any two touch."""
    words = sentence.words
    if sentence.multiwords or "".join(words).isascii():
        return 0
    joints = zip(words, words[1:], sentence.spaces, strict=False)
    spaces = [space for left, right, space in joints if re.match(_TOUCHING, left[-1] + right[0])]
    return len(spaces) if all(spaces) else 0


def _are(kinds: Ints, kind: _Kind) -> Bools:
    return kinds & kind.value > 0


def respaced(batch: Batch) -> Batch:
    """The same words and sentences over a new text, spaced as a corpus of such words would be."""
    words = batch.words()
    bounds = zip(batch.first.tolist(), batch.lengths.tolist(), strict=True)
    sentences = [Sentence(words[first : first + length], []) for first, length in bounds]
    # Each script goes by itself, so that a line is not spaced to suit its neighbours.
    by_script: dict[bool, list[Sentence]] = {}
    for sentence in sentences:
        by_script.setdefault(bool(re.search(_IDEOGRAPH, "".join(sentence.words))), []).append(
            sentence
        )
    for group in by_script.values():
        infer_spaces(group)
    return Batch.from_sentences(sentences)
