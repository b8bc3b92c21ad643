"""`maxent-tag tag`."""

from collections.abc import Iterable

import click

from maxent_tag.cli import options
from maxent_tag.cli.streams import (
    check_files,
    input_paths,
    open_output,
    wants_colour,
    watched,
    wrapping_hint,
)
from maxent_tag.corpus.files import check_outputs
from maxent_tag.corpus.printable import printable_lines
from maxent_tag.errors import SettingError
from maxent_tag.model import store
from maxent_tag.model.model import SCHEMES, Model
from maxent_tag.output.formats import FORMATS
from maxent_tag.parallel.running import run
from maxent_tag.tagging.sources import Source
from maxent_tag.tagging.streaming import SOURCES, Request, make_job


@click.command("tag")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@options.reading(SOURCES, "text, or what a column or event model reads")
@options.model
@options.choice(
    "-f --format", FORMATS, "What to print.  [default: slash, but conllu with -i conllu]"
)
@click.option(
    "--layers",
    metavar="LIST",
    callback=options.comma_separated,
    help="Print only these of words,pos,names,syntax,role. Fewer are faster.",
)
@click.option("--no-split", is_flag=True, help="Take each line as one sentence.")
@options.choice(
    "--scheme",
    SCHEMES,
    "Words and tags as a textbook has them, or as the treebank does.  "
    "[default: school for raw text, but ud with -f conllu]",
)
@options.dictionaries
@click.option(
    "--discover",
    is_flag=True,
    help="First find the text's own names and terms, and keep them whole.",
)
@options.labels
@options.jobs
@options.scheduler
@options.output
def command(
    files: tuple[str, ...],
    text: str | None,
    model: str | None,
    kind: str | None,
    field: str | None,
    id: str | None,
    format: str | None,
    layers: tuple[str, ...] | None,
    unwrap: bool,
    no_split: bool,
    scheme: str | None,
    dictionaries: tuple[str, ...],
    discover: bool,
    labels: str,
    encoding: str,
    jobs: int | None,
    scheduler: str | None,
    output: str,
) -> None:
    """Cut text into words, and tag their parts of speech and roles.

    With no FILE, or with -, read standard input. A FILE may be gzipped, or a folder.

    \b
    Examples:
      maxent-tag tag -t 我们学习汉语。
      maxent-tag tag essay.txt -f table --labels zh
      maxent-tag tag news.txt.gz --dict names.txt -f jsonl -o news.jsonl
      maxent-tag tag reviews.csv --field review --id order -f csv -o words.csv
    """
    paths = input_paths(files, text, kind, field is not None or id is not None)
    if "-" in dictionaries and "-" in paths:
        raise SettingError("the text and --dict cannot both be standard input. Name a file.")
    check_outputs([output], [store.locate(model)])
    check_files([*paths, *dictionaries], [output])
    loaded = store.load(model, lazily=True)
    kind = kind or (None if isinstance(loaded, Model) else loaded.kind)
    source = Source.chosen(paths, kind, field, id, unwrap, encoding)
    request = Request(
        format, layers, no_split, scheme, dictionaries, labels == "zh", wants_colour(output)
    )
    job = make_job(loaded, source, request)
    tasks = job.tasks(paths, None if no_split else wrapping_hint())
    if discover:
        from maxent_tag.study.studies import with_own_words

        job, tasks = with_own_words(job, tasks, jobs)
    with open_output(output) as stream:

        def write(pieces: Iterable[bytes]) -> None:
            # A corpus keeps every character, but not on a terminal. A table brings its own colours.
            if format != "table" and stream.isatty():
                pieces = (printable_lines(piece.decode()).encode() for piece in pieces)
            stream.writelines(pieces)
            stream.flush()

        origin = None
        if format == "html":
            from maxent_tag.cli.origin import origin_of

            origin = origin_of(click.get_current_context())
        header, footer = job.margins(origin)
        write([header])
        run(job, watched(tasks, paths, output, source.unit), write, jobs=jobs, scheduler=scheduler)
        write([footer])
