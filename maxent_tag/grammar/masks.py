"""Questions asked of every word of a batch at once. Each answer is a mask over the words."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np

from maxent_tag.arrays import Bools, Ints, lazy
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.grammar.lists import WordLists

SUBJECT, PREDICATE, OBJECT, ATTRIBUTE, ADVERBIAL, COMPLEMENT, NONE = range(len(ROLES))

_MANY_WORDS, _FEW_VALUES = 2000, 7

# Masks, each with the value that its words take. A later rule overrides an earlier one.
Rules = list[tuple[Bools, int | Ints]]


def some(words: Bools) -> bool:
    """`words.any()`, in a tenth of the time on one sentence."""
    return 1 in words.tobytes()


def apply(rules: Rules, values: Ints) -> Ints:
    values = values.copy()
    for words, value in rules:
        if isinstance(value, int):
            values[words] = value
        else:
            np.putmask(values, words, value)
    return values


class _Matches(dict[str, Bools]):
    """Which of some names match each pattern: `aux` takes in `aux:pass`, and `aux:` does not."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._spellings = [(name, f"{name}:", name.partition(":")[0]) for name in names]

    def __missing__(self, patterns: str) -> Bools:
        wanted = set(patterns.split())
        self[patterns] = np.array([not wanted.isdisjoint(one) for one in self._spellings], bool)
        return self[patterns]


_matches = lru_cache(maxsize=64)(_Matches)


def labelled(labels: Labels, patterns: str) -> Bools:
    """Which words match a pattern."""
    return _matches(labels.names)[patterns].take(labels.ids)


class _Masks(dict[str, Bools]):
    """Masks by name, each made when first wanted. They are shared, so they are read-only."""

    def __init__(self, tables: Mapping[str, Bools], ids: Ints) -> None:
        self._tables, self._ids = tables, ids
        is_few = len(ids) < _MANY_WORDS
        self._narrow = None if is_few else ids.astype(np.min_scalar_type(ids.max()))

    def __missing__(self, names: str) -> Bools:
        table = self._tables[names]
        if self._narrow is None or np.count_nonzero(table) > _FEW_VALUES:
            mask = table.take(self._ids)
        else:  # several comparisons of narrow numbers cost less than one gather
            mask = np.zeros(len(self._ids), bool)
            for value in table.nonzero()[0].tolist():
                mask |= self._narrow == value
        mask.setflags(write=False)
        self[names] = mask
        return mask


def label_masks(labels: Labels) -> Callable[[str], Bools]:
    """`labelled` for labels that are asked many questions."""
    return _Masks(_matches(labels.names), labels.ids).__getitem__


def chain_ends(target: Ints) -> Ints:
    """Follow each word's target to a word that is its own: [0, 0, 1, 3] gives [0, 0, 0, 3]."""
    # Each round doubles the distance covered, and the bound holds even if there is a cycle.
    for _ in range(len(target).bit_length()):
        further = target.take(target)
        if not np.count_nonzero(further != target):
            break
        target = further
    return target


def depths(head: Ints) -> Ints:
    """How many arcs lie between each word and its root."""
    depth, above = (
        (head != ROOT).astype(np.int64),
        np.where(head == ROOT, np.arange(len(head)), head),
    )
    for _ in range(len(head).bit_length()):
        more = depth.take(above)
        if not np.count_nonzero(more):
            break
        depth, above = depth + more, above.take(above)
    return depth


class Words:
    """Forms, tags and neighbours. Lists and tags are named in one string, with spaces between."""

    def __init__(self, batch: Batch, lists: WordLists, entries: Ints | None = None) -> None:
        assert batch.pos
        self.batch, self.pos, self.lists = batch, batch.pos, lists
        self.entries = lists.entries(batch.word_hashes) if entries is None else entries
        self.continues = batch.position > 0
        self.size = batch.end - batch.start
        self.single = self.size == 1
        self.listed = _Masks(lists.tables, self.entries).__getitem__
        self.tagged = label_masks(self.pos)

    @lazy
    def index(self) -> Ints:
        return np.arange(len(self.batch))

    def recut(self, batch: Batch, source: Ints) -> "Words":
        """The same text in other words. Those as long as their `source` here are unchanged."""
        entries = self.entries.take(source)
        (new,) = (batch.end - batch.start != self.size.take(source)).nonzero()
        entries[new] = self.span_entries(batch.start.take(new), batch.end.take(new))
        return Words(batch, self.lists, entries)

    def span_entries(self, start: Ints, end: Ints) -> Ints:
        return self.lists.entries(self.batch.text.hashes(start, end))

    def spelled(self, names: str, start: Ints, end: Ints) -> Bools:
        """Which spans of the text are in these lists."""
        return self.lists.members(names).take(self.span_entries(start, end))

    def begin_like(self, names: str) -> Bools:
        """Which words have the first character of a word in these lists."""
        first = self.batch.text.codes.take(self.batch.start)
        return self.lists.initials(names).take(first, mode="clip")

    def ending(self, names: str) -> Bools:
        """Which words end in a character that is in these lists."""
        return self.lists.members(names).take(self._last_characters)

    @lazy
    def _last_characters(self) -> Ints:
        codes = self.batch.text.codes.take(self.batch.end - 1)
        return self.lists.character_entries(codes).astype(np.int64)

    def follows(self, words: Bools) -> Bools:
        """Which words come straight after one of these, in the same sentence."""
        found = self.continues.copy()
        found[1:] &= words[:-1]
        return found

    def precedes(self, words: Bools) -> Bools:
        found = np.zeros(len(words), bool)
        found[:-1] = words[1:] & self.continues[1:]
        return found

    def next_of(self, words: Bools) -> Ints:
        """The first of these words at or after each word, or else the number of words."""
        return np.minimum.accumulate(np.where(words, self.index, len(words))[::-1])[::-1]


class Tree(Words):
    """Heads and dependents too. A root is its own head here."""

    def __init__(self, batch: Batch, lists: WordLists, entries: Ints | None = None) -> None:
        super().__init__(batch, lists, entries)
        assert batch.relation and batch.head is not None
        self.attach(np.where(batch.head == ROOT, self.index, batch.head), batch.relation)

    def attach(self, head: Ints, relation: Labels) -> None:
        self.head, self.relation, self.root = head, relation, head == self.index
        self.before, self.after = self.index < head, self.index > head
        self.related = label_masks(relation)

    def has(self, dependents: Bools) -> Bools:
        """Which words are the head of one of these."""
        found = np.zeros(len(dependents), bool)
        found[self.head.compress(dependents)] = True
        return found

    def under(self, heads: Bools) -> Bools:
        return heads.take(self.head)

    @lazy
    def _past_all(self) -> Ints:
        return np.full(len(self.head), len(self.head))

    def follows_sibling(self, siblings: Bools) -> Bools:
        first, words = self._past_all.copy(), siblings.nonzero()[0][::-1]
        first[self.head.take(words)] = words
        return first.take(self.head) < self.index

    def precedes_sibling(self, siblings: Bools) -> Bools:
        last, words = np.zeros(len(siblings), np.int64), siblings.nonzero()[0]
        last[self.head.take(words)] = words
        return last.take(self.head) > self.index


def humans(words: Words) -> Bools:
    """The words that are likely to stand for people: 他, 妈妈, 服务员, and any name."""
    noun = words.tagged("NOUN") & words.ending("person_tail") & ~words.listed("not_person")
    return noun | words.listed("personal_pronoun person") | words.tagged("PROPN")
