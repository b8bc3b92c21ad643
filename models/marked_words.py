"""Marked sentences over words that were cut without a thought for their phrases."""

from bisect import bisect_left
from itertools import accumulate, groupby

from maxent_tag.corpus.marked import read
from maxent_tag.corpus.sentence import NO_CLAUSE, WITHIN


def snapped(marked: str, words: list[str]) -> list[list[str]] | None:
    """The words' labels on each level, or None if a clause begins or ends inside a word.

    A word that holds an edge goes to the predicate, or else to the phrase that has most of it. In
    tagging too, the layer must make do with the words that it is given.
    """
    phrases, levels = read(marked)
    edges, owners = list(accumulate(map(len, phrases))), []
    sizes = [len("".join(word.split())) for word in words]
    if sum(sizes) != edges[-1]:
        return None
    for end, size in zip(accumulate(sizes), sizes, strict=True):
        parts = [bisect_left(edges, at + 1) for at in range(end - size, end)]
        owners.append(max(parts, key=lambda n: (levels[0][n] == "predicate", parts.count(n))))
    found: list[list[str]] = [[] for _ in levels]
    for phrase, run in groupby(owners):
        more = len(list(run)) - 1
        for level, own in zip(levels, found, strict=True):
            own += [level[phrase], *[NO_CLAUSE if level[phrase] == NO_CLAUSE else WITHIN] * more]
    lost = set(range(len(phrases))) - set(owners)
    opens_clause = any(level[n] not in (WITHIN, NO_CLAUSE) for n in lost for level in levels[1:])
    return None if opens_clause else found
