"""What each template of a model is worth: the accuracy lost when its weights are left out.

Usage: python benchmarks/templates.py CONLLU... [-m MODEL] [--every N]
Words are the corpus's own. A table is scored on its own decisions, and nothing is fitted again,
so a template whose work others could take over looks better than it is.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from maxent_tag.arrays import Floats, Ints
from maxent_tag.core.softmax import grouped_softmax
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.features.arcs import Arcs, TreeArcs
from maxent_tag.features.atoms import AtomFrame
from maxent_tag.features.frame import Rows
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.tagset import plain_pos
from maxent_tag.layers.base import LONGEST
from maxent_tag.layers.candidates import Candidates
from maxent_tag.layers.pos import PosLayer
from maxent_tag.layers.role import RoleLayer
from maxent_tag.layers.syntax import SyntaxLayer, pass_name, possible_heads, ranked_arcs
from maxent_tag.layers.table import Table
from maxent_tag.layers.word_chain import WordChain
from maxent_tag.layers.words import BEGINS, ENDS
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.atoms import atoms

# From the scores of a table's rows to its accuracy.
Judge = Callable[[Floats], float]


def labels_judge(right: Ints, meaning: Ints | None = None) -> Judge:
    def judge(scores: Floats) -> float:
        best = scores.argmax(axis=1)
        return float(np.mean((best if meaning is None else meaning[best]) == right))

    return judge


def heads_judge(right: Ints, sizes: Ints, heads: Ints) -> Judge:
    def judge(scores: Floats) -> float:
        found = Candidates(sizes, heads, grouped_softmax(scores[:, 0], sizes)[0])
        return float(np.mean(found.likeliest()[0] == right))

    return judge


def tables(model: Model, gold: Batch) -> Iterator[tuple[str, Table, Rows, Judge]]:
    assert gold.pos and gold.relation and gold.head is not None
    if cutter := model.layer(WordChain):
        lines = gold.text.slices(gold.line_start, gold.line_end)
        cut = atoms(lines, model.rules, split_sentences=False).batch
        places = BEGINS * np.isin(cut.start, gold.start) + ENDS * np.isin(cut.end, gold.end)
        rows = AtomFrame(cut, model.folding(cut.text), model.lexicon).rows()
        yield "words", cutter.table, rows, labels_judge(places)
    analysis = model.analyse(gold, model.running(model.layers), {})
    tags, words = analysis.frame(TagFrame), np.arange(len(gold))
    if pos := model.layer(PosLayer):
        parts = plain_pos(type(gold.pos)(pos.table.labels, np.arange(pos.table.width)))
        judge = labels_judge(gold.pos.ids_in(parts.names), parts.ids)
        yield "pos", pos.table, analysis.frame(WordFrame).rows(), judge
    if not (syntax := model.layer(SyntaxLayer)):
        return
    dependents, heads, sizes = possible_heads(tags, syntax.leaves).of(words)
    judge = heads_judge(gold.head, sizes, heads)
    yield pass_name(0), syntax.passes[0], Arcs(tags, dependents, heads), judge
    later = zip(syntax.passes[1:], syntax.narrowing(tags), strict=False)
    for number, (table, before) in enumerate(later, 1):
        judge = heads_judge(gold.head, before.sizes, before.heads)
        yield pass_name(number), table, ranked_arcs(tags, before, syntax.pairs), judge
    parse = analysis.frame(RelationFrame)
    judge = labels_judge(gold.relation.ids_in(syntax.relations.labels))
    yield "relations", syntax.relations, TreeArcs(parse.tree, words, gold.head), judge
    if role := model.layer(RoleLayer):
        yield "role", role.table, parse.rows(), labels_judge(tree_roles(gold).ids)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("-m", "--model")
    parser.add_argument("--every", type=int, default=1, help="use every Nth sentence")
    options = parser.parse_args()
    model = store.load(options.model)
    assert isinstance(model, Model)
    sentences = [one for path in options.corpora for one in read_corpus(path)][:: options.every]
    gold = Batch.from_sentences([one for one in sentences if len(one.words) <= LONGEST])
    for name, table, rows, judge in tables(model, gold):
        scores, keys = table.sums(rows), table.templates.keys(rows)
        whole, found = judge(scores), table.index.rows(keys)
        print(f"{name}: {100 * whole:.2f}")
        losses = []
        for text, own in zip(table.templates.texts, found, strict=True):
            weights = table.weights.take(own, axis=0, mode="clip")[:, : table.width]
            losses.append((whole - judge(scores - weights * np.float32(table.scale)), text))
        for loss, text in sorted(losses):
            print(f"  {100 * loss:6.2f}  {text}")


if __name__ == "__main__":
    main()
