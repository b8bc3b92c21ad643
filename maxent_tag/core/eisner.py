"""The best projective tree with one root, for many sentences of like length at once.

Each chart is indexed [width, word, sentence]. A closed span is a head at one end with all its
descendants on that side; an open span is an arc between its two ends. Charts are kept by the
span's first word (`_from`) or its last (`_to`), whichever makes the recurrence a plain slice:

    joined(i, j)       = max_k right(i, k) + left(k+1, j)
    open_right(i, j)   = joined(i, j) + score(j takes head i)
    open_left(i, j)    = joined(i, j) + score(i takes head j)
    right(i, j)        = max_k open_right(i, k) + right(k, j)
    left(i, j)         = max_k left(i, k) + open_left(k, j)
"""

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, run_starts

_RIGHT_FROM, _OPEN_RIGHT_FROM, _LEFT_FROM, _LEFT_TO, _RIGHT_TO, _OPEN_LEFT_TO = range(6)
# The three kinds of span to take apart. Kind k is chart k, from i, plus chart k + 3, to j.
_JOINED, _RIGHT, _LEFT = range(3)
_WHOLE = np.array([[_LEFT], [_RIGHT]])
# For each kind: those of its two parts, and how far past the split one ends and the other begins.
_PARTS = np.array([[_RIGHT, _JOINED, _LEFT], [_LEFT, _RIGHT, _JOINED], [0, 1, 0], [1, 1, 0]])


def are_trees(heads: Ints, lengths: Ints) -> Bools:
    """(sentences,) whether the heads form a projective tree with one root.

    heads: (words,) the sentences end to end, each head an index into them, or -1 for a root.
    """
    count, first, is_root = len(heads), run_starts(lengths), heads < 0
    words = np.arange(count)
    above = top = np.where(is_root, words, heads)
    for _ in range(int(np.maximum.reduce(lengths)).bit_length()):
        top = top.take(top)
    # An arc is a pair of brackets, and a root's pair opens before its sentence.
    here = 2 * words
    there = np.where(is_root, (2 * first - 1).repeat(lengths), 2 * above)
    low, high = np.minimum(here, there), np.maximum(here, there)
    width = high - low
    order = np.concatenate((((low + 1) << 32) - width, (high << 32) + width)).argsort()
    # Arcs cross if, and only if, some pair closes at another depth than it opened at.
    depth = np.empty(2 * count, np.intp)
    depth[order] = np.add.accumulate(np.where(order < count, 1, -1))
    faults = (depth[:count] - depth[count:] != 1) | ~is_root.take(top)
    return np.add.reduceat(2 * faults + is_root, first) == 1


def best_trees(scores: Floats, lengths: Ints) -> Ints:
    """Heads (words, sentences) for scores (dependent, head, sentences).

    A word that heads itself is the root. Words past a sentence's length are ignored.
    Scores may be integers, if the type holds the sum over a sentence.
    """
    charts = _fill(scores)
    size, _, count = scores.shape
    words, sentences, last = np.arange(size)[:, None], np.arange(count), lengths - 1
    whole = charts[_LEFT_FROM, :, 0] + scores[words, words, sentences]
    whole += charts[_RIGHT_TO, np.maximum(last - words, 0), last, sentences]
    root = np.where(words <= last, whole, -np.inf).argmax(axis=0)
    return _trace(charts, root, last)


def _fill(scores: Floats) -> Floats:
    """All six charts. Open spans are stored one width down, so that every split starts at 0."""
    size, _, count = scores.shape
    charts = np.zeros((6, size, size, count), scores.dtype)
    right_from, open_right_from, left_from, left_to, right_to, open_left_to = charts
    largest = np.maximum.reduce
    for width in range(1, size):
        spans, back = size - width, slice(width - 1, None, -1)
        joined = largest(right_from[:width, :spans] + left_to[back, width:])
        np.add(joined, scores.diagonal(-width).T, out=open_right_from[width - 1, :spans])
        np.add(joined, scores.diagonal(width).T, out=open_left_to[width - 1, width:])
        right = largest(open_right_from[:width, :spans] + right_to[back, width:])
        right_from[width, :spans] = right_to[width, width:] = right
        left = largest(left_from[:width, :spans] + open_left_to[back, width:])
        left_from[width, :spans] = left_to[width, width:] = left
    return charts


def _trace(charts: Floats, root: Ints, last: Ints) -> Ints:
    """Take all spans apart, a level of all trees at a time, finding each split again."""
    _, size, _, count = charts.shape
    flat, per_width, per_chart = charts.ravel(), size * count, size * size * count
    sentences, later = np.arange(count), flat[3 * per_chart :]
    addresses = np.array([[per_chart, count, 0, 1], [per_chart, 0, count, 1]])
    heads = np.zeros((size, count), np.int64)
    heads[root, sentences] = root
    # A span is a column: its kind, first word, last word and sentence.
    spans: Ints = np.zeros((4, 2, count), np.intp)
    spans[0], spans[3] = _WHOLE, sentences
    spans[2, 0] = spans[1, 1] = root
    spans[2, 1] = last
    spans, offsets, levels = spans.reshape(4, -1), np.arange(size) * per_width, []
    while (spans := spans.take((spans[1] < spans[2]).nonzero()[0], axis=1)).size:
        kind, low, high, sentence = spans[0], spans[1], spans[2], spans[3]
        widest, split = high - low - 1, low.copy()
        (wide,) = widest.nonzero()
        if len(wide):
            widest = widest.take(wide)
            reach = offsets.take(widest)[:, None]
            first, second = (addresses @ spans.take(wide, axis=1))[:, :, None]
            # Narrower spans repeat their last split, which argmax never prefers.
            tried = np.minimum(offsets[: widest[widest.argmax()] + 1], reach)
            total = flat.take(first + tried) + later.take(second + reach - tried)
            split[wide] += total.argmax(axis=1)
        parts = _PARTS.take(kind, axis=1)
        middle = split + parts[2]
        levels.append((spans, middle))
        halves = parts[0], parts[1], low, split + parts[3], middle, high, sentence, sentence
        spans = np.concatenate(halves).reshape(4, -1)
    if levels:
        spans, middle = (np.concatenate(each, axis=-1) for each in zip(*levels, strict=True))
        (arcs,) = spans[0].nonzero()
        kind, low, high, sentence = spans.take(arcs, axis=1)
        heads[middle.take(arcs), sentence] = np.where(kind == _RIGHT, low, high)
    return heads
