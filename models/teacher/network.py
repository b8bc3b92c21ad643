"""The network: BERT's first ten layers, and a small classifier for each decision.

A batch is flat. Its *rows* are each sentence's start mark, characters and end mark, end to end.
Its *nodes* are each sentence's root and words, end to end.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoTokenizer, BertConfig, BertModel

from .decoding import NAME_LABELS

PRETRAINED = "google-bert/bert-base-chinese"
LAYERS = 10
CHARACTER_WIDTH, WORD_WIDTH, ARC_WIDTH, RELATION_WIDTH = 768, 1024, 256, 512
FARTHEST = 20
IMPOSSIBLE = -1e4
# Where the processor lacks bfloat16, emulating it is slower than float32.
PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
# Marks that BERT's vocabulary lacks, and their nearest in it.
_STAND_INS = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "—": "-", "…": "."})


class Vocabulary:
    def __init__(self) -> None:
        self.ids: dict[str, int] = AutoTokenizer.from_pretrained(PRETRAINED).get_vocab()

    def encode(self, text: str) -> list[int]:
        """A sentence's rows. Spaces have none, and a Latin word is spelt out: a ##b ##c."""
        pieces, in_latin = ["[CLS]"], False
        for character in text.translate(_STAND_INS):
            latin = character.isascii() and character.isalnum()
            if not character.isspace():
                pieces.append(("##" if latin and in_latin else "") + character.lower()[0])
            in_latin = latin
        unknown = self.ids["[UNK]"]
        return [self.ids.get(piece, unknown) for piece in (*pieces, "[SEP]")]


class Nodes(NamedTuple):
    """Each node's first and last row, and its sentence's root. present: (sentences, places)."""

    first: Tensor
    last: Tensor
    root: Tensor
    present: Tensor

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> Self:
        sizes = np.array([size for words in sentences for size in (1, *map(len, words))])
        counts = np.array([len(words) + 1 for words in sentences])
        end_marks_before = np.arange(len(counts)).repeat(counts)
        last = sizes.cumsum() - 1 + end_marks_before
        root = (counts.cumsum() - counts).repeat(counts)
        present = np.arange(counts.max()) < counts[:, None]
        return cls(*map(torch.from_numpy, (last - sizes + 1, last, root, present)))

    def padded(self, values: Tensor) -> Tensor:
        """From (nodes, width) to (sentences, places, width)."""
        table = values.new_zeros(*self.present.shape, values.shape[1])
        table[self.present] = values
        return table


def pretrained_bert() -> BertModel:
    # Dropout inside BERT is slow on a CPU.
    return BertModel.from_pretrained(
        PRETRAINED,
        attn_implementation="sdpa",
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )


class Encoder(nn.Module):
    """BERT's first layers."""

    def __init__(self, bert: BertModel, layers: int) -> None:
        super().__init__()
        self.embed, self.layers = bert.embeddings, bert.encoder.layer[:layers]

    def embedded(self, sentences: Sequence[list[int]]) -> Tensor:
        ids = torch.tensor([[piece for sentence in sentences for piece in sentence]])
        places = torch.cat([torch.arange(len(sentence)) for sentence in sentences])[None]
        return self.embed(ids, token_type_ids=torch.zeros_like(ids), position_ids=places)[0]


class Teacher(Encoder):
    """`boundary` and `entity` score rows; `tag`, `arcs` and `relation_scores` score nodes."""

    def __init__(self, bert: BertModel, tags: list[tuple[str, str]], relations: list[str]) -> None:
        super().__init__(bert, LAYERS)
        self.tags, self.relations = tags, relations
        self.boundary = nn.Linear(CHARACTER_WIDTH, 2)
        self.entity = nn.Linear(CHARACTER_WIDTH, len(NAME_LABELS))
        self.word = nn.Sequential(
            nn.Dropout(0.15), nn.Linear(2 * CHARACTER_WIDTH, WORD_WIDTH), nn.GELU()
        )
        self.tag = nn.Linear(WORD_WIDTH, len(tags))
        self.head = nn.Linear(WORD_WIDTH, ARC_WIDTH)
        self.dependent = nn.Linear(WORD_WIDTH, ARC_WIDTH)
        self.distance = nn.Linear(WORD_WIDTH, 2 * FARTHEST + 1)
        self.relation = nn.Sequential(
            nn.Linear(2 * WORD_WIDTH, RELATION_WIDTH),
            nn.GELU(),
            nn.Linear(RELATION_WIDTH, len(relations)),
        )

    @classmethod
    def pretrained(cls, tags: list[tuple[str, str]], relations: list[str]) -> Self:
        return cls(pretrained_bert(), tags, relations)

    @classmethod
    def load(cls, checkpoint: Path) -> Self:
        tags, relations, weights = torch.load(checkpoint, mmap=True)
        with torch.device("meta"):
            teacher = cls(BertModel(BertConfig.from_pretrained(PRETRAINED)), tags, relations)
        teacher.load_state_dict(weights, assign=True)
        return teacher.eval()

    def save(self, checkpoint: Path) -> None:
        torch.save((self.tags, self.relations, self.state_dict()), checkpoint)

    def node_vectors(self, rows: Tensor, nodes: Nodes) -> Tensor:
        return self.word(torch.cat([rows[nodes.first], rows[nodes.last]], dim=1))

    def arcs(self, vectors: Tensor, nodes: Nodes) -> Tensor:
        """Scores (sentences, dependent, head): a scaled dot product plus a distance's score."""
        dependents, heads, distances = (
            nodes.padded(layer(vectors)) for layer in (self.dependent, self.head, self.distance)
        )
        places = torch.arange(nodes.present.shape[1])
        offsets = places - places[:, None]
        bins = (offsets.clamp(-FARTHEST, FARTHEST) + FARTHEST).expand(len(heads), -1, -1)
        scores = (dependents @ heads.mT).float() / ARC_WIDTH**0.5
        scores = scores + distances.float().gather(2, bins)
        return scores.masked_fill((offsets == 0) | ~nodes.present[:, None], IMPOSSIBLE)

    def relation_scores(self, vectors: Tensor, nodes: Nodes, heads: Tensor) -> Tensor:
        return self.relation(torch.cat([vectors, vectors[nodes.root + heads]], dim=1)).float()


def batches(order: Sequence[int], lengths: Sequence[int], most_rows: int) -> list[list[int]]:
    """Cut `order`, which numbers sentences, into batches of at most `most_rows` rows."""
    cut: list[list[int]] = []
    room = 0
    for number in order:
        if lengths[number] > room:
            cut.append([])
            room = most_rows
        cut[-1].append(number)
        room -= lengths[number]
    return cut
