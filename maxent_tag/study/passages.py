"""A corpus as analysed passages: raw text is tagged, and tagged text keeps its tags."""

import os
import pickle
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus import conllu_reader, slash, tsv
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.conllu_blocks import FORM, gather_blocks
from maxent_tag.corpus.detection import (
    SAMPLE_LINES,
    detect_separator,
    is_all_tagged,
    is_conllu,
    opening,
)
from maxent_tag.corpus.files import FilePath, quoted, read_line_groups
from maxent_tag.corpus.sentence import ROLE_NAMES, SCHOOL_TAGS
from maxent_tag.corpus.wrapping import unwrapped, watched_for_wrapping
from maxent_tag.errors import SettingError
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.layers.registry import LAYERS
from maxent_tag.output.style import offsets
from maxent_tag.parallel.running import run
from maxent_tag.study.word_classes import spellings
from maxent_tag.tagging import sources
from maxent_tag.tagging.pipeline import Pipeline
from maxent_tag.tagging.sources import Source, Task, file_tasks, whole_texts

KINDS = (*sources.KINDS, "slash", "tsv")

Row: TypeAlias = dict[str, Any]
Result = TypeVar("Result")


class Passage(NamedTuple):
    """names: the number or id of each line of the batch.

    places: where each word starts and ends in its line, if the batch's text is not the original.
    tags: the parts of speech that the model could have given; None if they came with the input.
    files: the file of each line, if they came from files. shows_files: whether rows say which.
    """

    batch: Batch
    names: Sequence[Any]
    places: tuple[Ints, Ints] | None = None
    tags: Collection[str] | None = None
    files: Sequence[str] = ()
    shows_files: bool = False

    def where(self, line: int) -> Row:
        """How a row about this line of the batch begins."""
        file: Row = {"file": self.files[line]} if self.shows_files else {}
        return file | {"line": self.names[line]}

    def offsets(self, words: Ints) -> tuple[Ints, Ints]:
        if self.places is None:
            return offsets(self.batch, words)
        return self.places[0][words], self.places[1][words]


def check_tags(wanted: Iterable[str], known: Collection[str] | None) -> None:
    """Refuse a tag that no word can have, since it would quietly match nothing."""
    for tag in wanted:
        if known is not None and not spellings([tag]) <= spellings(known):
            cure = f"Choose from {', '.join(sorted(known))}."
            raise SettingError(f"the model has no tag {quoted(tag)}. {cure}")


class Content(NamedTuple):
    """What a task holds, where its `kind` may differ from file to file or there is no file."""

    kind: str
    items: Any
    path: FilePath = ""
    first_line: int = 1


def tagged_kind(lines: Sequence[str]) -> str | None:
    """conllu, slash or tsv, if a file that begins with these lines is plainly one of them."""
    sample = _sample(lines)
    if tsv.is_tsv(sample):
        return "tsv"
    if is_conllu(sample) and any(line.count("\t") > 3 for line in sample):
        return "conllu"
    chinese = spellings(SCHOOL_TAGS) | ROLE_NAMES.keys()
    return "slash" if is_all_tagged(sample, lambda tag: tag.isascii() or tag in chinese) else None


def reference_field(paths: Sequence[FilePath], kind: str | None, field: str | None) -> str | None:
    """--field for a second corpus. A table is often set against plain text, which has none."""
    suffixes = ({*PurePath(os.fspath(path).lower()).suffixes} for path in paths)
    return (
        None
        if not kind and all(some & {".txt", ".text", ".md", ".conllu"} for some in suffixes)
        else field
    )


