"""From files to passages: raw text is tagged, and tagged text keeps its tags."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.detection import SAMPLE_LINES
from maxent_tag.corpus.files import (
    FilePath,
    GivenText,
    display_name,
    read_line_groups,
    suffix_of,
)
from maxent_tag.corpus.sentence import SCHOOL_TAGS
from maxent_tag.corpus.wrapping import unwrapped, unwrapped_text, watched_for_wrapping
from maxent_tag.errors import DataError, SettingError
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.layers.registry import LAYERS
from maxent_tag.study.kinds import kind_of, may_be_header
from maxent_tag.study.passages import Passage
from maxent_tag.study.saved import conllu, jsonl, slash, tsv
from maxent_tag.study.saved.stretches import Stretch
from maxent_tag.tagging import sources
from maxent_tag.tagging.pipeline import Pipeline
from maxent_tag.tagging.sources import Source, Task, file_tasks, whole_texts

KINDS = (*sources.KINDS, "slash", "tsv")

OnWrapped: TypeAlias = Callable[[FilePath], None] | None

_SAVED = {"conllu": conllu.read, "tsv": tsv.read, "slash": slash.read, "tagged jsonl": jsonl.read}
_NEVER_TABLES = (".txt", ".text", ".md", ".conllu")
# Of saved text, about so many characters stand for one of the original.
_SWELLING = 16


class Words(NamedTuple):
    """Lines that are each one sentence, with whitespace between the words."""

    lines: list[str]


def is_raw(task: Task) -> bool:
    """Whether it holds texts that are yet to be cut."""
    return isinstance(task.content, list)


@dataclass(frozen=True)
class Reader:
    """Workers get a copy, so it holds no open file.

    pipeline: the model and the user's options. detect: look whether `text` is something else.
    needs: the layers without whose answers the work cannot be done. likes: those that help it.
    completes: whether the model adds those that it `likes` to a corpus that has tags of its own.
    """

    pipeline: Pipeline
    source: Source
    detect: bool = False
    needs: tuple[str, ...] = ()
    likes: tuple[str, ...] = ()
    completes: bool = True

    @classmethod
    def of(
        cls,
        pipeline: Pipeline,
        paths: Sequence[FilePath],
        kind: str | None = None,
        field: str | None = None,
        id: str | None = None,
        unwrap: bool = False,
        encoding: str = "utf-8",
        beside: Sequence[FilePath] = (),
    ) -> Self:
        """beside: another corpus with the same options. Its --field need not suit this one."""
        if kind not in (None, *KINDS):
            raise SettingError(f"unknown input {kind!r}. Choose from {', '.join(KINDS)}.")
        suffixes = {suffix_of(path) for path in paths}
        is_plain = suffixes <= {*_NEVER_TABLES} or isinstance(paths[0], GivenText)
        others_are_plain = all(suffix_of(path) in _NEVER_TABLES for path in beside)
        # Either may be the output of `tag`, which only the content tells from other records.
        may_be_saved = field is None and id is None and suffixes <= {".jsonl", ".ndjson", ".tsv"}
        if kind is None and (may_be_saved or (is_plain and not others_are_plain)):
            return cls(pipeline, Source("text", field, id, unwrap, encoding), True)
        return cls(pipeline, Source.chosen(paths, kind, field, id, unwrap, encoding), kind is None)

    def tasks(self, paths: Iterable[FilePath], on_wrapped: OnWrapped = None) -> Iterator[Task]:
        if self.source.kind in sources.TABLES:
            return _table_tasks(self.source, paths)
        lines = partial(read_line_groups, encoding=self.source.encoding)
        return file_tasks(paths, lambda path: self.tasks_in(path, lines(path), on_wrapped))

    def tasks_in(
        self, path: FilePath, groups: Iterable[list[str]], on_wrapped: OnWrapped = None
    ) -> Iterator[Task]:
        """Those of one file, which has these lines."""
        kind = self.source.kind
        if self.detect and kind == "text":
            top, groups = peeked(groups)
            kind = self._kind(path, top)
        if kind == "marked":
            cure = "Give the text itself, or what tag prints without -f marked."
            raise DataError(f"{display_name(path)}: these are marked phrases, not words. {cure}")
        if kind in sources.TABLES:
            return self._records(path, kind)
        if kind in _SAVED:
            found = _SAVED[kind](groups, path)
            return (Task(one, 0, items, len(one.text) // _SWELLING) for one, items in found)
        if self.source.unwrap:
            groups = unwrapped("\n".join(some).replace("\r", "\n").split("\n") for some in groups)
        elif on_wrapped and kind == "text":
            groups = watched_for_wrapping(groups, lambda: on_wrapped(path))
        # Raw text is a plain list, which can be joined to that of the next file.
        held: Callable[[list[str]], Any] = Words if kind == "words" else list
        return (Task(held(lines), 0, len(lines), sum(map(len, lines))) for lines in groups)

    def _kind(self, path: FilePath, top: list[str]) -> str:
        suffix = suffix_of(path)
        kind = "conllu" if suffix == ".conllu" else kind_of(top)
        if suffix in (".jsonl", ".ndjson", ".json") and kind != "tagged jsonl":
            return "jsonl"
        return "csv" if suffix == ".tsv" and kind in ("text", "words") else kind

    def _records(self, path: FilePath, kind: str) -> Iterator[Task]:
        """Those of a file that was not said to have any. A pipe cannot be read from its start."""
        if isinstance(path, GivenText) or path == "-" or not Path(path).is_file():
            what = "a table" if kind == "csv" else "JSON"
            cure = f"Read it with -i {kind} and --field NAME, or as prose with -i text."
            raise DataError(f"{display_name(path)}: this looks like {what}. {cure}")
        return _table_tasks(replace(self.source, kind=kind), [path])

    def passage(self, task: Task) -> Passage:
        content, names = task.content, task.names()
        if is_raw(task):
            found = self._modelled(whole_texts(content, self._running(())), names)
        elif isinstance(content, Words):
            found = self._modelled(self._running(()).spaced(content.lines), names)
        else:
            found = self._saved(content, names)
        return found._replace(files=task.files(), shows_files=task.shows_files)

    def _saved(self, content: Stretch | Batch, names: Sequence[Any]) -> Passage:
        places: tuple[Ints, Ints] | None = None
        if isinstance(content, Batch):
            return Passage(content.changed(role=content.role or _tree_roles(content)), names)
        if content.kind == "conllu":
            batch = conllu.as_batch(content, "syntax" in (*self.needs, *self.likes))
        elif content.kind == "tsv":
            batch, names, places = tsv.as_batch(content)
        else:
            batch = (slash if content.kind == "slash" else jsonl).as_batch(content)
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
        if "role" in (*self.needs, *self.likes) and not batch.role:
            batch = batch.changed(role=_tree_roles(batch))
        given = batch.answers
        pipeline = self._running([n for n, kind in LAYERS.items() if {*kind.fills} <= {*given}])
        if pipeline.layers == ("words",) or (given and not self.completes):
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


def _tree_roles(batch: Batch) -> Labels | None:
    return tree_roles(batch) if batch.pos and batch.relation else None


def _table_tasks(source: Source, paths: Iterable[FilePath]) -> Iterator[Task]:
    for task in source.tasks(paths):
        yield task._replace(content=[*map(unwrapped_text, task.content)]) if source.unwrap else task


def peeked(groups: Iterable[list[str]]) -> tuple[list[str], Iterator[list[str]]]:
    """The first lines, and all the groups. A pipe may give a header before any row."""
    groups = iter(groups)
    head: list[list[str]] = []
    top: list[str] = []
    for lines in groups:
        head.append(lines)
        top += filter(str.strip, lines)
        if top[1:] or (top and not may_be_header(top[0])) or len(head) > SAMPLE_LINES:
            break
    return top, chain(head, groups)
