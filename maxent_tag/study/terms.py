"""The terms that could be a text's keywords, and the evidence for each."""

import re
from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, ranges, run_numbers
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.names import names_in
from maxent_tag.features.lexicon import NEVER, RANKS
from maxent_tag.model.model import Model
from maxent_tag.study.lists import StopWords
from maxent_tag.study.word_classes import Spelling, is_punctuation, is_standard, universal

_MOST_WORDS = 5
_MOST_CHARACTERS = 60
# A longer run of nouns is seldom one term, so its parts are tried too.
_LONGEST_COMPOUND = 8
# Past this place in the training corpus's frequency list, all words are equally rare.
_RARE = 20_000
# The word list's tags for times, positions, amounts and function words: 今天, 期间, 之后.
_EMPTY_TAGS = ("t", "f", "m", "mq", "q", "r", "c", "p")
# A date or a measurement, once its digits are folded: 7月26日, 350hPa, but not 5G.
_FIGURE = re.compile("(0+(年代?|月份?|[日号时点分秒]))+|0[0.]+[a-z]*")
_TITLE = re.compile("《([^《》\n]{2,40})》")
# HTML's scripts, comments, tags and entities; forum codes; Markdown's targets; links and paths.
_MARKUP = re.compile(
    r"<(script|style)\b[^<\n]*|<!--[^<\n]*?-->|<[/!?]?[a-z][\w:-]*(?:\s[^<>\n]*|/)?>|&#?\w{1,10};"
    r"|\[/?(?:url|img|quote|color|size|font|[biu])(?:=[^\[\]]*)?\]|\]\([^()\s]+\)"
    r"|(?:\b(?:https?|ftp)://|\bwww\.)[!-~]+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+"
    r"|(?<![\w./-])(?:[\w-]*\.[\w.-]*)?(?:/[\w.%-]+){2,}[!-~]*"
    r"|(?<![\w./-])[\w./-]+\.(?:html?|php|aspx?|jpe?g|png|gif|com|cn|org)\b[!-~]*",
    re.ASCII | re.IGNORECASE,
)
# So many adverbs may stand between a negator and what it denies: 不是很专业.
_MOST_BETWEEN = 2
_CLAUSAL = ("nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp", "advcl", "advmod", "parataxis")
_END_OF_LATIN = 0x250


class Terms(NamedTuple):
    """Use k of a term runs from word first[k] to last[k]. Term t has `uses[t]`, from `start[t]`.

    text: (terms,) the one that it is from, in order. evidence: by name, (terms,).
    """

    first: Ints
    last: Ints
    start: Ints
    uses: Ints
    text: Ints
    evidence: dict[str, Floats]


