"""What `count`, `find` and `keywords` share: their options, their input and their output."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from typing import Any

from maxent_tag.arrays import lazy
from maxent_tag.cli import options
from maxent_tag.cli.streams import check_files, input_paths, open_output, watched, wrapping_hint
from maxent_tag.corpus.files import FilePath, check_outputs
from maxent_tag.corpus.rows import TSV
from maxent_tag.errors import SettingError
from maxent_tag.model import store
from maxent_tag.model.model import SCHEMES, Model
from maxent_tag.study import display
from maxent_tag.study.passages import KINDS, Corpus, Reader, Row, reference_field
from maxent_tag.tagging.pipeline import Pipeline, not_for_text, user_dictionary
from maxent_tag.tagging.sources import Source, input_files

scheme = options.choice(
    "--scheme",
    SCHEMES,
    "Words and tags as a textbook has them, or as the treebank does.  "
    "[default: school for raw text]",
)


def common_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The fields of `Study`, but for its files."""
    together = [
        options.reading(KINDS, "by content"),
        options.model,
        scheme,
        options.dictionaries,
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
    labels: str = "en"
    jobs: int | None = None
    as_json: bool = False
    output: str = "-"

    @lazy
    def paths(self) -> Sequence[FilePath]:
        has_fields = self.field is not None or self.id is not None
        return input_paths(self.files, self.text, self.kind, has_fields)

    def check(self, more_inputs: Sequence[str] = (), plot: str | None = None) -> None:
        """Before any work: the inputs exist, and no output is one of them."""
        inputs = [self.paths, more_inputs, self.dictionaries]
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

    def corpus(self, *, streams: bool) -> Corpus:
        """streams: rows are printed as they are found, so on a terminal they show the progress."""
        options = self.kind, self.field, self.id, self.unwrap, self.encoding
        return self.read(self.paths, Source.chosen(self.paths, *options), streams)

    def reference(self, files: Sequence[str]) -> Corpus:
        """A second corpus, to compare the first with."""
        paths = input_paths(files, None, self.kind)
        field = reference_field(paths, self.kind, self.field)
        source = Source.chosen(paths, self.kind, field, None, self.unwrap, self.encoding)
        return self.read(paths, source)

    def read(self, paths: Sequence[FilePath], source: Source, streams: bool = False) -> Corpus:
        reader = Reader(self.pipeline, source, detect=self.kind is None)
        tasks = reader.tasks(paths, wrapping_hint())
        shown = watched(tasks, paths, self.output if streams else "", source.unit)
        return Corpus(reader, shown, self.jobs)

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
