"""The own words of one section of a corpus, which is about as long as a long novel."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints, ranges, run_starts
from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.text import Text
from maxent_tag.features.folding import NUMERAL
from maxent_tag.features.lexicon import NO_TAG, Lexicon
from maxent_tag.study.discovery.people import people
from maxent_tag.study.discovery.readings import COMMON_WORDS, PERSON, Readings, readings
from maxent_tag.study.discovery.recurrences import Recurrences, recurrences
from maxent_tag.study.word_classes import universal
from maxent_tag.tagging.pipeline import Pipeline

# A section takes some 200 bytes for each character while it is studied.
SECTION_CHARACTERS = 1_000_000
_LEAST_SEEN = 3
# In news or mixed text, entries for rare words spoil as many cuts as they mend. In a story, whose
# cast is named this often for each character, they pay.
_SURE_USES, _SURE_SHARE, _CAST_OF_A_STORY = 20, 1 / 2000, 1 / 300
_GIVEN_BEFORE = re.compile(r"\w{1,2}|[\w·•・]+[·•・]")
_TERM_PMI, _TIGHT_PMI = 5, 8
# Past this place in the training corpus's frequency list, the model hardly knows a word.
_FAMILIAR_WORDS, _FUNCTION_WORDS = 20_000, 50


class Section(NamedTuple):
    text: str

    @property
    def size(self) -> int:
        """Only a task with little output is sent to a worker, and this one has little."""
        return len(self.text) // 10


class Finding(NamedTuple):
    item: str
    count: int  # type: ignore[assignment]
    tag: str
    pmi: float
    entropy: float


class Findings(NamedTuple):
    """counts: of all the strings that were judged. trimmed: 贾母 for 贾母道.

    sure: the `words` that are safe to use unchecked.
    around: longer words, however rare, that would be cut open for the sake of one of those.
    """

    words: list[Finding]
    counts: Counter[str]
    trimmed: dict[str, str]
    sure: set[str]
    around: set[str]


def sections(texts: Iterable[str]) -> Iterator[Section]:
    held, size = [], 0
    for text in texts:
        for low in range(0, len(text), SECTION_CHARACTERS // 8):
            held.append(text[low : low + SECTION_CHARACTERS // 8])
            size += len(held[-1])
            if size >= SECTION_CHARACTERS:
                yield Section("".join(held))
                held, size = [], 0
        held.append("\n")
    if size:
        yield Section("".join(held))


def findings(pipeline: Pipeline, least: int, section: Section) -> Findings:
    model, text = pipeline.model, Text(f"\n{section.text}\n")
    folded = model.folding(text)
    found = recurrences(text.codes, folded.kinds, least)
    if not len(found.count):
        return Findings([], Counter(), {}, set(), set())
    end = found.start + found.length
    strings = text.slices(found.start, end)
    entry = model.lexicon.entries(folded.text.hashes(found.start, end))
    read = readings(text, folded, found, entry > COMMON_WORDS, pipeline)
    is_person, loose = np.zeros(len(strings), bool), dict[int, slice]()
    if PERSON in model.name_types:
        is_person, loose = people(folded.text, found, read, entry, model.lexicon)
    trimmed = {strings[string]: strings[string][name] for string, name in loose.items()}

    is_term = _terms(folded.text, found, read, entry, model.lexicon) & (
        folded.kinds[found.start] != NUMERAL
    )
    is_term &= folded.text.codes[end - 1] != ord("们")
    is_term[list(loose)] = False
    numerals = np.append(0, (folded.kinds == NUMERAL).cumsum())
    is_figure = 2 * (numerals[end] - numerals[found.start]) > found.length
    # What the model keeps running into its neighbour must be a word, even if it is no name.
    stuck = {*trimmed.values()}
    is_term |= np.array([string in stuck for string in strings])
    tags = np.where(read.named >= 0.5, read.type.strings(), read.tag.strings()).astype(object)
    tags[is_person] = PERSON
    names = {strings[person] for person in np.flatnonzero(is_person).tolist()}
    count, pmi, entropy = found.count.tolist(), found.pmi.tolist(), found.entropy.tolist()
    words = [
        Finding(strings[n], count[n], str(tags[n]), pmi[n], entropy[n])
        for n in np.flatnonzero((is_person | is_term) & ~is_figure).tolist()
        if is_person[n] or read.whole[n] > 0.9 or not any(name in strings[n] for name in names)
    ]
    is_story = found.count[is_person].sum() >= _CAST_OF_A_STORY * len(text.codes)
    is_sure = (found.count >= min(_SURE_USES, _SURE_SHARE * len(text.codes))) | is_story
    is_sure &= is_person | is_term
    sure = {strings[string] for string in np.flatnonzero(is_sure).tolist()}
    around = _headwords_around(text, folded.text, found, is_sure, model.lexicon)
    around |= {*_fuller_names(names & sure, read)}
    return Findings(words, Counter(dict(zip(strings, count, strict=True))), trimmed, sure, around)


def _headwords_around(
    text: Text, folded: Text, found: Recurrences, chosen: Bools, lexicon: Lexicon
) -> set[str]:
    """穆巴拉克 for 巴拉克, and 迎春花 for 迎春."""
    uses = chosen[found.string]
    start, end = found.place[uses], found.place[uses] + found.length[found.string[uses]]
    words: set[str] = set()
    for before, after in ((1, 0), (2, 0), (0, 1), (0, 2)):
        low, high = (start - before).clip(0), (end + after).clip(max=len(text.codes))
        tags = Labels(
            lexicon.headword_tags, lexicon.headword[lexicon.entries(folded.hashes(low, high))]
        )
        listed = ~tags.among(NO_TAG, "PHRASE")
        words.update(text.slices(low[listed], high[listed]))
    return words


def _fuller_names(names: set[str], read: Readings) -> Iterator[str]:
    """The model's own, such as 贾宝玉, unless what it puts before the name is a word: 恐宝钗."""
    for person in read.people:
        cut = next((n for n in range(1, len(person) - 1) if person[n:] in names), 0)
        if cut and _GIVEN_BEFORE.fullmatch(person[:cut]):
            code = ord(person[cut - 1])
            is_two = any(name in person[:cut] for name in names)  # 贾珍贾琏
            is_surname = any(name[0] == person[cut - 1] for name in names)
            if not is_two and (is_surname or not read.before[code : code + 1].any()):
                yield person