class _Words:
    """What is known of each word of a tagged batch.

    name_end: the last word of the name that it opens, or -1. in_name: it continues one.
    joins: it can follow the word before it in a term. in_compound: and both are nouns.
    opening: the negator that a term must begin with if it begins here; else the word itself.
    denied_by: a negator that hangs from it in the tree, or the word itself.
    rarity: the logarithm of its place in the training corpus's frequency list, up to 0.
    """

    def __init__(self, batch: Batch, model: Model, stop: StopWords, listed: Bools) -> None:
        assert batch.pos
        self.batch, self.lexicon = batch, model.lexicon
        self.folded = folded = model.folding(batch.text).text
        tags, self.size = universal(batch.pos), batch.end - batch.start
        entry = self.lexicon.entries(folded.hashes(batch.start, batch.end))
        # The lexicon numbers the words of the training corpus by how common they are.
        place = np.where(self.lexicon.habit[0, entry] > NEVER, entry, _RARE).clip(max=_RARE)
        self.rarity = np.log((place + 1) / (_RARE + 1))
        self.band = self.lexicon.rank[entry] / (len(RANKS) - 1)

        markup = _markup(batch)
        listed = listed | batch.pos.among(*(tag for tag in batch.pos.names if not is_standard(tag)))
        self.name_end, self.in_name = _names(batch, listed, markup)
        named = self.in_name | (self.name_end >= 0)
        empty = np.isin(self.lexicon.listed_tags, _EMPTY_TAGS)[self.lexicon.tag[entry]]
        empty = (empty & ~tags.among("PROPN")) | is_punctuation(batch)
        for word in np.flatnonzero(folded.codes[batch.start] == ord("0")).tolist():
            figure = _FIGURE.fullmatch(folded.string, batch.start[word], batch.end[word])
            empty[word] |= bool(figure)
        noun = named | (tags.among("NOUN", "PROPN", "X") & ~empty)
        self.verb, self.adjective = tags.among("VERB") & ~named, tags.among("ADJ") & ~named
        self.usable = noun | (~empty & (self.adjective | (self.verb & (self.size > 1))))
        spelt = Spelling(batch)
        negator = spelt.negators() & ~named
        self.usable &= ~markup & ~negator & (named | ~stop.stops(batch))
        is_adverb = tags.among("ADV", "AUX") | spelt.listed("degree") | spelt.passing("是".__eq__)
        self.opening = self._openings(negator, is_adverb)
        self.denied_by = np.arange(len(batch))
        if batch.head is not None:
            (hanging,) = (
                negator & (batch.head >= 0) & (self.verb | self.adjective)[batch.head]
            ).nonzero()
            hanging = hanging[hanging < batch.head[hanging]]
            self.denied_by[batch.head[hanging]] = hanging

        # Only words in Latin letters are one term across a space.
        latin = folded.codes < _END_OF_LATIN
        spaced = (batch.start - np.roll(batch.end, 1) == 1) & (batch.position > 0)
        spaced &= latin[batch.start] & np.roll(latin[batch.end - 1], 1)
        beside = (batch.touches_previous | spaced) & self.usable & np.roll(self.usable, 1)
        self.joins = beside | self.in_name
        prefix = self.adjective & (self.size == 1)  # 新能源, 高血压
        self.in_compound = self.joins & noun & np.roll(noun | prefix, 1)

    def _openings(self, negator: Bools, is_adverb: Bools) -> Ints:
        """没有停车场 is still about 停车场, so a noun takes only a prefix, as in 非机动车."""
        words, follows = np.arange(len(negator)), self.batch.position > 0
        prefix = np.roll(negator & (self.size == 1), 1) & self.batch.touches_previous
        opening, reaches = words - prefix, self.verb | self.adjective
        for back in range(1, _MOST_BETWEEN + 2):
            reaches = reaches & np.roll(follows, back - 1)
            opening = np.where(reaches & np.roll(negator, back), words - back, opening)
            reaches &= np.roll(is_adverb | negator, back)
        return opening

    def spans(self) -> tuple[Ints, Ints]:
        """The first and last word of each short run. A name counts as one word."""
        (opens,) = (~self.in_name).nonzero()
        closes = np.append(opens[1:], len(self.batch)) - 1
        joined = np.append(self.joins[opens], False)
        (low,) = self.usable[opens].nonzero()
        firsts, lasts = [], []
        for extra in range(_MOST_WORDS):
            firsts.append(opens[low])
            lasts.append(closes[low + extra])
            low = low[joined[low + extra + 1]]
        first, last = np.concatenate(firsts), np.concatenate(lasts)
        length = self.batch.end[last] - self.batch.start[self.opening[first]]
        fits = (length > 1) & (length <= _MOST_CHARACTERS)
        fits &= ~self.adjective[last] | (first == last)
        fits &= self.denied_by[first] >= self.opening[first]  # 不对客户负责 is not 负责.
        return first[fits], last[fits]

    def compounds(self) -> tuple[Ints, Ints]:
        """(words,) the first and last word of the run of nouns that holds each."""
        (opens,) = (~self.in_compound).nonzero()
        run = (~self.in_compound).cumsum() - 1
        return opens[run], np.append(opens[1:], len(run))[run] - 1

    def is_clause(self, first: Ints, last: Ints) -> Bools:
        """(spans,) those that hold a verb and a part of its clause, or parts of several phrases."""
        batch = self.batch
        if batch.head is None or not batch.relation:
            return np.zeros(len(first), bool)
        words, span = ranges(first, last - first + 1), run_numbers(last - first + 1)
        head = batch.head[words]
        inside = (first[span] <= head) & (head <= last[span])
        clausal = inside & batch.relation.among(*_CLAUSAL)[words]
        phrases, links, verbs = (
            np.bincount(span, marked, len(first)) for marked in (~inside, clausal, self.verb[words])
        )
        return (verbs > 0) & ((links > 0) | (phrases > 1))


