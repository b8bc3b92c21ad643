"""How the model reads each recurring string, in a sample of its uses."""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, ranges, run_numbers, run_starts
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.names import names_in
from maxent_tag.corpus.text import Text, from_code_points
from maxent_tag.features.folding import PUNCTUATION, Folded
from maxent_tag.features.lexicon import SOMETIMES, Lexicon
from maxent_tag.study.discovery.recurrences import Recurrences
from maxent_tag.tagging.pipeline import Pipeline

PERSON = "PER"
# The lexicon numbers the words of the training corpus by how common they are.
COMMON_WORDS = 3000

# Tagging is most of the cost, so the model reads this share of a long text.
_SHARE, _LEAST_SAMPLE = 0.2, 30_000
_LONGEST_CLAUSE = 40
_CHARACTERS_AT_ONCE = 60_000
_NEWLINE = ord("\n")


class Readings(NamedTuple):
    """All but the last three are (strings,). The shares are of the uses that the model has `seen`.

    whole: it is one word. split: it is several, or parts of several.
    named: it is one name. person: that name is a person's.
    titled: it is a surname and one longer word, as 孙小姐 is.
    crossed: it begins or ends inside a listed word, or is a part of a longer name.
    broken: not so, but it is in pieces or stuck to a neighbour, and the result is not listed.
    tag: the commonest part of speech of its last word. type: its commonest as a name, or "".
    before, after: (code points,) the chance that each character comes so beside a person's name.
    people: all that the model has called so, recurring or not.
    """

    seen: Ints
    whole: Floats
    split: Floats
    named: Floats
    person: Floats
    titled: Floats
    crossed: Floats
    broken: Floats
    tag: Labels
    type: Labels
    before: Floats
    after: Floats
    people: set[str]


def is_listed(lexicon: Lexicon, entry: Ints) -> Bools:
    """Which entries are words of the model's lists or of its training corpus."""
    in_a_list = (lexicon.rank[entry] > 0) | (lexicon.headword[entry] > 0)
    return in_a_list | (lexicon.habit[0, entry] >= SOMETIMES)


def readings(
    text: Text, folded: Folded, found: Recurrences, wanted: Bools, pipeline: Pipeline
) -> Readings:
    """The model reads clauses that hold the `wanted` strings, some of each."""
    codes = folded.text.codes
    read = _sampled(codes, folded.kinds, found, wanted)
    marks = _Marks(text, read, pipeline)
    uses = read[found.place] & read[found.place + found.length[found.string] - 1]
    string, start = found.string[uses], found.place[uses]
    end, strings = start + found.length[string], len(found.count)
    seen = np.bincount(string, minlength=strings)

    def share(of_uses: Bools) -> Floats:
        return np.bincount(string, of_uses, strings) / seen.clip(1)

    def commonest(labels: Labels, of_uses: Bools) -> Labels:
        width = len(labels.names) + 1
        cells = string[of_uses] * width + labels.ids[end[of_uses] - 1] + 1
        votes = np.bincount(cells, minlength=strings * width).reshape(strings, width)
        return Labels(("", *labels.names), votes.argmax(axis=1))

    def is_one(number: Ints) -> tuple[Bools, Bools]:
        """Whether each use lies in one word or name, and whether it is all of that."""
        own = number[start]
        inside = (own >= 0) & (own == number[end - 1])
        return inside, inside & (own != number[start - 1]) & (own != number[end])

    word, name = marks.word, marks.name
    (_, whole), (in_name, named) = is_one(word), is_one(name)
    crosses = (word[start - 1] == word[start]) & ~marks.unlisted[start]
    crosses |= (word[end - 1] == word[end]) & ~marks.unlisted[end]
    crosses |= in_name & ~named
    unlisted = np.append(0, marks.unlisted.cumsum(dtype=np.int32))
    is_person = marks.type.ids_in([PERSON]) == 0
    titled = is_person[start] & (name[start - 1] != name[start]) & (name[start + 1] < 0)
    titled &= (end - start > 2) & (word[start + 1] == word[end - 1]) & (word[end - 1] != word[end])
    (edges,) = np.diff(name).nonzero()
    alone = np.flatnonzero((np.diff(word[:-1]) != 0) & (np.diff(word[1:]) != 0) & (name[1:-1] < 0))

    def chances(places: Ints) -> Floats:
        """A character that is a word by itself may stand anywhere, though the sample lack that."""
        size = int(codes.max()) + 1
        beside = np.bincount(codes[places], minlength=size) / max(len(places), 1)
        return beside + np.bincount(codes[alone + 1], minlength=size) / max(read.sum(), 1)

    return Readings(
        seen,
        share(whole),
        share(word[start] != word[end - 1]),
        share(named),
        share(named & is_person[start]),
        share(titled),
        share(crosses),
        share(~whole & ~crosses & (unlisted[end] > unlisted[start])),
        commonest(marks.tag, word[end - 1] != word[end]),
        commonest(marks.type, named),
        chances(edges[is_person[edges + 1] & (name[edges] < 0)]),
        chances(edges[is_person[edges] & (name[edges + 1] < 0)] + 1),
        {*text.slices(edges[is_person[edges + 1]] + 1, edges[is_person[edges]] + 1)},
    )


