"""Reading a file as lines, and writing one so that nothing is lost or left half replaced."""

import codecs
import gzip
import os
import re
import select
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from io import BufferedIOBase, BytesIO, IncrementalNewlineDecoder, StringIO, UnsupportedOperation
from itertools import chain
from pathlib import Path, PurePath
from typing import BinaryIO, TypeAlias, cast

from maxent_tag.corpus.signatures import not_text
from maxent_tag.errors import DataError, SettingError

FilePath: TypeAlias = str | os.PathLike[str]

LINE_LIMIT = 5_000_000
GROUP_CHARACTERS = 60_000
_READ_BYTES = 1 << 14
_BYTE_ORDER_MARK = "\ufeff"
_OPENING_MARKS = re.compile("^\ufeff+", re.MULTILINE)
# UTF-32's first mark begins as UTF-16's does, so it is tried before.
_MARKED_ENCODINGS = {
    _BYTE_ORDER_MARK.encode(name): name
    for name in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "gb18030")
}


@dataclass(frozen=True)
class GivenText:
    """Text in memory, which every reader takes in place of a path."""

    text: str

    def __fspath__(self) -> str:
        return "<text>"


def display_name(path: FilePath) -> str:
    return "<stdin>" if path == "-" else os.fspath(path)


def suffix_of(path: FilePath) -> str:
    """In lower case, and before any .gz: News.TXT.gz has .txt."""
    return PurePath(os.fspath(path).lower().removesuffix(".gz")).suffix


def line_error(path: FilePath, line: int, message: str) -> DataError:
    return DataError(f"{display_name(path)}:{line}: {message}")


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def read_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a data file without their ends, which may be LF, CRLF or CR."""
    return chain.from_iterable(read_record_groups(path, encoding))


def read_record_groups(path: FilePath, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The lines of `read_lines`, in groups as they arrive."""
    return (
        text.replace("\r", "\n").replace(_BYTE_ORDER_MARK, "").split("\n")[:-1]
        for text in _whole_lines(path, encoding)
    )


def read_line_groups(path: FilePath, encoding: str = "utf-8") -> Iterator[list[str]]:
    """Lines in groups of about GROUP_CHARACTERS, or fewer as soon as no more input is waiting.

    In a file with LFs a lone CR ends no line, so that output lines up with input by `wc -l`.
    Files joined by `cat` keep their byte-order marks, so any line may begin with one.
    """
    return (
        (_OPENING_MARKS.sub("", text) if _BYTE_ORDER_MARK in text else text).split("\n")[:-1]
        for text in _whole_lines(path, encoding)
    )


