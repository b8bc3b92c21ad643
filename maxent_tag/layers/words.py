"""The words layer: each atom begins, continues or ends a word, or is a word by itself."""

import numpy as np

from maxent_tag.archive import Section
from maxent_tag.arrays import Bools
from maxent_tag.corpus.batch import Answers, Labels
from maxent_tag.layers.base import Analysis, Layer

PLACES = ("middle", "begin", "end", "single")
# A place's number is its two bits.
BEGINS, ENDS = 1, 2


class WordsLayer(Layer):
    """Either a `Cutter`, or a `WordChain`."""

    name, fills = "words", ("place",)

    @classmethod
    def restore(cls, section: Section) -> "WordsLayer":
        if "strings" in section.fields:
            from maxent_tag.layers.cutter import Cutter

            return Cutter.restore(section)
        from maxent_tag.layers.word_chain import WordChain

        return WordChain.restore(section)


def alone(closed: Bools) -> dict[str, Labels]:
    """What to give the layer so that each `closed` atom is a word by itself."""
    return {"place": Labels(PLACES, closed * np.int8(BEGINS + ENDS + 1) - np.int8(1))}


def must_begin(analysis: Analysis) -> Bools:
    """The atoms that open a sentence, follow a space, or are or follow a word by itself."""
    atoms, closed = analysis.batch, analysis.given["place"].ids >= 0
    begins = closed.copy()
    begins[1:] |= closed[:-1] | (atoms.start[1:] != atoms.end[:-1])
    begins[atoms.first] = True
    return begins


def following(marks: Bools) -> Bools:
    """Each atom's next one's. After the last comes the first, which begins a sentence."""
    return np.concatenate((marks[1:], marks[:1]))


def places_of(begins: Bools) -> Answers:
    return {"place": Labels(PLACES, begins * np.int8(BEGINS) + following(begins) * np.int8(ENDS))}


def begins_word(answers: Answers) -> Bools:
    return answers["place"].ids & BEGINS > 0