def _sampled(codes: Ints, kinds: Ints, found: Recurrences, wanted: Bools) -> Bools:
    """(characters,) whole clauses: first those with a use of each string, then with another."""
    ends = (kinds == PUNCTUATION) | (codes == _NEWLINE)
    since = np.arange(len(codes)) - np.maximum.accumulate(np.where(ends, np.arange(len(codes)), 0))
    ends |= since % _LONGEST_CLAUSE == 0
    clause = np.append(0, (ends[:-1] & ~(kinds[1:] == PUNCTUATION)).cumsum())
    uses = np.flatnonzero(wanted[found.string])
    count = found.count[found.string[uses]]
    # Steps of the golden ratio spread a string's first few turns over all of the text.
    turn = (uses - run_starts(found.count)[found.string[uses]]) * 0.6180339887 % 1 * count
    urgency = np.full(clause[-1] + 1, np.inf)
    np.minimum.at(urgency, clause[found.place[uses]], (turn + 1) / np.log2(count + 1) ** 2)
    order = urgency.argsort(kind="stable")
    affordable = np.bincount(clause)[order].cumsum() <= max(_SHARE * len(codes), _LEAST_SAMPLE)
    chosen = np.zeros(len(order), bool)
    chosen[order[affordable]] = True
    return chosen[clause]


class _Marks:
    """(characters,) what the model says of the characters that it `read`; -1 for the others.

    word, name: a number for the word or the name that holds each. unlisted: that word is in no
    list, or is a character that is seldom a word.
    """

    def __init__(self, text: Text, read: Bools, pipeline: Pipeline) -> None:
        size, model = len(text.codes), pipeline.model
        self.word, self.name, tag, kind = np.full((4, size), -1, np.int32)
        self.unlisted = np.zeros(size, bool)
        tags: dict[str, int] = {}
        types = model.name_types
        shown = np.flatnonzero(read | np.roll(read, 1))
        codes = np.where(read[shown], text.codes[shown], _NEWLINE)
        words = 0
        for low in range(0, len(shown), _CHARACTERS_AT_ONCE):
            some = slice(low, low + _CHARACTERS_AT_ONCE)
            batch = pipeline.text(from_code_points(codes[some]).split("\n"))
            if not len(batch):
                continue
            places, word = _characters(batch, np.arange(len(batch)), np.arange(len(batch)))
            places = shown[some][places]
            self.word[places] = words + word
            hashes = model.folding(batch.text).text.hashes(batch.start, batch.end)
            entry = model.lexicon.entries(hashes)
            bound = (batch.end - batch.start == 1) & (entry > COMMON_WORDS)
            self.unlisted[places] = (bound | ~is_listed(model.lexicon, entry))[word]
            if batch.pos:
                numbers = np.array([tags.setdefault(name, len(tags)) for name in batch.pos.names])
                tag[places] = numbers[batch.pos.ids[word]]
            if batch.name:
                first, last, labels = names_in(batch)
                places, name = _characters(batch, first, last)
                self.name[shown[some][places]] = words + name
                kind[shown[some][places]] = labels.ids_in(types)[name]
            words += len(batch)
        self.tag, self.type = Labels(tuple(tags), tag), Labels(types, kind)


def _characters(batch: Batch, first: Ints, last: Ints) -> tuple[Ints, Ints]:
    """The characters of these spans of words, and the span of each."""
    lengths = batch.end[last] - batch.start[first]
    return ranges(batch.start[first], lengths), run_numbers(lengths)