def read_exact_groups(path: FilePath, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The lines of `read_record_groups` with their ends as they are, for a cell that holds some."""
    return (StringIO(text, newline="").readlines() for text in _stretches(path, encoding))


def _whole_lines(path: FilePath, encoding: str) -> Iterator[str]:
    return (text.replace("\r\n", "\n") for text in _stretches(path, encoding))


def _stretches(path: FilePath, encoding: str) -> Iterator[str]:
    """The file in stretches of whole lines, each line ending in LF."""
    held: list[str] = []
    size = unfinished = 0
    line = 1
    for piece, more_is_waiting in _with_line_feeds(_decoded_pieces(path, encoding)):
        first_end = piece.find("\n")
        if unfinished + (len(piece) if first_end < 0 else first_end) > LINE_LIMIT:
            cure = "Break it into shorter lines."
            raise line_error(path, line, f"the line is over {LINE_LIMIT:,} characters long. {cure}")
        held.append(piece)
        size += len(piece)
        line += piece.count("\n")
        unfinished = unfinished + len(piece) if first_end < 0 else len(piece.rpartition("\n")[2])
        if size > unfinished and (size >= GROUP_CHARACTERS or not more_is_waiting):
            text = "".join(held)
            yield text[: size - unfinished]
            held, size = [text[size - unfinished :]], unfinished
    if size:
        yield "".join(held) + ("\n" if unfinished else "")


def _with_line_feeds(pieces: Iterator[tuple[str, bool]]) -> Iterator[tuple[str, bool]]:
    """If no LF comes within the longest line, each CR becomes one."""
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        if "\n" in piece[0]:
            yield from chain(held, pieces)
            return
        if (size := size + len(piece[0])) > LINE_LIMIT:
            break
    newlines = IncrementalNewlineDecoder(None, translate=True)
    yield from ((newlines.decode(text), more) for text, more in chain(held, pieces))
    yield newlines.decode("", final=True), True


def _decoded_pieces(path: FilePath, encoding: str) -> Iterator[tuple[str, bool]]:
    """Text as it arrives, and whether more can be had without waiting.

    A byte-order mark states the file's encoding, and so overrules `encoding`.
    """
    decoder = _decoder(encoding)
    line, returns, at_start, marked = 1, 0, True, None
    try:
        with _open(path) as stream:
            # On Windows a pipe says that it is seekable, so that is no test.
            is_file = _is_regular(stream)
            data, marked = _opening(stream)
            if cause := not_text(data, display_name(path)):
                raise DataError(f"{display_name(path)}: {cause}")
            if marked:
                decoder, encoding = _decoder(marked), marked
            is_legacy, before = not codecs.lookup(encoding).name.startswith("utf"), b""
            while data:
                if is_legacy:
                    _refuse_joined_utf_8(before + data, path, line - before.count(b"\n"), encoding)
                    before = (before + data)[-len(codecs.BOM_UTF8) :]
                piece = decoder.decode(data)
                if at_start and piece:
                    piece, at_start = piece.removeprefix(_BYTE_ORDER_MARK), False
                line += piece.count("\n")
                returns += piece.count("\r") if line == 1 else 0
                yield piece, is_file or _is_waiting(stream)
                data = stream.read1(_READ_BYTES)
            yield decoder.decode(b"", final=True), True
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            good = error.object[: error.start].decode(error.encoding, "replace")
            line = 1 + (line - 1 + good.count("\n") or returns + good.count("\r"))
        cure = "Name the file's encoding with --encoding, such as gb18030, big5 or utf-16."
        if marked:
            cure = "It began as such, so save all of it in one encoding."
        raise line_error(path, line, f"this is not {encoding} text. {cure}") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        cure = "Fetch it again, or drop .gz from its name if it is plain text."
        raise DataError(f"{display_name(path)}: this is not a whole gzip file. {cure}") from None
    except OSError as error:
        raise DataError(f"{display_name(path)}: cannot read: {error.strerror or error}.") from None


def _opening(stream: BufferedIOBase) -> tuple[bytes, str | None]:
    """The first bytes, and the encoding that they state if they are a byte-order mark."""
    data = b""
    while any(mark != data and mark.startswith(data) for mark in _MARKED_ENCODINGS):
        if not (more := stream.read1(_READ_BYTES)):
            break
        data += more
    for mark, encoding in _MARKED_ENCODINGS.items():
        if data.startswith(mark):
            return data, encoding
    return data, None


def _refuse_joined_utf_8(data: bytes, path: FilePath, line: int, encoding: str) -> None:
    """GB18030 and Big5 would read much of it as other characters, with no error."""
    if (place := data.find(b"\n" + codecs.BOM_UTF8)) >= 0:
        cause = f"a UTF-8 file begins here, after {encoding} text"
        line += data.count(b"\n", 0, place + 1)
        raise line_error(path, line, f"{cause}. Name the files one by one instead of joining them.")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # Unlike a look-up, this also refuses codecs such as base64.
    except (LookupError, ValueError):
        cure = "Use a name such as utf-8, gb18030, big5 or utf-16."
        raise SettingError(f"unknown encoding {quoted(encoding)}. {cure}") from None
    return codecs.getincrementaldecoder(encoding)()


def _open(path: FilePath) -> AbstractContextManager[BufferedIOBase]:
    if isinstance(path, GivenText):
        # An argument that the locale could not decode holds its bytes as surrogates.
        return BytesIO(codecs.BOM_UTF8 + path.text.encode(errors="surrogateescape"))
    if path == "-":
        return nullcontext(cast(BufferedIOBase, sys.stdin.buffer))
    return gzip.open(path) if Path(path).suffix.lower() == ".gz" else Path(path).open("rb")


def _is_regular(stream: BufferedIOBase) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except UnsupportedOperation:  # Bytes in memory have no descriptor, and keep nobody waiting.
        return True


def _is_waiting(stream: BufferedIOBase) -> bool:
    # Windows can poll only sockets, so there each read makes its own group.
    return sys.platform != "win32" and bool(select.select([stream], [], [], 0)[0])


@contextmanager
def atomic_output(path: FilePath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` only if the block ends without an error."""
    target = Path(path)
    try:
        check_writable(target)
        with target.open("ab") if _is_device(target) else _replacing(target) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(f"{target}: cannot write: {error.strerror or error}.") from None


def check_writable(path: FilePath) -> None:
    """Renaming over a file needs no right to write it, so the system would not refuse."""
    target = Path(path)
    if target.is_file() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        cure = "Write to another file, or make this one writable."
        raise DataError(f"{target}: cannot write: the file is read-only. {cure}")


def _is_device(path: Path) -> bool:
    # /dev/stdout looks like a regular file when the shell has redirected it to one.
    return path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd")))


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            if target.exists():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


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
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return None if path == "-" else os.path.realpath(path)
