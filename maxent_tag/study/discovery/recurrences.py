"""The strings that recur in a text, hold together inside, and are free at both edges."""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, run_lengths, run_numbers
from maxent_tag.features.folding import HAN, LOWER, NUMERAL, UPPER

LONGEST = 8
LEAST_PMI = 3.0
LEAST_ENTROPY = 1.5

_CODE_BITS = 21


class Recurrences(NamedTuple):
    """Strings, the shortest first, and all their uses, string by string.

    start, length, count: (strings,) `start` is that of the first use.
    pmi: (strings,) log₂ p(xy) / (p(x) p(y)), the least over the ways to cut it into x and y.
    entropy: (strings,) in bits, of the character before it or the one after, whichever is less.
    string, place: (uses,) which string, and where it starts.
    """

    start: Ints
    length: Ints
    count: Ints  # type: ignore[assignment]
    pmi: Floats
    entropy: Floats
    string: Ints
    place: Ints


def is_chinese(kinds: Ints) -> Bools:
    return (kinds == HAN) | (kinds == NUMERAL)


def recurrences(codes: Ints, kinds: Ints, least: int) -> Recurrences:
    """Those of Chinese characters, perhaps with letters as in 阿Q, used `least` times or more.

    The text begins and ends with a newline. A string grows only while it still recurs, so all
    lengths together cost little more than the first two.
    """
    chinese, latin = is_chinese(kinds), (kinds == UPPER) | (kinds == LOWER)
    inside = chinese | latin
    chinese_before = np.append(0, chinese.cumsum(dtype=np.int32))
    place = np.flatnonzero(inside)
    size, string = len(place), np.zeros(len(place), np.int64)
    counts = np.zeros((LONGEST + 1, len(codes)), np.int32)  # By length and start.
    found = []
    for length in range(1, LONGEST + 1):
        grows = inside[place + length - 1]
        place, count = _grouped(string[grows], codes[place[grows] + length - 1], place[grows])
        place, count = place[(count >= least).repeat(count)], count[count >= least]
        string, start = run_numbers(count), place[count.cumsum() - count]
        counts[length, place] = count[string]
        if length == 1:
            continue
        apart = [
            counts[cut, start].astype(float) * counts[length - cut, start + cut]
            for cut in range(1, length)
        ]
        pmi = np.log2(count * float(size) / np.max(apart, axis=0))
        kept = (pmi >= LEAST_PMI) & (chinese_before[start + length] > chinese_before[start])
        entropy = np.full(len(count), np.inf)
        for step, edge in ((-1, 0), (length, length - 1)):
            uses = kept[string]
            beside = place[uses] + step
            side = _entropy(string[uses], codes[beside], inside[beside], count)
            in_a_word = np.bincount(string[uses], latin[beside], len(count)) * latin[start + edge]
            entropy = np.minimum(entropy, side)
            kept &= (entropy >= LEAST_ENTROPY) & (2 * in_a_word < count)
        columns = start, np.full(len(count), length), count, pmi, entropy
        found.append([*(column[kept] for column in columns), place[kept[string]]])
    start, lengths, count, pmi, entropy, place = map(np.concatenate, zip(*found, strict=True))
    return Recurrences(start, lengths, count, pmi, entropy, run_numbers(count), place)


def _grouped(string: Ints, code: Ints, place: Ints) -> tuple[Ints, Ints]:
    """The places in order of their string and next character, and the size of each such group."""
    keys = string << _CODE_BITS | code
    bits = int(place.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits < 64:
        packed = np.sort(keys << bits | place)  # Several times as fast as argsort.
        keys, place = packed >> bits, packed & ((1 << bits) - 1)
    else:
        order = keys.argsort(kind="stable")
        keys, place = keys[order], place[order]
    return place, run_lengths(np.flatnonzero(np.diff(keys, prepend=-1)), len(keys))


def _entropy(string: Ints, neighbour: Ints, is_letter: Bools, count: Ints) -> Floats:
    """H = log₂ n − Σ nᵢ log₂ nᵢ / n. A mark is a sure edge, so each counts as a new neighbour."""
    keys, times = np.unique((string << _CODE_BITS | neighbour)[is_letter], return_counts=True)
    repeats = np.bincount(keys >> _CODE_BITS, times * np.log2(times), len(count))
    return np.log2(count) - repeats / count
