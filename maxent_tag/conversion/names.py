"""What names mean for words: none crosses a name's edge, and a person or a place is one word."""

from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Bools
from maxent_tag.conversion.headwords import IDIOM, KINDS, PER, Runs
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.names import OUTSIDE, continues_name
from maxent_tag.grammar.masks import Rules, Words, labelled, some
from maxent_tag.grammar.tagset import TAG

_PEOPLE, _PLACES, _ORGANISATIONS = "B-PER I-PER", "B-LOC I-LOC", "B-ORG I-ORG"
# A character after 李铁 that fits the sentence worse than this, as 映 does, is part of the name.
_SURE = 0.8


def named(words: Words) -> Bools | None:
    """Which words are in a name, or None if none is."""
    if words.batch.name is None:
        return None
    inside = ~labelled(words.batch.name, OUTSIDE)
    return inside if some(inside) else None


def name_edges(words: Words, names: Labels) -> Bools:
    """Which words open a name, or come just after one."""
    inside = ~labelled(names, OUTSIDE)
    return (inside | words.follows(inside)) & ~continues_name(names)


def reconciled(words: Words, names: Labels, runs: Runs | None) -> tuple[Labels, Runs | None]:
    """Settle each run that crosses a name's edge, by dropping the run or by changing the name.

    A run wins only over names that it holds whole. A listed name then takes their place (华/为).
    An idiom leaves none, and nor does a word that holds a name of one character (美/元).
    """
    if runs is None:
        return names, runs
    edges = name_edges(words, names).cumsum()
    crosses = edges.take(runs.last) > edges.take(runs.first)
    if not some(crosses):
        return names, runs
    goes_on, outside = np.append(continues_name(names), False), labelled(names, OUTSIDE)
    wins = crosses & ~goes_on.take(runs.first) & ~goes_on.take(runs.last + 1)
    names = _editable(names)
    for run in wins.nonzero()[0].tolist():
        parts, kind = slice(runs.first[run], runs.last[run] + 1), runs.kind[run]
        if kind >= PER and f"B-{KINDS[kind]}" in names.names:
            _make_name(names, parts, KINDS[kind])
        elif kind == IDIOM or words.size[parts][~outside[parts]].sum() == 1:
            names.ids[parts] = names.names.index(OUTSIDE)
        else:
            wins[run] = False
    return names, runs.take(wins | ~crosses)


def widened(words: Words, names: Labels, touching: Bools) -> Labels:
    """Names that take in what plainly belongs to them.

    That is a place's suffix, the rest of a name past a dot, or the last character of 李/国/文.
    """
    tagged, follows, precedes = words.tagged, words.follows, words.precedes
    outside = labelled(names, OUTSIDE)
    loose = outside & touching & words.single
    stray = loose & tagged("PROPN PART:SFN")
    trails, sure = follows(~outside), words.pos.confidence
    doubtful = stray if sure is None else stray | (loose & (sure < _SURE) & ~words.listed("coverb"))
    dot = loose & words.listed("name_dot")
    if not some((doubtful & trails) | dot):
        return names
    person = labelled(names, _PEOPLE)
    suffix = stray & words.listed("division") & follows(labelled(names, _PLACES))
    surname = words.single & labelled(names, "B-PER") & words.listed("surname")
    third = doubtful & follows(words.single & labelled(names, "I-PER") & follows(surname))
    part = person | (outside & tagged("PROPN"))
    dot &= follows(part) & precedes(part & touching) & (follows(person) | precedes(person))
    goes_on = continues_name(names) | suffix | third | dot | follows(dot)
    (opens,) = np.append(~goes_on, True).nonzero()
    names = _editable(names)
    for kind, added in (("LOC", suffix), ("PER", third | dot)):
        for after in set(opens.searchsorted(added.nonzero()[0]).tolist()):
            _make_name(names, slice(opens[after - 1], opens[after]), kind)
    return names


def _editable(names: Labels) -> Labels:
    sure = names.confidence
    labels = (*names.names, OUTSIDE, *(f"I{name[1:]}" for name in names.names if name != OUTSIDE))
    return replace(
        names,
        names=tuple(dict.fromkeys(labels)),
        ids=names.ids.copy(),
        confidence=None if sure is None else sure.copy(),
    )


def _make_name(names: Labels, parts: slice, kind: str) -> None:
    names.ids[parts] = names.names.index(f"I-{kind}")
    names.ids[parts.start] = names.names.index(f"B-{kind}")
    if names.confidence is not None:
        names.confidence[parts] = names.confidence[parts].min()


def name_joins(words: Words, names: Labels) -> Rules:
    """A person's name is one word, and so is a place with its suffix."""
    listed, tagged, follows, single = words.listed, words.tagged, words.follows, words.single
    goes_on = continues_name(names)
    if not some(goes_on):
        return []
    mark = tagged("PUNCT SYM")
    stray = mark & ~listed("name_dot name_link")
    joins = labelled(names, "I-PER") & ~stray & ~follows(stray) & ~listed("title")
    goes_on &= ~mark & ~follows(mark)
    last = ~words.precedes(goes_on)
    if some(place := goes_on & labelled(names, _PLACES)):
        # 湖南省/长沙市 is two places, but the 市 of 苏州/市 is no place by itself.
        complete = words.ending("division") & ((single & goes_on) | (words.size > 2))
        suffix = listed("place_suffix") | (single & (last | tagged("PART:SFN")))
        suffix |= listed("place_stem") & words.precedes(single & goes_on)
        opens = tagged("PROPN") & follows(tagged("PROPN") & ~single)  # 江西/武/山
        inner = ((single & ~opens) | follows(single & ~suffix)) & ~follows(complete)
        joins |= place & (suffix | inner)
    if some(body := goes_on & labelled(names, _ORGANISATIONS)):
        letter = single & tagged("PROPN")
        short = follows(~goes_on) & last & (single | follows(single))
        joins |= body & (short | (letter & follows(letter)))
    return [(joins, TAG["PROPN"])]
