"""The output formats by name: which answers each can show, and the module that writes it."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from maxent_tag.corpus.batch import Batch
from maxent_tag.output.style import Style


class Format(NamedTuple):
    """writer: `module.function` in this package.

    shows: the layers whose answers it can print, if not all. needs: those that it is made from.
    confidences: whether it reads those of tags and roles.
    """

    writer: str
    shows: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    confidences: bool = False

    def write(self, batch: Batch, first_line: int, style: Style) -> Iterator[str]:
        module, function = self.writer.split(".")
        return getattr(import_module(f"maxent_tag.output.{module}"), function)(
            batch, first_line, style
        )


FORMATS = {
    "slash": Format("plain.write_slash", ("words", "pos", "role")),
    "words": Format("plain.write_words", ("words",)),
    "tsv": Format("plain.write_tsv", ("words", "pos", "role")),
    "csv": Format("plain.write_csv", ("words", "pos", "role")),
    "search": Format("plain.write_words", ("words",)),
    "conllu": Format("plain.write_conllu"),
    "jsonl": Format("jsonl.write", confidences=True),
    "table": Format("table.write"),
    "constituents": Format("phrases.write_constituents", needs=("constituents",)),
    "marked": Format("phrases.write_marked", needs=("constituents",)),
    "triples": Format(
        "phrases.write_triples", needs=("pos", "syntax", "constituents", "role"), confidences=True
    ),
    "names": Format("names.write", needs=("names",)),
    "html": Format("page.write", confidences=True),
}
