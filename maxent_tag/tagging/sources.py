"""The input of every command that tags: files cut into tasks, and a task made into a batch.

The items of the input are its lines, paragraphs, sentences or records. Line k of a task's batch is
its item k, whole: the line of a record is all of its field, which may hold line breaks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple, Self

import numpy as np

from maxent_tag.arrays import run_numbers, run_starts
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import (
    FilePath,
    display_name,
    read_line_groups,
    read_record_groups,
)
from maxent_tag.corpus.wrapping import unwrapped, watched_for_wrapping
from maxent_tag.errors import SettingError
from maxent_tag.tagging.pipeline import Pipeline

TABLES = ("csv", "jsonl")
KINDS = ("text", "words", "conllu", *TABLES)
_KIND_BY_SUFFIX = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}


class Task(NamedTuple):
    """A stretch of the input: `length` items, of about `size` characters.

    number: that of the first of them, counted from 1 through all the files.
    ids: each item's value of --id. records: each whole record as JSON, if that was asked for.
    """

    content: Any
    number: int
    length: int
    size: int
    ids: Sequence[str] | None = None
    records: Sequence[str] | None = None

    def names(self) -> Sequence[str] | Sequence[int]:
        """What the output calls each item: its id, or else its number."""
        return range(self.number, self.number + self.length) if self.ids is None else self.ids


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
        if unwrap and kind != "text":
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
        number = 1
        for path in paths:
            for task in self._unnumbered(path, on_wrapped):
                yield task._replace(number=number)
                number += task.length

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
            yield Task(texts, 0, len(texts), sum(map(len, texts)), *kept)

    def batch(self, task: Task, pipeline: Pipeline) -> Batch:
        """The task analysed, with a line for each item."""
        if self.kind == "conllu":
            from maxent_tag.corpus.conllu_reader import bare_sentence

            return pipeline.words(Batch.from_sentences(list(map(bare_sentence, task.content))))
        if self.kind == "words":
            return pipeline.spaced(task.content)
        if self.kind in TABLES:
            return whole_texts(task.content, pipeline)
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
    kinds = {
        by_suffix.get(PurePath(name.lower().removesuffix(".gz")).suffix, usual): name
        for name in map(display_name, paths)
    }
    if len(kinds) > 1:
        cause = " and ".join(f"{name} looks like {kind}" for kind, name in kinds.items())
        raise SettingError(f"{cause}. Read them in separate runs, or name one kind with -i.")
    return next(iter(kinds), usual)
