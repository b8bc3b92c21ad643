"""A folder as the files in it and below it."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path

from maxent_tag.corpus.files import FilePath, GivenText, suffix_of
from maxent_tag.errors import DataError


class InFolder(str):
    """The path of a file that the user named only by its folder."""


def files_in(
    paths: Iterable[FilePath],
    suffixes: Sequence[Collection[str]],
    on_passed: Callable[[FilePath, list[str]], None] | None = None,
) -> list[FilePath]:
    """The paths, with each folder's files in its place, by name.

    suffixes: of each kind of file that will do. A folder gives the first kind that it has.
    on_passed: is told of a folder and the files that it does not give.
    """
    files: list[FilePath] = []
    for path in paths:
        if path == "-" or isinstance(path, GivenText) or not os.path.isdir(path):  # noqa: PTH112
            files.append(path)
            continue
        found = {name: suffix_of(name) for name in _below(Path(path))}
        wanted = next((some for some in suffixes if {*some} & {*found.values()}), None)
        if wanted is None:
            listed = ", ".join(sorted({suffix for some in suffixes for suffix in some if suffix}))
            cure = "Convert the files, or name them one by one."
            raise DataError(f"{os.fspath(path)}: the folder has no file named {listed}. {cure}")
        files += (InFolder(name) for name, suffix in found.items() if suffix in wanted)
        if on_passed and (passed := [name for name in found if found[name] not in wanted]):
            on_passed(path, passed)
    return files


def _below(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[str]:
    """But for hidden files, and the ~$ files that Office keeps beside an open document."""
    if (real := folder.resolve()) in above:  # A link has led back up.
        return
    try:
        for path in sorted(folder.iterdir()):
            if path.name.startswith((".", "~$")):
                continue
            if path.is_dir():
                yield from _below(path, above | {real})
            elif path.is_file():
                yield os.fspath(path)
    except OSError as error:
        raise DataError(f"{error.filename}: cannot read: {error.strerror}.") from None
