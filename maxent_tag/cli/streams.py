"""The two ends of a command that reads text, and what it tells a person at a terminal."""

import gzip
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

from maxent_tag.cli.messages import say
from maxent_tag.corpus.files import (
    FilePath,
    GivenText,
    atomic_output,
    check_outputs,
    display_name,
    quoted,
    suffix_of,
)
from maxent_tag.errors import DataError, SettingError

if TYPE_CHECKING:
    from maxent_tag.tagging.sources import Task

_SECONDS_WITHOUT_BAR = 0.5


def input_paths(
    files: Sequence[str], text: str | None, kind: str | None = None, has_fields: bool = False
) -> Sequence[FilePath]:
    """What FILE... and --text name: by default, standard input. A folder names its files."""
    from maxent_tag.tagging.sources import input_files

    if text is None:
        return input_files(files or ("-",), kind, has_fields, _tell_of_passed)
    if files:
        cure = "Drop one, or put quotes around a text that has spaces."
        raise SettingError(f"both --text and the file {quoted(files[0])} are given. {cure}")
    return (GivenText(text.removesuffix("\n") + "\n"),)


def _tell_of_passed(folder: FilePath, files: list[str]) -> None:
    from mimetypes import types_map

    media = ("image", "audio", "video")
    if unread := [f for f in files if not types_map.get(suffix_of(f), "").startswith(media)]:
        more = f" and {len(unread) - 1:,} more" if unread[1:] else ""
        cure = "To read a file of another kind, name it."
        say(f"In {os.fspath(folder)}, left out {unread[0]}{more}. {cure}")


def check_files(inputs: Sequence[FilePath], outputs: Sequence[str | None]) -> None:
    """Fail before any work if an input is missing, or if an output would replace one."""
    files = [path for path in inputs if not isinstance(path, GivenText)]
    for path in files:
        try:
            if path != "-":
                Path(path).stat()
        except OSError as error:
            raise DataError(f"{path}: cannot read: {error.strerror}.") from None
    check_outputs(outputs, files)


def wrapping_hint() -> Callable[[FilePath], None]:
    """For `Source.tasks`: suggests --unwrap, once for all the files."""
    told = False

    def tell(path: FilePath) -> None:
        nonlocal told
        if not told:
            name, cure = display_name(path), "Add --unwrap to join the lines of each paragraph."
            say(f"{name} looks hard-wrapped, so words may be cut at line ends. {cure}")
        told = True

    return tell


@contextmanager
def open_output(path: str) -> Iterator[IO[bytes]]:
    if path == "-":
        yield sys.stdout.buffer
        return
    with atomic_output(path) as stream:
        if Path(path).suffix.lower() != ".gz":
            yield stream
            return
        with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
            yield cast(IO[bytes], packed)


def wants_colour(output: str) -> bool:
    forbidden = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return output == "-" and sys.stdout.isatty() and not forbidden


def watched(
    tasks: Iterable["Task"], paths: Sequence[FilePath], output: str, unit: str
) -> Iterator["Task"]:
    """The tasks, with a word to the person who waits: a prompt, or in time a progress bar."""
    tasks = iter(tasks)
    if "-" in paths and sys.stdin.isatty():
        end = "Ctrl-Z" if sys.platform == "win32" else "Ctrl-D"
        say(f"Waiting for text. Type a line and press Enter; {end} ends.")
    # Results that scroll past on the terminal show progress enough, and would tear the bar.
    elif sys.stderr.isatty() and not (output == "-" and sys.stdout.isatty()):
        deadline = time.monotonic() + _SECONDS_WITHOUT_BAR
        for task in tasks:
            yield task
            if time.monotonic() > deadline:
                total = _count_lines(paths) if unit == "lines" else None
                yield from _with_bar(tasks, task.number + task.length - 1, total, unit)
    yield from tasks


def _with_bar(tasks: Iterable["Task"], done: int, total: int | None, unit: str) -> Iterator["Task"]:
    from tqdm import tqdm

    with tqdm(total=total, initial=done, unit=f" {unit}", unit_scale=True, leave=False) as bar:
        for task in tasks:
            yield task
            bar.update(task.length)


def _count_lines(paths: Sequence[FilePath]) -> int | None:
    """None if the input cannot be read twice, or not quickly."""
    if any(p == "-" or Path(p).suffix.lower() == ".gz" or not Path(p).is_file() for p in paths):
        return None
    lines = 0
    for path in paths:
        with Path(path).open("rb") as stream:
            while data := stream.read(1 << 20):
                lines += data.count(b"\n")
    return lines
