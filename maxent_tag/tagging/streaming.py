"""Tagging as a filter: the job that turns a task into output."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from maxent_tag.corpus.files import FilePath, display_name
from maxent_tag.errors import SettingError
from maxent_tag.layers.registry import LAYERS
from maxent_tag.model.model import Model
from maxent_tag.output.formats import FORMATS
from maxent_tag.output.style import Style
from maxent_tag.tagging.pipeline import (
    Pipeline,
    chosen_layers,
    not_for_text,
    user_dictionary,
    with_tree_for_phrases,
)
from maxent_tag.tagging.sources import KINDS, Source, Task

if TYPE_CHECKING:
    from maxent_tag.classifiers.predictions import Classifier
    from maxent_tag.output.page_frame import Origin

_FOR_CLASSIFIERS = ("columns", "events")
SOURCES = (*KINDS, *_FOR_CLASSIFIERS)

_CHARACTERS_AT_ONCE = 1 << 20

OnWrapped: TypeAlias = Callable[[FilePath], None] | None


class Request(NamedTuple):
    """The options of `tag` that shape its output. None asks for the default."""

    format: str | None
    layers: tuple[str, ...] | None
    no_split: bool
    scheme: str | None
    dictionaries: tuple[str, ...]
    chinese: bool
    colour: bool


@dataclass(frozen=True)
class TextJob:
    """Tags text, words, CoNLL-U or records. Workers get a copy, so it holds no open file."""

    pipeline: Pipeline
    source: Source
    output: str
    style: Style

    def tasks(self, paths: Iterable[FilePath], on_wrapped: OnWrapped = None) -> Iterator[Task]:
        paths = list(paths)
        tasks = self.source.tasks(paths, on_wrapped)
        return _with_distinct_ids(tasks, paths) if self.output == "conllu" else tasks

    def __call__(self, task: Task) -> Iterator[bytes]:
        for text in self._texts(task):
            for start in range(0, len(text), _CHARACTERS_AT_ONCE):
                yield text[start : start + _CHARACTERS_AT_ONCE].encode(errors="replace")

    def _texts(self, task: Task) -> Iterable[str]:
        batch = self.source.batch(task, self.pipeline)
        if self.source.kind == self.output == "conllu":
            from maxent_tag.corpus.conllu_writer import fill

            return [fill(task.content, batch, first_line=task.number, xpos=self.style.xpos)]
        if self.output == "search":
            from maxent_tag.tagging.search import search_terms

            batch = search_terms(batch, self.pipeline)
        if self.output == "html":
            from maxent_tag.tagging.leeway import with_leeway

            batch = with_leeway(batch, self.pipeline, self.source.kind in ("words", "conllu"))
        files = task.files() if task.shows_files else None
        style = replace(self.style, ids=task.labels(), records=task.records, files=files)
        return FORMATS[self.output].write(batch, task.number, style)

    def margins(self, origin: "Origin | None" = None) -> tuple[bytes, bytes]:
        """What comes before the output of the first task, and after that of the last."""
        if self.output == "csv":
            from maxent_tag.output.plain import csv_header

            return csv_header(self.pipeline.layers).encode(), b""
        if self.output != "html":
            return b"", b""
        from maxent_tag.output.page_frame import FOOTER, header

        model, given_words = self.pipeline.model, self.source.kind in ("words", "conllu")
        scheme = self.pipeline.scheme or ("ud" if given_words else model.scheme)
        assert origin
        top = header(model, self.pipeline.layers, scheme, self.style, origin)
        return top.encode(errors="replace"), FOOTER.encode()


def _with_distinct_ids(tasks: Iterable[Task], paths: list[FilePath]) -> Iterator[Task]:
    """Here and not in a worker, which sees only its own tasks."""
    from maxent_tag.corpus.conllu_writer import DistinctIds

    files, ids = DistinctIds(), DistinctIds()
    # FILE:LINE need not be remembered, unless two files come to have one name.
    names_clash = any(files(display_name(path), 0).endswith("#0") for path in paths)
    for task in tasks:
        if (labels := task.labels()) and (task.ids or names_clash):
            task = task._replace(ids=list(map(ids, labels, count(task.number))))
        yield task


@dataclass(frozen=True)
class ClassifierJob:
    """Labels columns or events with a model of that kind."""

    model: "Classifier"
    source: Source
    output: str | None

    def tasks(self, paths: Iterable[FilePath], on_wrapped: OnWrapped = None) -> Iterator[Task]:
        number = 1
        for path in paths:
            for passage in self.model.passages(path, self.source.encoding):
                yield Task(passage, number, len(passage.lines), passage.size)
                number += len(passage.lines)

    def __call__(self, task: Task) -> Iterator[bytes]:
        from maxent_tag.classifiers.predictions import render

        yield render(self.model, task.content, self.output).encode()

    def margins(self, origin: "Origin | None" = None) -> tuple[bytes, bytes]:
        return b"", b""


def make_job(
    model: "Model | Classifier", source: Source, request: Request
) -> TextJob | ClassifierJob:
    """Check the options against the model."""
    kind = "text" if isinstance(model, Model) else model.kind
    if source.kind != kind and source.kind in _FOR_CLASSIFIERS:
        cure = f"Name one with -m that was trained with --format {source.kind}."
        raise SettingError(f"the model does not label {source.kind}. {cure}")
    if not isinstance(model, Model):
        if source.kind != kind:
            raise not_for_text(kind)
        return _classifier_job(model, source, request)
    output = request.format or ("conllu" if source.kind == "conllu" else "slash")
    as_treebank = output == "conllu" or source.kind in ("words", "conllu")
    scheme = request.scheme or (model.treebank_scheme if as_treebank else model.scheme)
    model = model.in_scheme(scheme)
    layers = _layers_to_run(model, request.layers, output)
    style = Style(request.chinese, request.colour)
    if output in ("triples", "jsonl"):
        style = replace(style, negators=model.negation)
        if output == "triples" and style.negators is None:
            from maxent_tag.grammar.negation import NO_NEGATORS

            raise SettingError(NO_NEGATORS)
    if output == "conllu":
        from maxent_tag.corpus.conllu_writer import is_xpos

        if request.chinese:
            raise SettingError("CoNLL-U has English labels only. Drop --labels zh, or use -f tsv.")
        style = Style(xpos=is_xpos(model.tagset, model.pos_labels))
    dictionary = user_dictionary(model, request.dictionaries, source.encoding)
    sure = FORMATS[output].confidences
    pipeline = Pipeline(model, layers, scheme, not request.no_split, dictionary, confidences=sure)
    return TextJob(pipeline, replace(source, whole_records=output == "jsonl"), output, style)


def _classifier_job(model: "Classifier", source: Source, request: Request) -> ClassifierJob:
    from maxent_tag.classifiers import predictions

    if request.format not in (None, *predictions.FORMATS):
        cure = f"Drop it, or choose {' or '.join(predictions.FORMATS)}."
        raise SettingError(f"-f {request.format} is for text, not {model.kind}. {cure}")
    for_text = {
        "--layers": request.layers,
        "--no-split": request.no_split,
        "--scheme": request.scheme,
        "--dict": request.dictionaries,
        "--labels": request.chinese,
    }
    if given := [option for option, value in for_text.items() if value]:
        raise SettingError(f"{given[0]} is for text, not {model.kind}. Drop it.")
    return ClassifierJob(model, source, request.format)


def _layers_to_run(model: Model, asked: Iterable[str] | None, output: str) -> tuple[str, ...]:
    """The layers that the user wants and the format can show, or all that it is made from."""
    layers, format = chosen_layers(model, asked), FORMATS[output]
    if output == "html" and "role" in layers and "constituents" in model.layers:
        layers = tuple(dict.fromkeys((*layers, "constituents")))
    if not format.needs:
        return ("words", *(name for name in layers if name in (format.shows or LAYERS)))
    needs = with_tree_for_phrases(model, format.needs)
    if lacking := [name for name in needs if name not in model.layers]:
        corpus = "a corpus with names" if lacking[0] == "names" else "a treebank"
        cure = f"Use a model trained on {corpus}."
        raise SettingError(
            f"-f {output} needs the {lacking[0]} layer, which the model lacks. {cure}"
        )
    return ("words", *needs)
