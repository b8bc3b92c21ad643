"""The sentences that `stats` measures: those of a corpus, or those that the model finds in text."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from sys import intern
from typing import Any

import numpy as np

from maxent_tag.corpus import reading
from maxent_tag.corpus.detection import SAMPLE_LINES, is_conllu, opening
from maxent_tag.corpus.files import FilePath, GivenText, display_name, read_line_groups
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.corpus.slash import SEPARATORS
from maxent_tag.corpus.spacing import HAN
from maxent_tag.study.passages import Corpus, Passage, tagged_kind
from maxent_tag.tagging.sources import TABLES, Source

_CHINESE = re.compile(f"{HAN}+")
_PUNCTUATED = re.compile(f"{HAN}[，。！？；：、,.!?]")
_TAG_OR_TREE = re.compile(rf"{HAN}([{re.escape(SEPARATORS)}／][A-Za-z]|\))")
_LONGEST_MEAN_WORD = 3.5


@dataclass(frozen=True)
class _Copy(GivenText):
    """A file's text under its name. It is looked at before it is read, and may be a pipe."""

    name: str

    def __fspath__(self) -> str:
        return self.name


def read_sentences(
    path: FilePath,
    source: Source,
    detect: bool,
    variables: Collection[str],
    corpus: Callable[[Sequence[FilePath], Source], Corpus],
) -> list[Sentence]:
    """variables: those to be measured. corpus: opens input for the model, which is loaded then."""
    if source.kind in reading.FORMATS or (detect and source.kind not in TABLES):
        lines = [line for group in read_line_groups(path, source.encoding) for line in group]
        name = display_name(path)
        path = _Copy("\n".join(lines), name)
        sample = list(map(opening, islice(filter(str.strip, lines), SAMPLE_LINES)))
        kind = tagged_kind(sample) if detect else source.kind
        if kind == "tsv" or (kind is None and _is_running_text(sample)):
            source = replace(source, kind=kind or "text")
        else:
            sentences = reading.read_corpus(path, None if detect else source.kind)
            if sentences[0].pos or sentences[0].roles or not any(map(_CHINESE.search, sample)):
                return sentences
            path = _Copy("\n".join(" ".join(sentence.words) for sentence in sentences), name)
            source = replace(source, kind="words")
    found: list[Sentence] = []
    layers = ["pos", *["role"] * ("role" in variables), *["syntax"] * ("relation" in variables)]
    corpus([path], source).study(_sentences, found.extend, likes=layers)
    return found


def _is_running_text(sample: Sequence[str]) -> bool:
    """Whether these lines are Chinese that nobody has cut into words."""
    text = "\n".join(sample)
    runs = _CHINESE.findall(text)
    if not runs or is_conllu(sample) or 3 * len(_TAG_OR_TREE.findall(text)) > len(runs):
        return False
    if text.lstrip().startswith(('{"', '[{"')):  # The corpus reader refuses JSON by name.
        return False
    if all(len(line.split()) == 1 for line in sample):
        return True
    is_long = sum(map(len, runs)) > _LONGEST_MEAN_WORD * len(runs)
    return is_long or 4 * len(_PUNCTUATED.findall(text)) > len(runs)


def _sentences(passage: Passage) -> list[Sentence]:
    batch = passage.batch
    touching = np.roll(batch.touches_previous, -1).tolist()
    columns: dict[str, Any] = {"words": list(map(intern, batch.words()))}
    columns["spaces"] = ["" if touches else " " for touches in touching]
    for name, labels in (("pos", batch.pos), ("roles", batch.role), ("relations", batch.relation)):
        if labels:
            columns[name] = labels.strings()
    return [
        Sentence(**{name: values[low:high] for name, values in columns.items()})
        for low, high in pairwise([*batch.first.tolist(), len(batch)])
    ]
