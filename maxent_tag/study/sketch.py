"""A word sketch: the words that stand in each grammatical relation to a word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.errors import SettingError
from maxent_tag.grammar.lists import chinese_name
from maxent_tag.study.association import log_dice, pointwise_information
from maxent_tag.study.counting import DECIMALS
from maxent_tag.study.passages import Corpus, Passage, Row, check_tags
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


def sketch(
    corpus: Corpus, word: str, tags: Sequence[str], top: int | None, chinese: bool = False
) -> list[Row]:
    """word: one item of a pattern. tags: those of the items to keep. top: for each relation."""
    node = Pattern.parse(word)
    if len(node.slots) > 1:
        raise SettingError("a sketch is of one word. Give one, such as 学习 or 学习/NOUN.")
    total = _Sketch()
    corpus.study(partial(_sketch, node, tags), total.add, ("pos", "syntax", "role"))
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


def _sketch(node: Pattern, tags: Sequence[str], passage: Passage) -> _Sketch:
    batch = passage.batch
    if not len(batch):
        return _Sketch()
    assert batch.pos
    check_tags(tags, passage.tags)
    words, counts = np.array(batch.words(), object), ~is_punctuation(batch)
    is_node = np.zeros(len(batch), bool)
    is_node[node.starts(passage)] = True
    wanted = counts & tagged_as(batch.pos, tags) if tags else counts
    pairs: Counter[tuple[str, str]] = Counter()
    for relation, own, other in _links(batch):
        kept = is_node[own] & wanted[other]
        # No use of either word counts twice, so that logDice is at most 14.
        met = {(word, words[item]): item for word, item in zip(own[kept], other[kept], strict=True)}
        pairs.update((relation, words[item]) for item in set(met.values()))
    return _Sketch(pairs, Counter(words[counts].tolist()), int(is_node.sum()))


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
