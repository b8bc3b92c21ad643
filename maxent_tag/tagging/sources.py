"""The input of every command that tags: files cut into tasks, and a task made into a batch.

The items of the input are its lines, paragraphs, sentences or records. Line k of a task's batch is
its item k, whole: the line of a record is all of its field, which may hold line breaks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from maxent_tag.arrays import run_numbers, run_starts
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import (
    GROUP_CHARACTERS,
    FilePath,
    display_name,
    read_line_groups,
    read_record_groups,
    suffix_of,
)
from maxent_tag.corpus.folders import InFolder, files_in
from maxent_tag.corpus.wrapping import unwrapped, unwrapped_text, watched_for_wrapping
from maxent_tag.errors import DataError, SettingError
from maxent_tag.tagging.pipeline import Pipeline

TABLES = ("csv", "jsonl")
KINDS = ("text", "words", "conllu", *TABLES)
_KIND_BY_SUFFIX = {
    ".csv": "csv",
    ".xlsx": "csv",
    ".xlsm": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
_TEXT_SUFFIXES = (".txt", ".text", ".md", "")
_SUFFIXES = {
    "conllu": (".conllu", ".conll"),
    "csv": (".csv", ".tsv", ".xlsx", ".xlsm"),
    "jsonl": (".jsonl", ".ndjson", ".json"),
}


class Part(NamedTuple):
    """The items of a task that come from one file, by their numbers in it."""

    file: str
    numbers: range


class Task(NamedTuple):
    """A stretch of the input: `length` items, of about `size` characters.

    number: that of the first of them, counted from 1 through all the files.
    ids: each item's value of --id. records: each whole record as JSON, if that was asked for.
    parts: the files that it is from, if any. shows_files: whether rows say which.
    """

    content: Any
    number: int
    length: int
    size: int
    ids: Sequence[str] | None = None
    records: Sequence[str] | None = None
    parts: Sequence[Part] = ()
    shows_files: bool = False

    def names(self) -> Sequence[str] | Sequence[int]:
        """What the output calls each item: its id, or else its number in its file."""
        if self.ids is not None:
            return self.ids
        numbers = [number for part in self.parts for number in part.numbers]
        return numbers or range(self.number, self.number + self.length)

    def files(self) -> list[str]:
        """The file of each item. None at all for texts that came from no file."""
        return [part.file for part in self.parts for _ in part.numbers]

    def labels(self) -> Sequence[str] | None:
        """What a table's line column has for each item, unless that is its plain number."""
        if self.ids is not None or not self.shows_files:
            return self.ids
        return [f"{part.file}:{number}" for part in self.parts for number in part.numbers]


def input_files(
    paths: Iterable[FilePath],
    kind: str | None = None,
    has_fields: bool = False,
    on_passed: Callable[[FilePath, list[str]], None] | None = None,
) -> list[FilePath]:
    """The paths, with a folder's files of that kind in its place. By default, its text files."""
    if kind:
        suffixes = [_SUFFIXES.get(kind, (*_TEXT_SUFFIXES, f".{kind}"))]
    elif has_fields:
        suffixes = [_SUFFIXES[table] for table in TABLES]
    else:
        suffixes = [_TEXT_SUFFIXES, *_SUFFIXES.values()]
    return files_in(paths, suffixes, on_passed)


def file_tasks(
    paths: Iterable[FilePath], read: Callable[[FilePath], Iterable[Task]]
) -> Iterator[Task]:
    """The tasks that `read` makes of each file, numbered, and with their `parts`.

    A task has a fixed cost, so small ones whose content is a list of items are joined.
    """
    paths = list(paths)
    several = len(paths) > 1 or any(isinstance(path, InFolder) for path in paths)

    def numbered() -> Iterator[Task]:
        number = 1
        for path in paths:
            name, first = display_name(path), 1
            for task in read(path):
                part = Part(name, range(first, first + task.length))
                yield task._replace(number=number, parts=[part], shows_files=several)
                number, first = number + task.length, first + task.length

    # What has been read must not wait for a pipe.
    at_hand = several and all(path != "-" and Path(path).is_file() for path in paths)
    return map(_joined, _small_runs(numbered())) if at_hand else numbered()