@dataclass(frozen=True)
class Reader:
    """Workers get a copy, so it holds no open file.

    pipeline: the model and the user's options. detect: look whether `text` is tagged already.
    needs: the layers without whose answers the work cannot be done. likes: those that help it.
    """

    pipeline: Pipeline
    source: Source
    detect: bool = False
    needs: tuple[str, ...] = ()
    likes: tuple[str, ...] = ()

    def tasks(
        self, paths: Iterable[FilePath], on_wrapped: Callable[[FilePath], None] | None = None
    ) -> Iterator[Task]:
        if self.source.kind in ("words", *sources.TABLES):
            return self.source.tasks(paths)
        return file_tasks(paths, lambda path: self._tasks(path, on_wrapped))

    def _tasks(
        self, path: FilePath, on_wrapped: Callable[[FilePath], None] | None
    ) -> Iterator[Task]:
        kind, groups = self.source.kind, read_line_groups(path, self.source.encoding)
        if self.detect and kind == "text":
            head: list[list[str]] = []
            for lines in groups:
                head.append(lines)
                if any(map(str.strip, lines)) or len(head) > SAMPLE_LINES:
                    break
            named = ".conllu" in PurePath(os.fspath(path).lower()).suffixes
            kind = "conllu" if named else tagged_kind(head[-1] if head else []) or kind
            groups = chain(head, groups)
        if kind == "conllu":
            for blocks in filter(None, gather_blocks(groups, path)):
                size = 2 * sum(len(block.column(FORM)) for block in blocks)
                yield Task(Content(kind, blocks, path), 0, len(blocks), size)
        elif kind == "tsv":
            for rows in tsv.read_rows(groups, path):
                yield Task(Content(kind, rows), 0, rows[-1].text - rows[0].text + 1, 2 * len(rows))
        else:
            first_line, stretches = 1, self._prepared(groups, kind, path, on_wrapped)
            for lines in stretches:
                # Raw text is a plain list, which can be joined to that of the next file.
                content = lines if kind == "text" else Content(kind, lines, path, first_line)
                yield Task(content, 0, len(lines), sum(map(len, lines)))
                first_line += len(lines)

    def _prepared(
        self,
        groups: Iterable[list[str]],
        kind: str,
        path: FilePath,
        on_wrapped: Callable[[FilePath], None] | None,
    ) -> Iterable[list[str]]:
        if kind != "text":
            return groups
        if self.source.unwrap:
            return unwrapped("\n".join(lines).replace("\r", "\n").split("\n") for lines in groups)
        return watched_for_wrapping(groups, lambda: on_wrapped(path)) if on_wrapped else groups

    def passage(self, task: Task) -> Passage:
        return self._passage(task)._replace(files=task.files(), shows_files=task.shows_files)

    def _passage(self, task: Task) -> Passage:
        content, places = task.content, None
        names: Sequence[int | str] = task.names()
        if not isinstance(content, Content):
            return self._modelled(self.source.batch(task, self._running(())), names)
        if content.kind == "text":
            return self._modelled(whole_texts(content.items, self._running(())), names)
        if content.kind == "tsv":
            batch, called, places = tsv.as_batch(content.items)
            names = [_number_or_id(name) for name in called]
        elif content.kind == "conllu":
            batch = Batch.from_sentences(conllu_reader.sentences_of(content.items, content.path))
        else:
            batch = _slash_batch(content)
        return Passage(self._completed(batch), names, places)

    def _modelled(self, batch: Batch, names: Sequence[Any]) -> Passage:
        model, dictionary = self.pipeline.model, self.pipeline.dictionary
        tags = {tag.partition(":")[0] for tag in model.pos_labels} | set(model.pos_labels)
        if model.tagset == "upos" and tags & SCHOOL_TAGS:
            tags = {tag for tag in tags if ":" not in tag} | SCHOOL_TAGS
        if dictionary and len(batch):
            tags |= set(dictionary.tags(batch.select(slice(1))).names)
        return Passage(batch, names, tags=tags)

    def _completed(self, batch: Batch) -> Batch:
        """With what the input lacks: roles are read off its trees, and the model gives the rest."""
        if not len(batch):
            return batch
        if "role" in self.needs and not batch.role and batch.pos and batch.relation:
            batch = replace(batch, role=tree_roles(batch))
        given = batch.answers
        pipeline = self._running([n for n, kind in LAYERS.items() if {*kind.fills} <= {*given}])
        if pipeline.layers == ("words",):
            return batch
        return batch.with_answers(pipeline.words(batch).answers | given)

    def _running(self, given: Collection[str]) -> Pipeline:
        full = self.pipeline
        liked = [name for name in self.likes if name in full.model.layers]
        layers = [name for name in (*self.needs, *liked) if name not in given]
        if lacking := [name for name in layers if name not in full.model.layers]:
            cure = "Use another model, or a corpus that is tagged so."
            raise SettingError(f"this needs the {lacking[0]} layer, which the model lacks. {cure}")
        options = full.scheme, full.split_sentences, full.dictionary
        return Pipeline(full.model, ["words", *layers], *options, confidences=False)


def _slash_batch(content: Content) -> Batch:
    """With a line for each of the file's, blank ones too."""
    lines = content.items
    separator = detect_separator(_sample(lines))
    sentences = slash.parse(enumerate(lines, content.first_line), content.path, separator)
    batch = Batch.from_sentences(sentences)
    line = np.array([sentence.line - content.first_line for sentence in sentences], np.int64)
    start, end = np.zeros((2, len(lines)), np.int64)
    start[line], end[line] = batch.line_start, batch.line_end
    return replace(batch, line=line, line_start=start, line_end=end)


def _sample(lines: Iterable[str]) -> list[str]:
    return list(map(opening, islice(filter(str.strip, lines), SAMPLE_LINES)))


def _number_or_id(name: str) -> int | str:
    """An id such as 007, or one too long for a JSON number, stays as it is written."""
    is_number = name.isascii() and name.isdecimal() and name[0] != "0" and len(name) < 10
    return int(name) if is_number else name


@dataclass(frozen=True)
class _Job:
    reader: Reader
    work: Callable[[Passage], Any]

    def __call__(self, task: Task) -> Iterator[bytes]:
        yield pickle.dumps(self.work(self.reader.passage(task)))


class Corpus(NamedTuple):
    """Input that is yet to be read. jobs: how many cores may work on it; None for all."""

    reader: Reader
    tasks: Iterable[Task]
    jobs: int | None = 1

    def study(
        self,
        work: Callable[[Passage], Result],
        take: Callable[[Result], object],
        needs: Iterable[str] = (),
        likes: Iterable[str] = (),
    ) -> None:
        """Do `work` on each passage, on any core, and `take` the results here, in order."""

        def receive(pieces: Iterable[bytes]) -> None:
            take(pickle.loads(b"".join(pieces)))

        reader = replace(self.reader, needs=tuple(needs), likes=tuple(likes))
        run(_Job(reader, work), self.tasks, receive, jobs=self.jobs)
