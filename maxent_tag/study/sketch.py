"""A word sketch: the words that stand in each grammatical relation to a word."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.errors import SettingError
from maxent_tag.grammar.lists import chinese_name
from maxent_tag.study.association import log_dice, pointwise_information
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.counting import Query
from maxent_tag.study.passages import DECIMALS, Passage, Row, check_tags
from maxent_tag.study.patterns import Pattern
from maxent_tag.study.word_classes import is_punctuation, tagged_as, universal

KEYS = ("relation", "item", "count", "pmi", "log_dice")

_ROLES = ("subject", "object", "attribute", "adverbial", "complement")
_COORDINATE = "and-or"
# A word so attached is part of its head's phrase or marks it, whatever role it shares.
_NO_LINK = ("conj", "cop", "flat", "fixed", "appos", "case", "cc", "mark", "punct", "discourse")


@dataclass
class _Sketch:
    """pairs: by relation and item. words: every word's count. uses: those of the word itself."""

    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    uses: int = 0

    def add(self, other: "_Sketch") -> None:
        self.pairs.update(other.pairs)
        self.words.update(other.words)
        self.uses += other.uses


def sketches(corpus: Corpus, word: str, query: Query, top: int | None) -> dict[Any, list[Row]]:
    """The rows of each group. word: one item of a pattern. top: for each relation."""
    node = Pattern.parse(word)
    if len(node.slots) > 1:
        raise SettingError("a sketch is of one word. Give one, such as 学习 or 学习/NOUN.")
    totals: defaultdict[Any, _Sketch] = defaultdict(_Sketch)

    def add(found: dict[Any, _Sketch]) -> None:
        for group, one in found.items():
            totals[group].add(one)

    corpus.study(partial(_sketches, node, query), add, ("pos", "syntax", "role"))
    return {group: _rows(total, top, query.chinese) for group, total in totals.items()}


def _rows(total: _Sketch, top: int | None, chinese: bool) -> list[Row]:
    together = np.array(list(total.pairs.values()))
    others = np.array([total.words[item] for _, item in total.pairs])
    pmi = pointwise_information(together, total.uses, others, total.words.total())
    dice = log_dice(together, total.uses, others)
    figures = zip(together.tolist(), pmi.tolist(), dice.tolist(), strict=True)
    found = [(*pair, *row) for pair, row in zip(total.pairs, figures, strict=True)]
    rows, shown = [], Counter[str]()
    for relation, item, count, *scores in sorted(found, key=lambda r: (r[0], -r[4], -r[2], r[1])):
        shown[relation] += 1
        if top is None or shown[relation] <= top:
            name = _in_chinese(relation) if chinese else relation
            rounded = (round(score, DECIMALS) + 0.0 for score in scores)
            rows.append(dict(zip(KEYS, (name, item, count, *rounded), strict=True)))
    return rows


def _in_chinese(relation: str) -> str:
    role, inverse, _ = relation.partition("-of")
    return "并列" if relation == _COORDINATE else "作" * bool(inverse) + chinese_name(role)


def _sketches(node: Pattern, query: Query, passage: Passage) -> dict[Any, _Sketch]:
    batch = passage.batch
    if not len(batch):
        return {}
    assert batch.pos
    check_tags(query.tags, passage.tags)
    written, counts = batch.words(), ~is_punctuation(batch)
    words = np.array([*map(query.aliases.get, written, written)], object)
    first, last = node.matches(passage)
    is_node = np.zeros(len(batch), bool)
    is_node[first[first == last]] = True
    for text in node.slots[0].texts if query.aliases else ():
        is_node |= words == query.aliases.get(text, text)
    wanted = counts & ~query.stop.stops(batch)
    if query.tags:
        wanted &= tagged_as(batch.pos, query.tags)
    groups, of_lines = passage.groups(query.group_by)
    group = of_lines[batch.line[batch.sentence]]
    found = [_Sketch(uses=n) for n in np.bincount(group[is_node], minlength=len(groups)).tolist()]
    for (number, word), n in Counter(
        zip(group[counts].tolist(), words[counts], strict=True)
    ).items():
        found[number].words[word] = n
    for relation, own, other in _links(batch):
        kept = is_node[own] & wanted[other]
        # No use of either word counts twice, so that logDice is at most 14.
        met = {(word, words[item]): item for word, item in zip(own[kept], other[kept], strict=True)}
        for item in set(met.values()):
            found[group[item]].pairs[relation, words[item]] += 1
    return dict(zip(groups, found, strict=True))


def _links(batch: Batch) -> Iterator[tuple[str, Ints, Ints]]:
    """Each relation, with the words that have it and the words that they have it to."""
    assert batch.head is not None and batch.relation and batch.role and batch.pos
    kind = batch.relation.renamed([name.partition(":")[0] for name in batch.relation.names])
    head, role = batch.head.copy(), batch.role.ids_in(_ROLES)
    role[kind.among(*_NO_LINK) | (head == ROOT)] = -1
    # 把书看完 and 书被看完 both tell what one can 看.
    role[batch.relation.among("obl:patient", "nsubj:pass")] = _ROLES.index("object")

    # The tree hangs 他 and 是 from 学生, but they are the subject and the object of 是.
    (copulas,) = (kind.among("cop") & (head != ROOT)).nonzero()
    copula_of = np.full(len(batch) + 1, ROOT)
    copula_of[head[copulas]] = copulas
    moves = batch.role.among("subject", "adverbial") & (copula_of[head] != ROOT)
    head[moves] = copula_of[head[moves]]
    head[batch.head[copulas]], role[batch.head[copulas]] = copulas, _ROLES.index("object")

    # In 喝茶和咖啡, both are objects.
    (later,) = (kind.among("conj") & (batch.head != ROOT)).nonzero()
    earlier = batch.head[later]
    shares = ~universal(batch.pos).among("VERB")[later] & (copula_of[later] == ROOT)
    head[later[shares]], role[later[shares]] = head[earlier[shares]], role[earlier[shares]]
    yield _COORDINATE, np.append(earlier, later), np.append(later, earlier)

    for number, name in enumerate(_ROLES):
        (dependants,) = (role == number).nonzero()
        yield name, head[dependants], dependants
        yield f"{name}-of", dependants, head[dependants]
