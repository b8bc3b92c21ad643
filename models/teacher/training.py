"""Fine-tuning the teacher."""

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout

from .decoding import NAME_LABELS
from .network import PRECISION, Encoder, Nodes, Teacher, Vocabulary, batches
from .reading import Example, read_names, read_treebank

# The lowest layers are not trained, so their output is computed once.
FROZEN_LAYERS = 4
BATCH_ROWS = 640
# Lengths are blurred by this much before sorting, so that each epoch has other batches.
LENGTH_BLUR = 4
BERT_RATE, CLASSIFIER_RATE = 1.5e-4, 1e-3
WARM_UP_SHARE = 0.06
INPUT_DROPOUT = 0.1
LONGEST_GRADIENT = 2.0
UNSCORED = -100


def train(treebank: Path, names: Path, epochs: int) -> Teacher:
    rng = random.Random(0)
    torch.manual_seed(0)
    examples = read_treebank(treebank) + read_names(names, rng)
    words = [word for example in examples for word in example.words]
    teacher = Teacher.pretrained(
        sorted({word.tag for word in words}), sorted({word.relation for word in words})
    )
    inputs = frozen_rows(teacher, FROZEN_LAYERS, [example.text for example in examples])
    plan = _plan(examples, [len(rows) for rows in inputs], epochs, rng)

    fine_tune(
        teacher,
        FROZEN_LAYERS,
        inputs,
        plan,
        lambda rows, batch: _loss(teacher, rows, [examples[number] for number in batch]),
    )
    return teacher


def fine_tune(
    teacher: Encoder,
    frozen: int,
    inputs: list[Tensor],
    plan: list[list[int]],
    loss_of: Callable[[Tensor, list[int]], Tensor],
) -> None:
    """inputs: each sentence's rows after the `frozen` layers. plan: the sentences of each step."""
    teacher.embed.requires_grad_(False)
    teacher.layers[:frozen].requires_grad_(False)
    tuned = list(teacher.layers[frozen:].parameters())
    in_bert = {*teacher.embed.parameters(), *teacher.layers.parameters()}
    fresh = [parameter for parameter in teacher.parameters() if parameter not in in_bert]
    optimiser = torch.optim.AdamW(
        [{"params": tuned}, {"params": fresh}], betas=(0.9, 0.98), fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        [BERT_RATE, CLASSIFIER_RATE],
        total_steps=len(plan),
        pct_start=WARM_UP_SHARE,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    teacher.train()
    started = time.monotonic()
    for step, batch in enumerate(plan):
        with _mixed_precision():
            lower = [dropout(inputs[number], INPUT_DROPOUT) for number in batch]
            rows = _through(teacher.layers[frozen:], lower)
            loss = loss_of(rows, batch)
        loss.backward()
        nn.utils.clip_grad_norm_(tuned + fresh, LONGEST_GRADIENT)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 40 == 0:
            seconds = time.monotonic() - started
            print(f"{step}/{len(plan)}: loss {loss.item():.3f}, {seconds:.0f} s", file=sys.stderr)
    teacher.eval()


def _mixed_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == PRECISION)


def _through(layers: nn.ModuleList, sentences: list[Tensor]) -> Tensor:
    """Run each sentence's rows through the layers, and lay the results end to end."""
    states = nn.utils.rnn.pad_sequence(sentences, batch_first=True)
    lengths = torch.tensor([len(rows) for rows in sentences])
    present = torch.arange(states.shape[1]) < lengths[:, None]
    for layer in layers:
        states = layer(states, present[:, None, None])
    return states[present]


def frozen_rows(teacher: Encoder, frozen: int, texts: list[str]) -> list[Tensor]:
    vocabulary = Vocabulary()
    ids = [vocabulary.encode(text) for text in texts]
    lengths = [len(sentence) for sentence in ids]
    found: dict[int, Tensor] = {}
    with torch.no_grad(), _mixed_precision():
        for batch in batches(sorted(range(len(ids)), key=lengths.__getitem__), lengths, BATCH_ROWS):
            sizes = [lengths[number] for number in batch]
            embedded = teacher.embedded([ids[number] for number in batch]).split(sizes)
            rows = _through(teacher.layers[:frozen], list(embedded))
            found.update(zip(batch, rows.split(sizes), strict=True))
    return [found[number] for number in range(len(ids))]


def _plan(
    examples: list[Example], lengths: list[int], epochs: int, rng: random.Random
) -> list[list[int]]:
    """Every step's batch. Trees are seen in each epoch, and the other examples once in all."""
    trees = [number for number, example in enumerate(examples) if example.words]
    others = [number for number, example in enumerate(examples) if not example.words]
    name_batches = batches(sorted(others, key=lengths.__getitem__), lengths, BATCH_ROWS)
    plan = []
    for epoch in range(epochs):
        trees.sort(key=lambda number: lengths[number] + rng.uniform(0, LENGTH_BLUR))
        steps = batches(trees, lengths, BATCH_ROWS) + name_batches[epoch::epochs]
        rng.shuffle(steps)
        plan += steps
    return plan


def _loss(teacher: Teacher, rows: Tensor, batch: list[Example]) -> Tensor:
    """The sum of each decision's cross-entropy. Names and word boundaries count double."""
    names = [[NAME_LABELS.index(name) for name in example.names] for example in batch]
    loss = 2 * row_loss(teacher.entity(rows), names)
    if not batch[0].words:
        return loss
    trees = [example.words for example in batch]
    begins = [[int(i == 0) for word in tree for i in range(len(word.form))] for tree in trees]
    tags = _node_answers([[teacher.tags.index(word.tag) for word in tree] for tree in trees])
    heads = _node_answers([[word.head for word in tree] for tree in trees])
    relations = [[teacher.relations.index(word.relation) for word in tree] for tree in trees]
    nodes = Nodes.of([[word.form for word in tree] for tree in trees])
    vectors = teacher.node_vectors(rows, nodes)
    relation_scores = teacher.relation_scores(vectors, nodes, heads.clamp(min=0))
    return (
        loss
        + 2 * row_loss(teacher.boundary(rows), begins)
        + cross_entropy(teacher.tag(vectors).float(), tags)
        + cross_entropy(teacher.arcs(vectors, nodes)[nodes.present], heads)
        + cross_entropy(relation_scores, _node_answers(relations))
    )


def row_loss(scores: Tensor, sentences: list[list[int]]) -> Tensor:
    answers = [answer for sentence in sentences for answer in (UNSCORED, *sentence, UNSCORED)]
    return cross_entropy(scores.float(), torch.tensor(answers))


def _node_answers(sentences: list[list[int]]) -> Tensor:
    return torch.tensor([answer for sentence in sentences for answer in (UNSCORED, *sentence)])
