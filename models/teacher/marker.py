"""The teacher of constituents: BERT's first eight layers, labelling characters as marks.py does."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from transformers import BertModel

from . import fused
from .marks import LABELS, LEVELS, best_labels, labels_of, marked_line
from .network import CHARACTER_WIDTH, Encoder, Vocabulary, batches, pretrained_bert
from .reading import Line
from .training import BATCH_ROWS, LENGTH_BLUR, fine_tune, frozen_rows, row_loss

LAYERS, FROZEN_LAYERS = 8, 3
LEVEL_WEIGHTS = (2.0, 1.0, 0.5)


class Marker(Encoder):
    def __init__(self, bert: BertModel) -> None:
        super().__init__(bert, LAYERS)
        self.marks = nn.Sequential(nn.Dropout(0.1), nn.Linear(CHARACTER_WIDTH, LEVELS * LABELS))

    def scores(self, rows: Tensor) -> Tensor:
        return self.marks(rows).float().view(-1, LEVELS, LABELS)


def train(texts: list[str], marked: list[str], epochs: int, checkpoint: Path) -> None:
    rng = random.Random(0)
    torch.manual_seed(0)
    marker = Marker(pretrained_bert())
    answers = [labels_of(line).T.tolist() for line in marked]
    inputs = frozen_rows(marker, FROZEN_LAYERS, texts)
    lengths, plan = [len(rows) for rows in inputs], []
    for _ in range(epochs):
        order = sorted(range(len(texts)), key=lambda i: lengths[i] + rng.uniform(0, LENGTH_BLUR))
        steps = batches(order, lengths, BATCH_ROWS)
        plan += rng.sample(steps, len(steps))

    def loss(rows: Tensor, batch: list[int]) -> Tensor:
        scores = marker.scores(rows)
        return sum(
            weight * row_loss(scores[:, level], [answers[number][level] for number in batch])
            for level, weight in enumerate(LEVEL_WEIGHTS)
        )

    fine_tune(marker, FROZEN_LAYERS, inputs, plan, loss)
    torch.save(marker.state_dict(), checkpoint)


class Labeller:
    def __init__(self, checkpoint: Path) -> None:
        self.vocabulary, self.marker = Vocabulary(), Marker(pretrained_bert())
        self.marker.load_state_dict(torch.load(checkpoint))
        self.marker.eval()
        self.layers = [fused.FusedLayer(layer, fused.Int8Product) for layer in self.marker.layers]

    def label(self, texts: list[str]) -> list[tuple[str, float]]:
        """Each text's marks, and the least probability of a label in them."""
        ids = [self.vocabulary.encode(text) for text in texts]
        lengths = [len(sentence) for sentence in ids]
        order = sorted(range(len(texts)), key=lengths.__getitem__)
        found: dict[int, tuple[str, float]] = {}
        for batch in batches(order, lengths, fused.BATCH_ROWS):
            for number, scores in zip(batch, self._scores([ids[i] for i in batch]), strict=True):
                labels = best_labels(scores)
                least = np.take_along_axis(scores, labels[..., None], axis=2).min()
                found[number] = marked_line(texts[number], labels), float(np.exp(least))
        return [found[number] for number in range(len(texts))]

    def part(self, lines: list[Line]) -> Iterator[str]:
        """Rows like those of the marked sentences, but with a confidence for the source."""
        for line, (marks, sure) in zip(lines, self.label([one.text for one in lines]), strict=True):
            yield f"{line.genre}\t{sure:.2f}\t{line.text}\t{marks}\n"

    @torch.inference_mode()
    def _scores(self, ids: list[list[int]]) -> Iterator[np.ndarray]:
        lengths = [len(sentence) for sentence in ids]
        rows = fused.encode(self.layers, self.marker.embedded(ids), lengths)
        for scores in self.marker.scores(rows).log_softmax(dim=2).split(lengths):
            yield scores[1:-1].numpy()