def _small_runs(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    run: list[Task] = []
    size = 0
    try:
        for task in tasks:
            is_list = isinstance(task.content, list)
            weight = task.size + task.length if is_list else GROUP_CHARACTERS
            if run and size + weight > GROUP_CHARACTERS:
                yield run
                run, size = [], 0
            run.append(task)
            size += max(weight, 1)
    except DataError:
        yield from filter(None, [run])  # The files before a bad one still get their output.
        raise
    yield from filter(None, [run])


def _joined(tasks: Sequence[Task]) -> Task:
    if len(tasks) == 1:
        return tasks[0]
    content, number, length, size, *lists, shows_files = zip(*tasks, strict=True)
    ids, records, parts = (None if some[0] is None else [*chain(*some)] for some in lists)
    whole = [*chain(*content)], number[0], sum(length), sum(size)
    return Task(*whole, ids, records, parts or (), shows_files[0])


@dataclass(frozen=True)
class Source:
    """How files are read. Workers get a copy, so it holds no open file.

    whole_records: fill `Task.records`.
    """

    kind: str = "text"
    field: str | None = None
    id: str | None = None
    unwrap: bool = False
    encoding: str = "utf-8"
    whole_records: bool = False

    @classmethod
    def chosen(
        cls,
        paths: Sequence[FilePath],
        kind: str | None = None,
        field: str | None = None,
        id: str | None = None,
        unwrap: bool = False,
        encoding: str = "utf-8",
    ) -> Self:
        """From a user's options, checked. With no `kind`, they and the files' names tell it."""
        option = "--field" if field is not None else "--id" if id is not None else None
        kind = kind or _kind_of(paths, has_fields=option is not None)
        if option and kind not in TABLES:
            raise SettingError(f"{option} is for -i csv and -i jsonl, not {kind}. Drop it.")
        if unwrap and kind not in ("text", *TABLES):
            raise SettingError(f"--unwrap is for running text, not {kind}. Drop it.")
        return cls(kind, field, id, unwrap, encoding)

    @property
    def unit(self) -> str:
        """What the items are."""
        if self.kind in TABLES:
            return "records"
        return "sentences" if self.kind == "conllu" else "paragraphs" if self.unwrap else "lines"

    def tasks(
        self, paths: Iterable[FilePath], on_wrapped: Callable[[FilePath], None] | None = None
    ) -> Iterator[Task]:
        """The input as it arrives. on_wrapped: is told of a file that needs `unwrap`."""
        return file_tasks(paths, partial(self._unnumbered, on_wrapped=on_wrapped))

    def _unnumbered(
        self, path: FilePath, on_wrapped: Callable[[FilePath], None] | None
    ) -> Iterator[Task]:
        if self.kind in TABLES:
            return self._records(path)
        if self.kind == "conllu":
            from maxent_tag.corpus.conllu_reader import read_blocks

            # A word has ten fields, and about two characters.
            return (
                Task(blocks, 0, len(blocks), sum(len(block.fields) for block in blocks) // 5)
                for blocks in read_blocks(path, self.encoding)
            )
        groups: Iterable[list[str]]
        if self.kind == "text" and not self.unwrap:
            groups = read_line_groups(path, self.encoding)
            if on_wrapped:
                groups = watched_for_wrapping(groups, partial(on_wrapped, path))
        else:
            groups = read_record_groups(path, self.encoding)
            groups = unwrapped(groups) if self.unwrap else groups
        return (Task(lines, 0, len(lines), sum(map(len, lines))) for lines in groups)

    def _records(self, path: FilePath) -> Iterator[Task]:
        from maxent_tag.corpus import csv_records, json_records
        from maxent_tag.corpus.records import Fields, grouped

        read = csv_records.read if self.kind == "csv" else json_records.read
        fields = Fields(self.field, self.id, self.whole_records)
        for group in grouped(read(path, self.encoding, fields)):
            texts, ids, records = zip(*group, strict=True)
            kept = None if self.id is None else ids, records if self.whole_records else None
            yield Task(list(texts), 0, len(texts), sum(map(len, texts)), *kept)

    def batch(self, task: Task, pipeline: Pipeline) -> Batch:
        """The task analysed, with a line for each item."""
        if self.kind == "conllu":
            from maxent_tag.corpus.conllu_reader import bare_sentence

            return pipeline.words(Batch.from_sentences(list(map(bare_sentence, task.content))))
        if self.kind == "words":
            return pipeline.spaced(task.content)
        if self.kind in TABLES:
            texts = list(map(unwrapped_text, task.content)) if self.unwrap else task.content
            return whole_texts(texts, pipeline)
        return pipeline.text(task.content)


def whole_texts(texts: Sequence[str], pipeline: Pipeline) -> Batch:
    """A batch with one line for each text. A line break inside a text still ends a sentence."""
    lines = "\n".join(texts).split("\n")
    batch = pipeline.text(lines)
    if len(lines) == len(texts):
        return batch
    heights = np.array([text.count("\n") + 1 for text in texts])
    first = run_starts(heights)
    start, end = batch.line_start[first], batch.line_end[first + heights - 1]
    return batch.changed(line_start=start, line_end=end, line=run_numbers(heights)[batch.line])


def _kind_of(paths: Sequence[FilePath], has_fields: bool) -> str:
    by_suffix, usual = _KIND_BY_SUFFIX, "text"
    if has_fields:
        by_suffix, usual = by_suffix | {".json": "jsonl"}, "csv"
    kinds = {by_suffix.get(suffix_of(name), usual): name for name in map(display_name, paths)}
    if len(kinds) > 1:
        cause = " and ".join(f"{name} looks like {kind}" for kind, name in kinds.items())
        raise SettingError(f"{cause}. Read them in separate runs, or name one kind with -i.")
    return next(iter(kinds), usual)