def terms_in(
    batch: Batch,
    model: Model,
    stop: StopWords | None = None,
    listed: Bools | None = None,
    texts: Ints | None = None,
) -> Terms:
    """Runs of nouns, verbs and adjectives that cut no name. The batch has words, and their tags.

    listed: (words,) those that are the user's own terms. texts: (lines,) by default, each is one.
    """
    stop, listed = stop or StopWords(), np.zeros(len(batch), bool) if listed is None else listed
    words, text = _Words(batch, model, stop, listed), batch.text
    first, last = words.spans()
    if stop.words:
        kept = ~stop.among(text.slices(batch.start[words.opening[first]], batch.end[last]))
        first, last = first[kept], last[kept]
    line = batch.line[batch.sentence[first]]
    line = line if texts is None else texts[line]
    # Folding makes all digits one, which suits the lexicon but would confuse 5G with 4G.
    spelling = text.hashes(batch.start[words.opening[first]], batch.end[last])
    order = np.lexsort((spelling, line))
    first, last, line, spelling = first[order], last[order], line[order], spelling[order]
    opens = np.ones(len(first), bool)
    opens[1:] = (line[1:] != line[:-1]) | (spelling[1:] != spelling[:-1])
    (start,) = opens.nonzero()
    uses = np.diff(start, append=len(first))
    term, head, tail = run_numbers(uses), first[start], last[start]

    def share(of_uses: Bools) -> Floats:
        return np.bincount(term, of_uses, len(uses)) / uses

    def mean(of_words: Floats) -> Floats:
        sizes = tail - head + 1
        return np.bincount(run_numbers(sizes), of_words[ranges(head, sizes)], len(uses)) / sizes

    lexicon = model.lexicon
    entry = lexicon.entries(words.folded.hashes(batch.start[head], batch.end[tail]))
    is_listed = (lexicon.rank[entry] > 0) | (lexicon.headword[entry] > 0)
    name, clause = share(words.name_end[first] == last), share(words.is_clause(first, last))
    length = batch.end[tail] - batch.start[head]
    evidence = {
        "uses": np.log(uses),
        "repeated": uses > 1,
        "length": np.log(length.clip(max=12)),
        "too long": (length - 6).clip(0, 6),
        "words": (tail - head).clip(max=_MOST_WORDS),
        "rarity": mean(words.rarity),
        "band of its words": mean(words.band),
        "band": lexicon.rank[entry] / (len(RANKS) - 1),
        "listed compound": is_listed & (tail > head),
        "name": name,
        "verb first": share(words.verb[first]),
        "verb last": share(words.verb[last]),
        "adjective first": share(words.adjective[first]),
        "one character last": words.size[tail] == 1,
        "after a noun": share(words.in_compound[first]),
        "goes on": share(np.roll(words.joins, -1)[last]),
    }

    # Part of a compound is a term only if it is a name, or also stands alone or in another.
    left, right = words.compounds()
    low, high = batch.start[left[first]], batch.end[right[last]]
    long_run = batch.end[right] - batch.start[left] > _LONGEST_COMPOUND
    alone = ((left[first] == first) | long_run[first]) & ((right[last] == last) | long_run[last])
    around = text.hashes(low, high)
    whole = (share(alone | (around != around[start][term])) > 0) | (name > 0)
    # Nor is the end of a term that recurs: 语言处理, if it always follows 自然.
    before = np.where(words.joins[first] & ~words.verb[first - 1], batch.word_hashes[first - 1], 0)
    is_tail = (uses > 1) & (share((before > 0) & (before == before[start][term])) == 1)
    whole &= ~is_tail | (name > 0) | (tail - head + 1 >= _MOST_WORDS)
    kept = whole & ((clause < 1) | (uses > 1) | is_listed | (name > 0))
    evidence = {key: values[kept] for key, values in evidence.items()}
    return Terms(words.opening[first], last, start[kept], uses[kept], line[start[kept]], evidence)


def _markup(batch: Batch) -> Bools:
    """(words,) those that hold any."""
    spans = [found.span() for found in _MARKUP.finditer(batch.text.string)]
    low, high = np.array(spans, np.int64).reshape(-1, 2).T
    return low.searchsorted(batch.end) > high.searchsorted(batch.start, "right")


def _names(batch: Batch, listed: Bools, markup: Bools) -> tuple[Ints, Bools]:
    """`name_end` and `in_name` for the user's terms, names, and titles in 《》."""
    spans = [(np.flatnonzero(listed),) * 2, *([names_in(batch)[:2]] if batch.name else [])]
    titles = [title.span(1) for title in _TITLE.finditer(batch.text.string)]
    low, high = np.array(titles, np.int64).reshape(-1, 2).T
    first, last = batch.start.searchsorted(low), batch.end.searchsorted(high, "right") - 1
    spans.append((first[first <= last], last[first <= last]))
    name_end, in_name = np.full(len(batch), -1), np.zeros(len(batch), bool)
    marked = np.append(0, markup.cumsum())
    for first, last in spans:
        is_text = marked[last + 1] == marked[first]
        first, last = first[is_text], last[is_text]
        name_end[first] = last
        in_name[ranges(first + 1, last - first)] = True
    return name_end, in_name
