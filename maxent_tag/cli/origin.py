"""The running `tag` command, as its web page needs to know it."""

from pathlib import Path

import click
from click.core import ParameterSource

from maxent_tag.corpus.printable import printable_lines
from maxent_tag.output.page_frame import Origin

# The page names the first two itself, and the others change nothing in it.
_LEFT_OUT = ("model", "output", "jobs", "scheduler")


def origin_of(context: click.Context) -> Origin:
    given = context.params
    files, text = given["files"], given["text"]
    arguments = [f"./{name}" if name.startswith("-") else name for name in files]
    for option in context.command.params:
        name = option.name or ""
        typed = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if typed and isinstance(option, click.Option) and name not in _LEFT_OUT:
            arguments += _as_typed(option, given[name])
    repeatable = (files or text is not None) and all(map(_lasts, [*files, *given["dictionaries"]]))
    repeatable = repeatable and all(printable_lines(one) == one for one in arguments)
    named = len(files) == 1 and _lasts(files[0])
    return Origin(
        title=Path(files[0].removesuffix(".gz")).stem if named else "",
        arguments=arguments if repeatable else None,
        model=given["model"],
        output=given["output"] if _lasts(given["output"], or_new=True) else None,
        ids=given["id"] is not None or len(files) > 1 or any(Path(one).is_dir() for one in files),
    )


def _as_typed(option: click.Option, value: object) -> list[str]:
    flag = option.opts[0]
    if option.is_flag:
        return [flag if value else option.secondary_opts[0]]
    if not isinstance(value, tuple):
        return [flag, str(value)]
    values = value if option.multiple else [",".join(value)]
    return [word for one in values for word in (flag, one)]


def _lasts(name: str, or_new: bool = False) -> bool:
    """False for standard input and output, and for a pipe."""
    path = Path(name)
    if name == "-" or path.is_relative_to("/dev"):
        return False
    return path.is_file() or path.is_dir() or (or_new and not path.exists())
