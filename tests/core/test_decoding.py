"""Dynamic programmes against enumeration."""

import itertools

import numpy as np
import pytest
from scipy.special import logsumexp

from maxent_tag.core import chain
from maxent_tag.core.chain import Steps, marginals, path_chances, viterbi
from maxent_tag.core.eisner import are_trees, best_trees

LENGTHS = np.array([3, 1, 4, 2, 4])
LABELS = 3


def chains(shared):
    rng = np.random.default_rng(0)
    emit = rng.normal(-3, 2, (LENGTHS.sum(), LABELS))
    return emit, rng.normal(0, 2, (1 if shared else len(emit), LABELS, LABELS))


def scored_paths(emit, transition):
    """For each chain: its rows, every path, and each path's score."""
    for rows in np.split(np.arange(len(emit)), LENGTHS.cumsum()[:-1]):
        paths = np.array(list(itertools.product(range(LABELS), repeat=len(rows))))
        into = rows[1:] % len(transition)
        scores = [emit[rows, p].sum() + transition[into, p[:-1], p[1:]].sum() for p in paths]
        yield rows, paths, np.array(scores)


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("few", [0, LABELS])
def test_viterbi_matches_enumeration(shared, few, monkeypatch):
    monkeypatch.setattr(chain, "_FEW_LABELS", few)
    emit, transition = chains(shared)
    best = [paths[scores.argmax()] for _, paths, scores in scored_paths(emit, transition)]
    assert viterbi(emit, transition, Steps(LENGTHS)).tolist() == np.concatenate(best).tolist()


def test_the_chance_of_every_stretch_of_a_path_matches_enumeration():
    emit, transition = chains(shared=True)
    path = np.random.default_rng(1).integers(LABELS, size=len(emit))
    alone, after = path_chances(emit, transition, Steps(LENGTHS), path)
    for rows, paths, scores in scored_paths(emit, transition):
        p = np.exp(scores - logsumexp(scores))
        for low, high in itertools.combinations(range(len(rows) + 1), 2):
            wanted = p[(paths == path[rows])[:, low:high].all(axis=1)].sum()
            assert alone[rows[low]] * after[rows[low + 1 : high]].prod() == pytest.approx(wanted)


@pytest.mark.parametrize("shared", [True, False])
def test_marginals_match_enumeration(shared):
    emit, transition = chains(shared)
    log_z, labels, steps = 0, np.zeros_like(emit), np.zeros_like(transition)
    for rows, paths, scores in scored_paths(emit, transition):
        log_z += logsumexp(scores)
        for path, p in zip(paths, np.exp(scores - logsumexp(scores)), strict=True):
            labels[rows, path] += p
            np.add.at(steps, (rows[1:] % len(transition), path[:-1], path[1:]), p)
    found = marginals(emit, transition, Steps(LENGTHS))
    assert found.log_z == pytest.approx(log_z)
    assert found.labels == pytest.approx(labels)
    assert found.steps == pytest.approx(steps)


def is_projective_tree(heads):
    """A word that heads itself is the root."""

    def ancestors(word):
        found = [word]
        for _ in heads:
            found.append(heads[found[-1]])
        return found

    roots = [word for word, head in enumerate(heads) if word == head]
    return (
        len(roots) == 1
        and all(roots[0] in ancestors(word) for word in range(len(heads)))
        and all(
            head in ancestors(between)
            for word, head in enumerate(heads)
            for between in range(min(word, head), max(word, head))
        )
    )


@pytest.mark.parametrize("dtype", [np.float32, np.int16])
def test_eisner_matches_enumeration(dtype):
    lengths = np.tile(np.arange(1, 6), 8)
    scores = np.random.default_rng(0).integers(-50, 20, (6, 6, len(lengths))).astype(dtype)
    trees = {
        size: [h for h in itertools.product(range(size), repeat=size) if is_projective_tree(h)]
        for size in range(1, 6)
    }
    found = best_trees(scores, lengths)
    for sentence, size in enumerate(lengths):
        totals = {h: scores[range(size), h, sentence].sum() for h in trees[size]}
        assert totals[tuple(found[:size, sentence])] == max(totals.values())


def test_trees_are_told_from_all_other_heads():
    every = [h for size in range(1, 6) for h in itertools.product(range(size), repeat=size)]
    lengths, heads = np.array([len(h) for h in every]), np.concatenate(every)
    heads += (lengths.cumsum() - lengths).repeat(lengths)
    heads[heads == np.arange(len(heads))] = -1
    assert are_trees(heads, lengths).tolist() == [is_projective_tree(h) for h in every]
