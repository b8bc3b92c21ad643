"""From the network's scores to words, trees and names, in NumPy."""

import numpy as np

from maxent_tag.arrays import Floats, Ints
from maxent_tag.core.eisner import best_trees

NAME_LABELS = ("O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-ORG", "I-ORG")
# The label of a word's later characters, for each label of the word.
_CONTINUATION = [NAME_LABELS.index(label.replace("B-", "I-")) for label in NAME_LABELS]
# [previous, next]: I-PER may follow only B-PER or I-PER.
_TRANSITIONS = np.array(
    [
        [-np.inf if after[0] == "I" and before[2:] != after[2:] else 0 for after in NAME_LABELS]
        for before in NAME_LABELS
    ]
)


def cut(text: str, begins: list[bool]) -> tuple[list[str], list[bool]]:
    """The words, and whether a space follows each. `begins` skips spaces, which always cut."""
    words: list[str] = []
    spaced: list[bool] = []
    flags = iter(begins)
    for run in text.split():
        for place, character in enumerate(run):
            if next(flags) or place == 0:
                words.append(character)
                spaced.append(False)
            else:
                words[-1] += character
        spaced[-1] = True
    spaced[-1] = False
    return words, spaced


def best_heads(arcs: Floats, counts: Ints) -> Ints:
    """The projective trees with the most right heads expected, as (sentences, places).

    arcs: probabilities (sentences, dependent, head). Place 0 is the root, and words follow.
    """
    scores = arcs[:, 1:, 1:].transpose(1, 2, 0).copy()
    words = np.arange(len(scores))
    scores[words, words] = arcs[:, 1:, 0].T
    heads = best_trees(scores, counts).T
    return np.pad(np.where(heads == words, 0, heads + 1), ((0, 0), (1, 0)))


def best_names(characters: Floats, words: list[str]) -> list[str]:
    """The best well-formed label for each word, from log probabilities (characters, labels)."""
    starts = np.cumsum([0, *map(len, words[:-1])])
    later = characters[:, _CONTINUATION]
    later[starts] = characters[starts]
    scores = np.add.reduceat(later, starts)
    if not scores.argmax(axis=1).any():
        return ["O"] * len(words)
    # best[t, j] = scores[t, j] + max_i(best[t-1, i] + transitions[i, j])
    best = [scores[0] + _TRANSITIONS[0]]
    for row in scores[1:]:
        best.append(row + (best[-1][:, None] + _TRANSITIONS).max(axis=0))
    path = [best.pop().argmax()]
    while best:
        path.append((best.pop() + _TRANSITIONS[:, path[-1]]).argmax())
    return [NAME_LABELS[label] for label in reversed(path)]
