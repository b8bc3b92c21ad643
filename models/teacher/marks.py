"""Marked sentences as labels of characters, and back, in NumPy.

Each character has a label on each *level*. Level 0 is the phrases that hold no others, level 1 the
outermost clauses in braces, and level 2 the clauses inside those. A label is 4·role + place, where
the place is the beginning, inside or end of a span, or a span of one character.
"""

from itertools import pairwise

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints

ROLES = ("", "主", "谓", "宾", "状", "补")
CLAUSE_ROLES = 4
LEVELS = 3
BEGIN, INSIDE, END, SINGLE = range(4)
LABELS = 4 * len(ROLES)
# Outside any clause, each character is a span with no role.
OUTSIDE = SINGLE

_role, _place = np.divmod(np.arange(LABELS), 4)
_OPENS, _CLOSES = np.isin(_place, (BEGIN, SINGLE)), np.isin(_place, (END, SINGLE))
# [previous, next]
_FOLLOWS = np.where(_CLOSES[:, None], _OPENS, ~_OPENS & (_role[:, None] == _role))
_OF_CLAUSE = (_role > 0) & (_role < CLAUSE_ROLES) & (_place != SINGLE)


def labels_of(marked: str) -> Ints:
    """(characters, levels). Clauses deeper than the last level are left out."""
    spans, opened, at = [], [], 0
    for item in marked.split():
        if item == "{":
            opened.append(at)
        elif opened and item[0] == "}" and item[1:] in ROLES[1:]:
            spans.append((len(opened), opened.pop(), at, ROLES.index(item[1:])))
        else:
            role = item[-1] if item[-2:-1] == "/" and item[-1] in ROLES else ""
            start, at = at, at + len(item) - 2 * bool(role)
            spans.append((0, start, at, ROLES.index(role)))
    labels = np.full((at, LEVELS), OUTSIDE)
    for level, start, end, role in spans:
        if level < LEVELS:
            places = [BEGIN, *[INSIDE] * (end - start - 2), END] if end > start + 1 else [SINGLE]
            labels[start:end, level] = 4 * role + np.array(places)
    return labels


def marked_line(text: str, labels: Ints) -> str:
    letters, items = "".join(text.split()), []
    for start, end in pairwise([*_OPENS[labels[:, 0]].nonzero()[0], len(letters)]):
        role = ROLES[_role[labels[start, 0]]]
        items += ["{" for label in labels[start, 1:] if _OF_CLAUSE[label] and _OPENS[label]]
        items.append(letters[start:end] + (role and f"/{role}"))
        closing = [one for one in labels[end - 1, :0:-1] if _OF_CLAUSE[one] and _CLOSES[one]]
        items += ["}" + ROLES[_role[label]] for label in closing]
    return " ".join(items)


def best_labels(scores: Floats) -> Ints:
    """The best well-formed labels, from log probabilities (characters, levels, labels)."""
    labels = np.full(scores.shape[:2], OUTSIDE)
    labels[:, 0] = phrases = _best_path(scores[:, 0], np.ones((len(scores), LABELS), bool))
    allowed = _OF_CLAUSE & (~_OPENS | _OPENS[phrases, None]) & (~_CLOSES | _CLOSES[phrases, None])
    for level in range(1, LEVELS):
        if (scores[:, level].argmax(axis=1) == OUTSIDE).all():
            break
        allowed[:, OUTSIDE] = True
        labels[:, level] = clauses = _best_path(scores[:, level], allowed)
        # A clause of the next level lies within one of these.
        allowed &= _OF_CLAUSE[clauses, None] & (_OPENS | ~_OPENS[clauses, None])
    return labels


def _best_path(scores: Floats, allowed: Bools) -> Ints:
    """best[t, j] = scores[t, j] + max_i(best[t-1, i] + transitions[i, j])"""
    scores, transitions = np.where(allowed, scores, -np.inf), np.where(_FOLLOWS, 0, -np.inf)
    best = [np.where(_OPENS, scores[0], -np.inf)]
    for row in scores[1:]:
        best.append(row + (best[-1][:, None] + transitions).max(axis=0))
    path = [np.where(_CLOSES, best.pop(), -np.inf).argmax()]
    while best:
        path.append((best.pop() + transitions[:, path[-1]]).argmax())
    return np.array(path[::-1])
