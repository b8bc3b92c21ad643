"""What `count`, `find` and `keywords` share: their options, their input and their output."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

import click

from maxent_tag.arrays import lazy
from maxent_tag.cli import options
from maxent_tag.cli.streams import check_files, input_paths, open_output, watched, wrapping_hint
from maxent_tag.corpus.files import FilePath, check_outputs
from maxent_tag.corpus.rows import TSV
from maxent_tag.errors import SettingError
from maxent_tag.model import store
from maxent_tag.model.model import SCHEMES, Model
from maxent_tag.study import display
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.lists import DEFAULT
from maxent_tag.study.passages import Row
from maxent_tag.study.reader import KINDS, Reader
from maxent_tag.study.studies import prepared
from maxent_tag.tagging.pipeline import Pipeline, not_for_text, user_dictionary
from maxent_tag.tagging.sources import Task, input_files

scheme = options.choice(
    "--scheme",
    SCHEMES,
    "Words and tags as a textbook has them, or as the treebank does.  "
    "[default: school for raw text]",
)
stop = options.file(
    "--stop",
    "Leave out the words of FILE, or of the bundled list. May be repeated.",
    "FILE|default",
    multiple=True,
)


def common_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The fields of `Study`, but for its files."""
    together = [
        options.reading(KINDS, "by content"),
        options.model,
        scheme,
        options.dictionaries,
        click.option(
            "--no-discover", is_flag=True, help="Do not look for the corpus's own words first."
        ),
        options.labels,
        options.jobs,
        options.json,
        options.output,
    ]
    return reduce(lambda done, option: option(done), together[::-1], command)


@dataclass(frozen=True)
class Study:
    """The options of one run."""

    files: tuple[str, ...]
    text: str | None = None
    kind: str | None = None
    field: str | None = None
    id: str | None = None
    unwrap: bool = False
    encoding: str = "utf-8"
    model: str | None = None
    scheme: str | None = None
    dictionaries: tuple[str, ...] = ()
    no_discover: bool = False
    labels: str = "en"
    jobs: int | None = None
    as_json: bool = False
    output: str = "-"

    @lazy
    def paths(self) -> Sequence[FilePath]:
        has_fields = self.field is not None or self.id is not None
        return input_paths(self.files, self.text, self.kind, has_fields)

    def check(
        self, more_inputs: Sequence[str] = (), plot: str | None = None, lists: Sequence[str] = ()
    ) -> None:
        """Before any work: the inputs exist, and no output is one of them."""
        inputs = [self.paths, more_inputs, self.dictionaries, *([f] for f in lists if f != DEFAULT)]
        if sum("-" in some for some in inputs) > 1:
            raise SettingError("standard input can be read only once. Name a file.")
        check_outputs([self.output, plot], [store.locate(self.model)])
        inputs[1] = input_files(more_inputs, self.kind)
        check_files([path for some in inputs for path in some], [self.output, plot])

    @lazy
    def pipeline(self) -> Pipeline:
        model = store.load(self.model)
        if not isinstance(model, Model):
            raise not_for_text(model.kind)
        dictionary = user_dictionary(model, self.dictionaries, self.encoding)
        return Pipeline(model, None, self.scheme, True, dictionary)

    @property
    def discovers(self) -> bool:
        """Someone who types the text wants an answer to each line, and not only at the end."""
        return not self.no_discover and not ("-" in self.paths and sys.stdin.isatty())

    def corpus(self, *, streams: bool, beside: Sequence[str] = ()) -> Corpus:
        """streams: rows are printed as they are found, so on a terminal they show the progress."""
        return self._read(self.paths, self.id, beside, streams)

    def prepared(self) -> Corpus:
        """For a command that streams: the corpus with its own words."""
        return prepared([self.corpus(streams=True)], self.discovers)[0]

    def reference(self, files: Sequence[str]) -> Corpus:
        """A second corpus, to compare the first with."""
        return self._read(input_paths(files, None, self.kind), None, self.paths, False)

    def _read(
        self, paths: Sequence[FilePath], id: str | None, beside: Sequence[FilePath], streams: bool
    ) -> Corpus:
        options = self.kind, self.field, id, self.unwrap, self.encoding
        reader = Reader.of(self.pipeline, paths, *options, beside)
        output, unit = self.output if streams else "", reader.source.unit
        watch = partial(watched, paths=paths, output=output, unit=unit)
        return Corpus(reader, self.tasks(reader, paths), self.jobs, watch)

    def tasks(self, reader: Reader, paths: Sequence[FilePath]) -> Iterator[Task]:
        return reader.tasks(paths, wrapping_hint())

    @contextmanager
    def printing(
        self,
        keys: Sequence[str],
        for_terminal: Callable[[list[Row]], str],
        flattened: Callable[[list[Row]], list[Row]] = list,
    ) -> Iterator[Callable[[list[Row]], None]]:
        """A function that prints rows. The header waits for them, so none precedes an error."""
        with open_output(self.output) as stream:
            header = TSV.header(*keys)

            def write(rows: list[Row]) -> None:
                nonlocal header
                rows = rows if self.as_json else list(map(display.with_file_in_line, rows))
                if self.as_json:
                    text = display.json_lines(rows)
                elif stream.isatty():
                    text = for_terminal(rows) if rows else ""
                else:
                    text, header = header + display.tsv_lines(flattened(rows)), ""
                stream.write(text.encode(errors="replace"))
                stream.flush()

            yield write
            write([])
