"""Labelling sentences with a trained teacher, as CoNLL-U."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from . import fused
from .decoding import best_heads, best_names, cut
from .network import IMPOSSIBLE, PRECISION, Nodes, Teacher, Vocabulary, batches
from .reading import Line, read_sentences

PART_SENTENCES = 1000


class Labeller:
    def __init__(self, checkpoint: Path) -> None:
        self.vocabulary = Vocabulary()
        self.teacher = Teacher.load(checkpoint).to(PRECISION)
        self.layers = [fused.FusedLayer(layer) for layer in self.teacher.layers]

    def label(self, texts: list[str]) -> list[str]:
        """A CoNLL-U sentence for each text."""
        ids = [self.vocabulary.encode(text) for text in texts]
        lengths = [len(sentence) for sentence in ids]
        order = sorted(range(len(texts)), key=lengths.__getitem__)
        blocks: dict[int, str] = {}
        with torch.inference_mode():
            for batch in batches(order, lengths, fused.BATCH_ROWS):
                done = self._label_batch([texts[i] for i in batch], [ids[i] for i in batch])
                blocks.update(zip(batch, done, strict=True))
        return [blocks[number] for number in range(len(texts))]

    def part(self, lines: list[Line]) -> Iterator[str]:
        for line, block in zip(lines, self.label([line.text for line in lines]), strict=True):
            yield f"# genre = {line.genre}\n# source = {line.source}\n{block}"

    def _label_batch(self, texts: list[str], ids: list[list[int]]) -> Iterator[str]:
        teacher, lengths = self.teacher, [len(sentence) for sentence in ids]
        rows = fused.encode(self.layers, teacher.embedded(ids), lengths)
        begins = teacher.boundary(rows).argmax(dim=1).split(lengths)
        name_scores = teacher.entity(rows).float().log_softmax(dim=1).split(lengths)
        cuts = [cut(text, flags[1:-1].tolist()) for text, flags in zip(texts, begins, strict=True)]
        analyses = self._analyse(rows, Nodes.of([words for words, _ in cuts]))
        for text, (words, spaced), scores in zip(texts, cuts, name_scores, strict=True):
            _root, *own = islice(analyses, len(words) + 1)
            names = best_names(scores[1:-1].numpy(), words)
            confidence = sum(probability for *_, probability in own) / len(own)
            lines = [f"# text = {text}", f"# confidence = {confidence:.3f}"]
            for place, (tag, head, relation, _) in enumerate(own):
                upos, xpos = teacher.tags[tag]
                misc = [] if names[place] == "O" else [f"NE={names[place]}"]
                misc += [] if spaced[place] else ["SpaceAfter=No"]
                lines.append(
                    f"{place + 1}\t{words[place]}\t_\t{upos}\t{xpos}\t_\t{head}"
                    f"\t{teacher.relations[relation]}\t_\t{'|'.join(misc) or '_'}"
                )
            yield "\n".join(lines) + "\n\n"

    def _analyse(self, rows: torch.Tensor, nodes: Nodes) -> Iterator[tuple[int, int, int, float]]:
        """Each node's tag, head and relation, and the product of their probabilities."""
        teacher = self.teacher
        vectors = teacher.node_vectors(rows, nodes)
        tag_chance, tags = teacher.tag(vectors).float().softmax(dim=1).max(dim=1)
        arcs = teacher.arcs(vectors, nodes).softmax(dim=2)
        counts = np.count_nonzero(nodes.present.numpy(), axis=1) - 1
        heads = torch.from_numpy(best_heads(arcs.numpy(), counts))[nodes.present]
        head_chance = arcs[nodes.present].gather(1, heads[:, None])[:, 0]
        scores = teacher.relation_scores(vectors, nodes, heads)
        scores[:, teacher.relations.index("root")] = torch.where(heads > 0, IMPOSSIBLE, -IMPOSSIBLE)
        relation_chance, relations = scores.softmax(dim=1).max(dim=1)
        chance = tag_chance * head_chance * relation_chance
        return zip(tags.tolist(), heads.tolist(), relations.tolist(), chance.tolist(), strict=True)


def label_parts(
    label: Callable[[list[Line]], Iterable[str]],
    sentences: Path,
    parts: Path,
    worker: tuple[int, int],
) -> None:
    """Write this worker's missing parts. Each is `parts` with its first number for a stem."""
    lines = read_sentences(sentences)
    parts.parent.mkdir(parents=True, exist_ok=True)
    for start in range(0, len(lines), PART_SENTENCES)[worker[0] - 1 :: worker[1]]:
        path, started = parts.with_stem(f"{start:07}"), time.monotonic()
        if path.exists():
            continue
        # A part gets its name only when it is whole, so that a stopped run can resume.
        unfinished = path.with_suffix(".{}-{}.tmp".format(*worker))
        unfinished.write_text("".join(label(lines[start : start + PART_SENTENCES])), "utf-8")
        unfinished.replace(path)
        print(f"{path}: {time.monotonic() - started:.0f} s", file=sys.stderr)
