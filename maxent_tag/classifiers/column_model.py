"""A label for each token of a column file: a linear chain if a template starts with B."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from maxent_tag.archive import Dump, Section, nested
from maxent_tag.arrays import Floats, Ints, Keys, ranges, run_slices, run_starts
from maxent_tag.classifiers.cells import Cells
from maxent_tag.classifiers.column_files import (
    Tokens,
    parse_tokens,
    read_sentence_groups,
    require_columns,
)
from maxent_tag.classifiers.crf_templates import Template, parse_template
from maxent_tag.classifiers.labelling import Answers, restore_labels, restore_weights
from maxent_tag.classifiers.passages import Passage, text_passage
from maxent_tag.core.accounts import MESSAGES, Decision, Summary
from maxent_tag.core.chain import Steps, log_messages, marginals, viterbi
from maxent_tag.core.softmax import softmax
from maxent_tag.corpus.files import FilePath, quoted
from maxent_tag.errors import DataError

# Tokens times pairs of labels, in the decoder at once.
_SCORES_AT_ONCE = 4_000_000


class KeyedWeights(NamedTuple):
    """keys: sorted. weights: a row for each key, and a last one of zeros for any other key."""

    keys: Keys
    weights: Floats

    def rows(self, keys: Keys) -> Ints:
        place = self.keys.searchsorted(keys)
        known = self.keys.take(place, mode="clip") == keys if len(self.keys) else False
        return np.where(known, place, len(self.keys))

    def total(self, rows: list[Ints], part: Ints) -> Floats:
        """Σ λ at some tokens, given each template's rows at all of them."""
        total = np.zeros((len(part), *self.weights.shape[1:]), np.float32)
        for found in rows:
            total += self.weights.take(found[part], axis=0)
        return total

    @classmethod
    def restore(cls, section: Section, *shape: int) -> "KeyedWeights":
        keys = section.array("keys", np.uint64, None)
        section.require((keys[:-1] < keys[1:]).all(), "keys")
        return cls(keys, restore_weights(section, "weights", len(keys) + 1, *shape))


@dataclass(frozen=True, eq=False)
class ColumnModel:
    """states: of the U templates, (labels,) each. steps: of the B ones, (previous, labels) each."""

    kind = "columns"
    templates: tuple[Template, ...]
    labels: tuple[str, ...]
    states: KeyedWeights
    steps: KeyedWeights
    training: dict[str, Any]

    @property
    def inputs(self) -> int:
        """How many columns it reads. Any after those are ignored."""
        return max(template.inputs for template in self.templates)

    @property
    def is_chain(self) -> bool:
        return any(template.is_step for template in self.templates)

    def passages(self, path: FilePath, encoding: str = "utf-8") -> Iterator[Passage]:
        return read_sentence_groups(path, encoding)

    def read(self, passage: Passage) -> Tokens:
        tokens = parse_tokens(passage)
        require_columns(passage.path, tokens, self.inputs, labelled=False)
        return tokens

    def predict(self, tokens: Tokens, *, probabilities: bool = True) -> Answers:
        """The best path, and unless they are not wanted, each label's marginal probability."""
        size, width = len(tokens.lines), len(self.labels)
        answers = Answers(np.zeros(size, np.int64), np.zeros((size, width), np.float32))
        for part, lengths, emit, transition in self._scores(tokens):
            if self.is_chain:
                steps = Steps(lengths)
                answers.chosen[part] = viterbi(emit, transition, steps)
                if probabilities:
                    answers.probabilities[part] = marginals(emit, transition, steps).labels
            else:
                answers.chosen[part] = emit.argmax(axis=1)
                answers.probabilities[part] = softmax(emit)[0]
        return answers

    def explain(self, text: str, word: str | None = None) -> list[tuple[str, Decision]]:
        """The decision on each token of `text`, or on each that is `word`."""
        tokens = self.read(text_passage(text))
        if not tokens.columns:
            raise DataError("there are no tokens to explain. Give a token on each line.")
        words = tokens.columns[0]
        if word is not None and word not in words:
            raise DataError(f"no token is {quoted(word)}. Name one from the first column.")
        cells = self._cells(tokens)
        templates = [template for template in self.templates if not template.is_step]
        names = [cells.expand(template) for template in templates]
        weights = [self.states.weights[self.states.rows(cells.keys(t))] for t in templates]
        if self.is_chain:
            names += [[name] * len(words) for name in MESSAGES]
            weights += list(np.hstack([log_messages(*part[1:]) for part in self._scores(tokens)]))
        chosen, decisions = self.predict(tokens, probabilities=False).chosen.tolist(), []
        for token, table in enumerate(np.stack(weights, axis=1)):
            if word in (None, words[token]):
                (fired,) = table.any(axis=1).nonzero()
                features = [names[template][token] for template in fired]
                decision = Decision(self.labels, features, table[fired], chosen[token])
                decisions.append((words[token], decision))
        return decisions

    def _cells(self, tokens: Tokens) -> Cells:
        return Cells(tokens.columns[: self.inputs], tokens.lengths)

    def _scores(self, tokens: Tokens) -> Iterator[tuple[Ints, Ints, Floats, Floats]]:
        """For some sentences at a time: their tokens and lengths, `emit` and `transition`."""
        if not tokens.columns:
            return
        cells, first = self._cells(tokens), run_starts(tokens.lengths)
        states = [self.states.rows(cells.keys(t)) for t in self.templates if not t.is_step]
        steps = [self.steps.rows(cells.keys(t)) for t in self.templates if t.is_step]
        is_shared = not any(t.is_step and t.macros for t in self.templates)
        held = np.ones_like(first) if is_shared else tokens.lengths
        for sentences in run_slices(held * len(self.labels) ** 2, _SCORES_AT_ONCE):
            lengths = tokens.lengths[sentences]
            part = ranges(first[sentences], lengths)
            transition = self.steps.total(steps, part[:1] if is_shared else part)
            yield part, lengths, self.states.total(states, part), transition

    def summaries(self) -> list[Summary]:
        size = sum(int(np.count_nonzero(part.weights)) for part in (self.states, self.steps))
        texts = [template.text for template in self.templates]
        return [Summary("columns", self.labels, texts, size, self.training)]

    def dump(self) -> Dump:
        return nested(
            {"states": Dump({}, self.states._asdict()), "steps": Dump({}, self.steps._asdict())},
            labels=self.labels,
            templates=[template.text for template in self.templates],
            training=self.training,
        )

    @classmethod
    def restore(cls, section: Section) -> Self:
        labels, texts = restore_labels(section), section.strings("templates")
        section.require(texts and all(text.startswith(("U", "B")) for text in texts), "templates")
        with section.archive.reading():
            templates = tuple(parse_template(text, built_in=True) for text in texts)
        states = KeyedWeights.restore(section.part("states"), len(labels))
        steps = KeyedWeights.restore(section.part("steps"), len(labels), len(labels))
        return cls(templates, labels, states, steps, section.field("training", dict))
