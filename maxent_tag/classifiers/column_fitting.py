"""Fitting a model to column files.

The rows of the weights are the U features, and then one for each B feature and previous label.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from maxent_tag.arrays import Bools, Floats, Ints, Keys, ranges
from maxent_tag.classifiers.cells import Cells
from maxent_tag.classifiers.column_files import Tokens, joined, read_tokens, require_columns
from maxent_tag.classifiers.column_model import ColumnModel, KeyedWeights
from maxent_tag.classifiers.crf_templates import Template, default_templates, read_templates
from maxent_tag.classifiers.labelling import check_size, corpus_error, number_labels
from maxent_tag.core.blocks import Block, ChainBlock, LabelBlock
from maxent_tag.core.trainer import Dataset, Trainer, Tuning
from maxent_tag.corpus.files import FilePath, display_name, line_error
from maxent_tag.corpus.vertical import counted
from maxent_tag.errors import SettingError

TUNING = Tuning(l2=0.3, iterations=200, tolerance=2e-3, passes=10, gap=0.01)

# A chain takes a round of NumPy calls for each step, so a longer sentence is fitted in pieces.
_LONGEST_CHAIN = 500
_DROPPED = -1
# A smaller corpus is quick to fit, so its tolerance shrinks in proportion.
_LARGE_CORPUS = 200_000
# A B template with macros gives each token a score for every pair of labels. All the optimisers
# but AdaGrad hold those of a shard or two at once.
_TOKENS_AT_ONCE = 300_000
_MOST_STEP_SCORES = 400_000_000


class _Index(NamedTuple):
    """keys: (features,) commonest first. found: (tokens, templates) each feature, or _DROPPED."""

    keys: Keys
    found: Ints

    def features(self, weights: Floats) -> KeyedWeights:
        order = self.keys.argsort()
        rows = np.zeros((len(order) + 1, *weights.shape[1:]), np.float32)
        weights.take(order, axis=0, out=rows[:-1])
        return KeyedWeights(self.keys[order], rows)


def fit_columns(
    paths: Sequence[FilePath],
    trainer: Trainer,
    *,
    template: FilePath | None = None,
    encoding: str = "utf-8",
    init: ColumnModel | None = None,
) -> ColumnModel:
    """template: a CRF++ template file; by default the templates of `init`, or built-in ones."""
    tokens = _read(paths, encoding, init.inputs if init and template is None else 1)
    *inputs, answers = tokens.columns
    templates = _templates(template, len(inputs), encoding, init, trainer)
    labels, gold = number_labels(paths, answers, init.labels if init else (), "last")
    cutoff, width = trainer.cutoff or TUNING.cutoff, len(labels)
    unary, binary = ([t for t in templates if t.is_step == is_step] for is_step in (False, True))
    is_shared = not any(template.macros for template in binary)
    if not is_shared and trainer.algorithm != "adagrad":
        _check_step_scores(paths, len(gold), width)
    cells = Cells(inputs, tokens.lengths)
    states = _index(cells, unary, cells.position >= 0, cutoff, init.states if init else None)
    steps = _index(cells, binary, cells.position > 0, cutoff, init.steps if init else None)
    size = len(states.keys) + len(steps.keys) * width
    check_size(paths, size, width, cutoff)

    def parts(weights: Floats) -> tuple[Floats, Floats]:
        return weights[: len(states.keys)], weights[len(states.keys) :].reshape(-1, width, width)

    mean = np.zeros((size, width), np.float32)
    if init:
        old, (state_mean, step_mean) = slice(len(init.labels)), parts(mean)
        state_mean[:, old] = init.states.weights[init.states.rows(states.keys)]
        step_mean[:, old, old] = init.steps.weights[init.steps.rows(steps.keys)]
    first = np.flatnonzero(cells.position % _LONGEST_CHAIN == 0)
    lengths = np.diff(first, append=len(gold))
    chains = _Chains(states, steps, is_shared, gold, first, lengths, (size, width))
    examples = Dataset(np.arange(len(first)), lengths, chains.block)
    tuning = replace(TUNING, tolerance=TUNING.tolerance * min(len(gold) / _LARGE_CORPUS, 1))
    weights, training = trainer.fit("columns", examples, mean, tuning)
    state_weights, step_weights = parts(weights)
    features = states.features(state_weights), steps.features(step_weights)
    return ColumnModel(templates, labels, *features, training)


def _read(paths: Sequence[FilePath], encoding: str, inputs: int) -> Tokens:
    files = [read_tokens(path, encoding) for path in paths]
    require_columns(paths[0], files[0], inputs, labelled=True)
    for path, tokens in zip(paths, files, strict=True):
        if len(tokens.columns) != len(files[0].columns):
            cause = f"the line has {counted(len(tokens.columns))}"
            other = f"{display_name(paths[0])} has {len(files[0].columns)}"
            cure = "Give every file the same columns."
            raise line_error(path, int(tokens.lines[0]), f"{cause}, but {other}. {cure}")
    return joined(files)


def _templates(
    path: FilePath | None, inputs: int, encoding: str, init: ColumnModel | None, trainer: Trainer
) -> tuple[Template, ...]:
    report = trainer.report or (lambda _: None)
    if path is not None:
        templates = read_templates(path, inputs, encoding, report)
    else:
        templates = init.templates if init else default_templates(inputs)
    flat = tuple(template for template in templates if not template.is_step)
    if trainer.fits_chains or flat == templates:
        return templates
    cause = f"{trainer.algorithm.upper()} cannot train a chain"
    if not flat:
        raise SettingError(f"{cause}, and every template starts with B. Use lbfgs or adagrad.")
    report(f"columns: {cause}, so B templates are left out and each token is labelled by itself")
    return flat


def _check_step_scores(paths: Sequence[FilePath], tokens: int, labels: int) -> None:
    if min(tokens, _TOKENS_AT_ONCE) * labels**2 > _MOST_STEP_SCORES:
        cause = f"{tokens:,} tokens and {labels:,} labels are too many for B templates with macros"
        raise corpus_error(paths, f"{cause}. Use a bare B, or --algorithm adagrad.")


def _index(
    cells: Cells,
    templates: Sequence[Template],
    applies: Bools,
    cutoff: int,
    known: KeyedWeights | None,
) -> _Index:
    """The features that are known, or occur `cutoff` times where the templates apply."""
    found = np.full((len(templates), len(applies)), _DROPPED, np.int32)
    keys = [known.keys if known and templates else np.zeros(0, np.uint64)]
    counts = [np.full(len(keys[0]), cutoff)]
    for row, template in zip(found, templates, strict=True):
        distinct, place, count = np.unique(
            cells.keys(template)[applies], return_inverse=True, return_counts=True
        )
        row[applies] = place + sum(map(len, keys))
        keys.append(distinct)
        counts.append(count)
    distinct, place = np.unique(np.concatenate(keys), return_inverse=True)
    total = np.bincount(place, np.concatenate(counts))
    # With the commonest first, most of the rows that a pass touches stay in the cache.
    kept = np.argsort(-total, kind="stable")[: np.count_nonzero(total >= cutoff)]
    number = np.full(len(distinct), _DROPPED, np.int32)
    number[kept] = np.arange(len(kept))
    return _Index(distinct[kept], np.append(number[place], np.int32(_DROPPED))[found.T])


@dataclass
class _Chains:
    """is_shared: every step has the same B features. shape: that of the weights."""

    states: _Index
    steps: _Index
    is_shared: bool
    gold: Ints
    first: Ints
    lengths: Ints
    shape: tuple[int, int]

    def block(self, chains: Ints) -> Block:
        lengths = self.lengths[chains]
        tokens = ranges(self.first[chains], lengths)
        contexts = self._matrix(self.states.found[tokens])
        if not len(self.steps.keys):
            return LabelBlock(contexts, self.gold[tokens])
        found = self.steps.found
        found = (found.max(axis=0, keepdims=True) if self.is_shared else found[tokens])[:, None]
        labels = self.shape[1]
        rows = len(self.states.keys) + found * labels + np.arange(labels, dtype=np.int32)[:, None]
        rows = np.where(found == _DROPPED, _DROPPED, rows).reshape(-1, found.shape[-1])
        return ChainBlock(contexts, self.gold[tokens], lengths, self._matrix(rows))

    def _matrix(self, found: Ints) -> csr_array:
        kept = found != _DROPPED
        edges = np.append(0, kept.sum(axis=1).cumsum()).astype(np.int32)
        parts = np.ones(edges[-1], np.float32), found[kept], edges
        return csr_array(parts, (len(found), self.shape[0]))
