"""Checking, before any work, that a run will write over nothing that it should not."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

from maxent_tag.corpus.files import FilePath, check_writable
from maxent_tag.errors import SettingError


def check_outputs(outputs: Iterable[FilePath | None], inputs: Iterable[FilePath | None]) -> None:
    """Refuse an output that is read-only, or is an input or another output under any name.

    - is the standard stream, and None an option that was not given.
    """
    taken = {
        _identity(path, 0): "standard input" if path == "-" else path for path in inputs if path
    }
    for path in filter(None, outputs):
        identity = _identity(path, 1)
        if identity and identity in taken:
            name = "the output" if path == "-" else f"the output {path}"
            cure = "Write to another file."
            raise SettingError(f"{name} is the same file as {taken[identity]}. {cure}")
        taken[identity] = "standard output" if path == "-" else f"the output {path}"
        if path != "-":
            check_writable(path)


def _identity(path: FilePath, standard: int) -> tuple[int, int] | str | None:
    """What all the names of a file share. None for a terminal or a pipe, which holds nothing."""
    with suppress(OSError):
        status = os.fstat(standard) if path == "-" else Path(path).stat()
        return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) else None
    return None if path == "-" else os.path.realpath(path)
