"""Options that several commands share, as decorators."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from typing import Any, TypeAlias

import click

# The readers report a missing file themselves, as bad data; click would call it bad usage.
FILE = click.Path(readable=False, allow_dash=True)

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]


def file(names: str, help: str, metavar: str = "FILE", **settings: Any) -> Decorator:
    """names: as click takes them, with spaces between, such as "-o --output"."""
    return click.option(*names.split(), type=FILE, metavar=metavar, help=help, **settings)


def choice(names: str, values: Iterable[str], help: str, **settings: Any) -> Decorator:
    return click.option(*names.split(), type=click.Choice(list(values)), help=help, **settings)


def count(names: str, help: str) -> Decorator:
    return click.option(*names.split(), type=click.IntRange(min=1), metavar="N", help=help)


model = file("-m --model", "A model file.  [default: the bundled model]", "MODEL")
encoding = click.option(
    "--encoding",
    default="utf-8",
    show_default=True,
    metavar="NAME",
    help="The encoding of the input, such as gb18030, big5 or utf-16.",
)
text = click.option("-t", "--text", metavar="TEXT", help="Read TEXT itself, instead of files.")
unwrap = click.option(
    "--unwrap", is_flag=True, help="Join the lines of each paragraph, as text from a PDF needs."
)
jobs = count("-j --jobs", "How many cores to use.  [default: all, if the input is large]")
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at tcp://HOST:PORT."
)
plot = file("--plot", "Also draw a chart, as .png, .svg or .pdf.")
json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
dictionaries = file(
    "--dict dictionaries",
    "Words to keep whole, as lines of: word [frequency] [tag]. May be repeated.",
    multiple=True,
)
labels = choice(
    "--labels", ["en", "zh"], "The language of tags and roles.", default="en", show_default=True
)
output = file("-o --output", "Write to FILE, which appears only when it is whole.", default="-")


def reading(kinds: Iterable[str], default: str = "text") -> Decorator:
    """What `input_paths` and `Source.chosen` take: text, kind, field, id, unwrap and encoding."""
    shown = f"[default: csv or jsonl for files so named, csv for .xlsx, else {default}]"
    together = [
        text,
        choice("-i --input kind", kinds, f"What the input is.  {shown}"),
        click.option(
            "--field", metavar="NAME", help="The field of each record to read.  [default: text]"
        ),
        click.option(
            "--id", metavar="NAME", help="The field that names a record, in place of its number."
        ),
        unwrap,
        encoding,
    ]
    return lambda command: reduce(lambda done, option: option(done), together[::-1], command)


def comma_separated(
    _context: click.Context, _option: click.Parameter, value: str | None
) -> tuple[str, ...] | None:
    """A callback for options such as --layers words,pos."""
    return None if value is None else tuple(value.replace(",", " ").split())


def _logarithm_base(_context: click.Context, _option: click.Parameter, text: str) -> float:
    with suppress(ValueError):
        if 1 < (value := math.e if text == "e" else float(text)) < math.inf:
            return value
    raise click.BadParameter("use e or a number above 1, such as 2 for bits.")


base = click.option(
    "--base",
    default="2",
    show_default=True,
    metavar="NUMBER",
    callback=_logarithm_base,
    help="The base of the logarithm: 2 for bits, e for nats.",
)