def _terms(
    folded: Text, found: Recurrences, read: Readings, entry: Ints, lexicon: Lexicon
) -> Bools:
    """(strings,) words that no list has or that the model cuts unevenly, and no phrases."""
    kind = universal(read.tag)
    is_new = (lexicon.rank[entry] == 0) & (lexicon.headword[entry] == 0) & (entry > _FAMILIAR_WORDS)
    is_tight = found.pmi >= _TIGHT_PMI
    fits = kind.among("NOUN", "PROPN") | (kind.among("VERB", "ADJ") & is_new & is_tight)
    is_uneven = (read.whole >= 0.5) & (found.pmi >= _TERM_PMI) & (is_new | (read.split > 0.05))
    is_uneven &= is_new | (read.whole >= 0.7)
    is_uneven &= read.whole + read.split >= 0.9
    is_lacking = (read.whole + read.broken >= 0.8) & is_tight & (found.length <= 4)
    is_lacking &= kind.among("NOUN", "PROPN") & (read.whole < 0.5) & is_new
    places = ranges(found.start, found.length)
    is_function = lexicon.entries(folded.hashes(places, places + 1)) < _FUNCTION_WORDS
    is_lacking &= ~np.logical_or.reduceat(is_function, run_starts(found.length))  # 请了安
    is_safe = (read.seen >= _LEAST_SEEN) & (read.crossed <= 0.1) & (read.person < 0.3)
    return fits & (is_uneven | is_lacking) & is_safe & (entry > _FAMILIAR_WORDS // 2)
