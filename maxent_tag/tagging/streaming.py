"""Tagging as a filter: the input cut into tasks, and the job that turns a task into output."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import FilePath, read_line_groups, read_record_groups
from maxent_tag.errors import SettingError
from maxent_tag.layers.registry import LAYERS
from maxent_tag.model.model import Model
from maxent_tag.output.formats import FORMATS
from maxent_tag.output.style import Style
from maxent_tag.tagging.pipeline import Pipeline, chosen_layers, not_for_text, user_dictionary

if TYPE_CHECKING:
    from maxent_tag.classifiers.predictions import Classifier

_RECORDS = ("columns", "events")
SOURCES = ("text", "words", "conllu", *_RECORDS)

_CHARACTERS_AT_ONCE = 1 << 20

# Reads a file of running text, in an encoding, as groups of lines.
TextReader: TypeAlias = Callable[[FilePath, str], Iterable[list[str]]]


class Request(NamedTuple):
    """The options of `tag` that shape its output. None asks for the default."""

    source: str | None
    format: str | None
    layers: tuple[str, ...] | None
    no_split: bool
    scheme: str | None
    dictionaries: tuple[str, ...]
    chinese: bool
    colour: bool


class Task(NamedTuple):
    """A stretch of the input: `length` lines or sentences, of about `size` characters.

    number: that of the first of them, counted from 1 through all the files.
    """

    content: Any
    number: int
    length: int
    size: int


@dataclass(frozen=True)
class TextJob:
    """Tags text, words or CoNLL-U. Workers get a copy, so it holds no open file."""

    pipeline: Pipeline
    source: str
    output: str
    style: Style

    @property
    def unit(self) -> str:
        return "sentences" if self.source == "conllu" else "lines"

    def tasks(
        self, paths: Iterable[FilePath], encoding: str, read_text: TextReader = read_line_groups
    ) -> Iterator[Task]:
        number = 1
        for path in paths:
            for items, size in self._groups(path, encoding, read_text):
                yield Task(items, number, len(items), size)
                number += len(items)

    def _groups(
        self, path: FilePath, encoding: str, read_text: TextReader
    ) -> Iterator[tuple[list[Any], int]]:
        if self.source != "conllu":
            read = read_text if self.source == "text" else read_record_groups
            return ((lines, sum(map(len, lines))) for lines in read(path, encoding))
        from maxent_tag.corpus.conllu_reader import read_blocks

        # A word has ten fields, and about two characters.
        groups = read_blocks(path, encoding)
        return ((blocks, sum(len(block.fields) for block in blocks) // 5) for blocks in groups)

    def __call__(self, task: Task) -> Iterator[bytes]:
        for text in self._texts(task):
            for start in range(0, len(text), _CHARACTERS_AT_ONCE):
                yield text[start : start + _CHARACTERS_AT_ONCE].encode(errors="replace")

    def _texts(self, task: Task) -> Iterable[str]:
        if self.source == "conllu":
            from maxent_tag.corpus.conllu_reader import bare_sentence
            from maxent_tag.corpus.conllu_writer import fill

            batch = self.pipeline.words(
                Batch.from_sentences(list(map(bare_sentence, task.content)))
            )
            if self.output == "conllu":
                return [fill(task.content, batch, first_line=task.number, xpos=self.style.xpos)]
        else:
            analyse = self.pipeline.text if self.source == "text" else self.pipeline.spaced
            batch = analyse(task.content)
        return FORMATS[self.output].write(batch, task.number, self.style)

    def margins(self) -> tuple[bytes, bytes]:
        """What comes before the output of the first task, and after that of the last."""
        if self.output != "html":
            return b"", b""
        from maxent_tag.output import page

        return page.header(self.pipeline.layers, self.style).encode(), page.FOOTER.encode()


@dataclass(frozen=True)
class ClassifierJob:
    """Labels columns or events with a model of that kind."""

    model: "Classifier"
    output: str | None
    unit = "lines"

    def tasks(
        self, paths: Iterable[FilePath], encoding: str, read_text: TextReader = read_line_groups
    ) -> Iterator[Task]:
        number = 1
        for path in paths:
            for passage in self.model.passages(path, encoding):
                yield Task(passage, number, len(passage.lines), passage.size)
                number += len(passage.lines)

    def __call__(self, task: Task) -> Iterator[bytes]:
        from maxent_tag.classifiers.predictions import render

        yield render(self.model, task.content, self.output).encode()

    def margins(self) -> tuple[bytes, bytes]:
        return b"", b""


def make_job(
    model: "Model | Classifier", request: Request, encoding: str
) -> TextJob | ClassifierJob:
    """Check the options against the model. `encoding` is for dictionaries."""
    kind = "text" if isinstance(model, Model) else model.kind
    source = request.source or kind
    if source != kind and source in _RECORDS:
        cure = f"Name one with -m that was trained with --format {source}."
        raise SettingError(f"the model does not label {source}. {cure}")
    if not isinstance(model, Model):
        if source != kind:
            raise not_for_text(kind)
        return _classifier_job(model, request)
    output = request.format or ("conllu" if source == "conllu" else "slash")
    layers, scheme = _layers_to_run(model, request.layers, output), request.scheme
    style = Style(request.chinese, request.colour)
    if output == "conllu":
        from maxent_tag.corpus.conllu_writer import is_xpos

        if request.chinese:
            raise SettingError("CoNLL-U has English labels only. Drop --labels zh, or use -f tsv.")
        style, scheme = Style(xpos=is_xpos(model.tagset, model.pos_labels)), scheme or "ud"
    dictionary = user_dictionary(model, request.dictionaries, encoding)
    pipeline = Pipeline(model, layers, scheme, not request.no_split, dictionary)
    return TextJob(pipeline, source, output, style)


def _classifier_job(model: "Classifier", request: Request) -> ClassifierJob:
    from maxent_tag.classifiers import predictions

    source = model.kind
    if request.format not in (None, *predictions.FORMATS):
        cure = f"Drop it, or choose {' or '.join(predictions.FORMATS)}."
        raise SettingError(f"-f {request.format} is for text, not {source}. {cure}")
    for_text = {
        "--layers": request.layers,
        "--no-split": request.no_split,
        "--scheme": request.scheme,
        "--dict": request.dictionaries,
        "--labels": request.chinese,
    }
    if given := [option for option, value in for_text.items() if value]:
        raise SettingError(f"{given[0]} is for text, not {source}. Drop it.")
    return ClassifierJob(model, request.format)


def _layers_to_run(model: Model, asked: Iterable[str] | None, output: str) -> tuple[str, ...]:
    """The layers that the user wants and the format can show, or all that it is made from."""
    layers, format = chosen_layers(model, asked), FORMATS[output]
    if not format.needs:
        return ("words", *(name for name in layers if name in (format.shows or LAYERS)))
    if lacking := [name for name in format.needs if name not in model.layers]:
        cure = "Use a model trained on a treebank."
        raise SettingError(
            f"-f {output} needs the {lacking[0]} layer, which the model lacks. {cure}"
        )
    return ("words", *format.needs)
