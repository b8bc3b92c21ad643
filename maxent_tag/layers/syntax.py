"""The syntax layer: each word's head, chosen in several passes, and then its relation.

The first pass scores every head with cheap features. Each later pass scores the likely ones again,
with features that also look at the heads that the pass before preferred.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from maxent_tag.archive import Dump, Section, nested
from maxent_tag.arrays import Floats, Ints, run_slices
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.core.softmax import grouped_softmax
from maxent_tag.corpus.batch import ROOT, Answers, Labels
from maxent_tag.features.arcs import Arcs, RankedArcs, TreeArcs
from maxent_tag.features.pairs import NO_PAIRS, Pairs
from maxent_tag.features.phrases import PhraseFrame
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame, TreeFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.layers.base import LONGEST, Analysis, Layer
from maxent_tag.layers.candidates import Candidates, PossibleHeads
from maxent_tag.layers.table import ROWS_AT_ONCE, Table

ROOT_RELATION = "root"
_FRAMES = (WordFrame, TagFrame, TreeFrame)


class Thresholds(NamedTuple):
    """The work that a pass saves. These defaults are for models that store none.

    sure: a word that comes with a head more probable than this is not weighed again.
    least: a head that leaves less probable than this is dropped.
    """

    sure: float = 1.0
    least: float = 0.0


def possible_heads(tags: TagFrame, leaves: Sequence[str]) -> PossibleHeads:
    return PossibleHeads(tags.batch, ~tags.labels.among(*leaves))


def first_pass(
    table: Table, tags: TagFrame, possible: PossibleHeads, words: Ints, thresholds: Thresholds
) -> Candidates:
    parts = []
    # A slice may run over by one word's heads.
    for part in run_slices(possible.sizes.take(words), ROWS_AT_ONCE - LONGEST):
        dependents, heads, sizes = possible.of(words[part])
        scores = table.sums(Arcs(tags, dependents, heads))[:, 0]
        found = Candidates(sizes, heads, grouped_softmax(scores, sizes)[0])
        parts.append(found.plausible(thresholds.least))
    return Candidates.joined(parts)


def ranked_arcs(tags: TagFrame, before: Candidates, pairs: Pairs) -> RankedArcs:
    tree = TreeFrame(tags, *before.likeliest())
    return RankedArcs(tree, before.words, before.heads, before.probabilities, pairs)


def later_pass(
    table: Table, arcs: RankedArcs, before: Candidates, thresholds: Thresholds
) -> Candidates:
    """`arcs` are those of `before`. A word that is decided keeps its heads and probabilities."""
    undecided = before.undecided(thresholds.sure)
    (rows,) = undecided.repeat(before.sizes).nonzero()
    p = before.probabilities.copy()
    if len(rows):
        p[rows] = grouped_softmax(table.sums(arcs.part(rows))[:, 0], before.sizes[undecided])[0]
    return Candidates(before.sizes, before.heads, p).plausible(thresholds.least)


def tree_arcs(tree: TreeFrame) -> TreeArcs:
    return TreeArcs(tree, np.arange(len(tree.heads)), tree.heads)


def related(table: Table, tree: TreeFrame, p: Floats) -> RelationFrame:
    """The likeliest relations by `p`, given that the root, and no other word, is `root`."""
    root = table.labels.index(ROOT_RELATION)
    allowed = p.copy()
    allowed[:, root] = np.where(tree.heads == ROOT, 2, -1)
    chosen = np.arange(len(p)), allowed.argmax(axis=1)
    relations, allowed[chosen] = Labels(table.labels, chosen[1], p[chosen]), -1
    parsed = tree.batch.changed(pos=tree.tags.plain, head=tree.heads, relation=relations)
    return RelationFrame(tree, relations, allowed, tree_roles(parsed))


@dataclass(frozen=True)
class SyntaxLayer(Layer):
    """thresholds: for each pass. slight: see `Candidates.best_tree`.

    leaves: the tags of words that are not offered as heads.
    """

    name, fills, needs = "syntax", ("head", "relation"), ("pos",)
    passes: tuple[Table, ...]
    relations: Table
    thresholds: tuple[Thresholds, ...]
    slight: float
    pairs: Pairs
    leaves: tuple[str, ...]

    def narrowing(self, tags: TagFrame) -> Iterator[Candidates]:
        """The candidates after each pass."""
        possible, words = possible_heads(tags, self.leaves), np.arange(len(tags.batch))
        yield (found := first_pass(self.passes[0], tags, possible, words, self.thresholds[0]))
        for table, thresholds in zip(self.passes[1:], self.thresholds[1:], strict=True):
            yield (
                found := later_pass(table, ranked_arcs(tags, found, self.pairs), found, thresholds)
            )

    def parse(self, tags: TagFrame) -> RelationFrame:
        *_, candidates = self.narrowing(tags)
        tree = TreeFrame(tags, *candidates.best_tree(tags.batch, self.slight))
        p = self.relations.probabilities(tree_arcs(tree))
        return related(self.relations, tree, p)

    def run(self, analysis: Analysis) -> Answers:
        analysis.frames.append(parse := self.parse(analysis.frame(TagFrame)))
        # The relation's confidence is that of the whole arc: p(head) p(relation | head).
        own = parse.relations
        relations = Labels(own.names, own.ids, parse.tree.confidence * own.confidence)
        return {"head": parse.tree.heads, "relation": relations}

    def within_phrases(self, analysis: Analysis) -> Answers:
        """The tree, with all arcs into or out of a phrase at its word nearest the root.

        A moved word's new head is nearer the root than it is, so a tree stays a tree.
        """
        frame, heads = analysis.frame(PhraseFrame), analysis.answers["head"]
        own, above = frame.of_word, frame.of_word.take(frame.edges.up)
        top = frame.tops.take(own)
        is_stray = (own != above) & (top != frame.edges.index)
        new = np.where(own != above, np.where(is_stray, top, frame.tops.take(above)), heads)
        (moved,) = (new != heads).nonzero()
        if not len(moved):
            return {}
        p = self.relations.probabilities(TreeArcs(frame.edges.tree, moved, new.take(moved)))
        p[:, self.relations.labels.index(ROOT_RELATION)] = -1
        relations = analysis.answers["relation"].take(frame.edges.index)
        relations.ids[moved], relations.confidence[moved] = p.argmax(axis=1), 0
        return {"head": new, "relation": relations}

    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        parse, texts = analysis.frame(RelationFrame), analysis.batch.words()
        narrowing = list(self.narrowing(parse.tree.tags))
        relations = self.relations.decisions(tree_arcs(parse.tree), parse.relations, items)
        for word, relation in zip(items, relations, strict=True):
            yield {"head": self._head(parse.tree, narrowing, word, texts), "relation": relation}

    def _head(
        self, tree: TreeFrame, narrowing: Sequence[Candidates], word: int, texts: Sequence[str]
    ) -> Decision:
        """The last pass that weighed the word's head against another. A label is like 3:学习."""
        tags, chosen = tree.tags, tree.heads[word]
        first = word - tags.batch.position[word]
        may_head = ~tags.labels.among(*self.leaves)
        may_head[chosen] |= chosen != ROOT  # A leaf, if no tree could be made without one.
        offered = PossibleHeads(tags.batch, may_head).of(np.array([word]))
        table, arcs = self.passes[0], Arcs(tags, *offered[:2])
        for later, thresholds, before in zip(
            self.passes[1:], self.thresholds[1:], narrowing, strict=False
        ):
            rows = before.rows_of(np.array([word]))
            if before.undecided(thresholds.sure)[word] and chosen in before.heads[rows]:
                table, arcs = later, ranked_arcs(tags, before, self.pairs).part(rows)
        heads = arcs.heads.tolist()
        labels = ["0:root" if at == ROOT else f"{at - first + 1}:{texts[at]}" for at in heads]
        return table.choice(arcs, labels, heads.index(chosen))

    def summaries(self) -> list[Summary]:
        tables = {pass_name(number): table for number, table in enumerate(self.passes)}
        tables["relations"] = self.relations
        return [one for name, table in tables.items() for one in table.summaries(name)]

    def dump(self) -> Dump:
        parts = {f"heads{number}": table.dump() for number, table in enumerate(self.passes)}
        parts["relations"] = self.relations.dump()
        if self.pairs.entries.any():
            parts["pairs"] = self.pairs.dump()
        for number, thresholds in enumerate(self.thresholds):
            parts[f"heads{number}"].fields.update(thresholds._asdict())
        return nested(parts, passes=len(self.passes), slight=self.slight, leaves=self.leaves)

    @classmethod
    def restore(cls, section: Section) -> Self:
        passes = [Table.restore(section.part("heads0"), Arcs, _FRAMES[:2], labelled=False)]
        for number in range(1, section.field("passes", int)):
            part = section.part(f"heads{number}")
            passes.append(Table.restore(part, RankedArcs, _FRAMES, labelled=False))
        relations = Table.restore(section.part("relations"), TreeArcs, _FRAMES, labelled=True)
        section.require(ROOT_RELATION in relations.labels, "relations/labels")
        thresholds = tuple(
            Thresholds(
                *(_share(part, name, usual) for name, usual in Thresholds()._asdict().items())
            )
            for part in (section.part(f"heads{number}") for number in range(len(passes)))
        )
        pairs = Pairs.restore(section.part("pairs")) if "pairs" in section.fields else NO_PAIRS
        leaves = section.strings("leaves") if "leaves" in section.fields else ()
        return cls(
            tuple(passes), relations, thresholds, _share(section, "slight", 0.0), pairs, leaves
        )


def _share(section: Section, name: str, usual: float) -> float:
    value = section.field(name, float) if name in section.fields else usual
    section.require(0 <= value <= 1, name)
    return value


def pass_name(number: int) -> str:
    return f"heads, pass {number + 1}"
