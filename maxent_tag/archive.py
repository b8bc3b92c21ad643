"""The container of a model: a NumPy zip archive with a JSON header. Reading it runs no code."""

import io
import json
import math
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from tokenize import TokenError
from typing import IO, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from maxent_tag.errors import ModelError

Value = TypeVar("Value")

HEADER = "header.json"
SIZE_LIMIT = 4 << 30
_HEADER_LIMIT = 64 << 20
_ALIGNED = 64
_READ_BYTES = 1 << 15
_ARRAY_HEADER_BYTES = 1 << 12
# A member's entry in a zip file ends with the lengths of two fields that precede its bytes.
_ENTRY = struct.Struct("<26xHH")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, RuntimeError, OSError),
    *(TokenError, SyntaxError, TypeError),  # NumPy parses an array's header as Python.
)


class Dump(NamedTuple):
    """A part of a model on its way to a file: JSON values, and arrays."""

    fields: dict[str, Any]
    arrays: dict[str, NDArray]


def nested(parts: Mapping[str, Dump], **fields: Any) -> Dump:
    """Parts inside a larger one, to be found again by `Section.part`."""
    arrays = {
        f"{name}/{key}": array for name, part in parts.items() for key, array in part.arrays.items()
    }
    return Dump(fields | {name: part.fields for name, part in parts.items()}, arrays)


def write_archive(stream: IO[bytes], dump: Dump) -> None:
    with zipfile.ZipFile(stream, "w") as archive:

        def add(name: str, data: bytes) -> None:
            # Inflating costs start-up time, so it must save a good share of the bytes.
            shrinks = len(zlib.compress(data, 1)) < 0.3 * len(data)
            method = zipfile.ZIP_DEFLATED if shrinks else zipfile.ZIP_STORED
            # A ZipInfo has a fixed date, so equal models are equal files.
            archive.writestr(zipfile.ZipInfo(name), data, method)

        add(HEADER, json.dumps(dump.fields, indent=1).encode())
        for name, array in dump.arrays.items():
            buffer = io.BytesIO()
            np.save(buffer, np.ascontiguousarray(array), allow_pickle=False)
            add(f"{name}.npy", buffer.getvalue())


class _Member(NamedTuple):
    """One file of the archive, in the bytes that it has there."""

    packed: NDArray[np.uint8]
    deflated: bool
    size: int
    checksum: int

    @classmethod
    def read(
        cls, stream: io.BufferedIOBase, item: zipfile.ZipInfo, room: NDArray | None = None
    ) -> "_Member":
        room = np.empty(item.compress_size, np.uint8) if room is None else room
        stream.seek(item.header_offset)
        stream.seek(sum(_ENTRY.unpack(stream.read(_ENTRY.size))), io.SEEK_CUR)
        packed = room[: stream.readinto(room[: item.compress_size].data)]
        return cls(packed, item.compress_type == zipfile.ZIP_DEFLATED, item.file_size, item.CRC)

    def unpacked(self) -> NDArray[np.uint8]:
        """Not a copy, unless it has to be inflated."""
        data = self._inflated() if self.deflated else self.packed
        if len(data) != self.size or zlib.crc32(data.data) != self.checksum:
            raise ValueError("a checksum is wrong")
        return data

    def _inflated(self) -> NDArray[np.uint8]:
        data, inflater = np.empty(self.size, np.uint8), zlib.decompressobj(-zlib.MAX_WBITS)
        end = 0
        for start in range(0, len(self.packed), _READ_BYTES):
            piece = inflater.decompress(
                self.packed[start : start + _READ_BYTES].data, self.size - end + 1
            )
            data[end : end + len(piece)] = np.frombuffer(piece, np.uint8)
            end += len(piece)
        return data[:end]


class Archive:
    """A model file's bytes, of which each array is checked when it is asked for.

    It needs the file no more, so threads, forked processes and pickles can all share it. But if it
    is made `lazily`, the stream must stay open, and only a pickle is so.
    """

    def __init__(self, stream: io.BufferedIOBase, name: str, *, lazily: bool = False) -> None:
        self.name = name
        with self.reading(), zipfile.ZipFile(stream) as archive:
            items = {item.filename: item for item in archive.infolist()}
            if sum(item.file_size for item in items.values()) > SIZE_LIMIT:
                raise self.damaged(f"it declares over {SIZE_LIMIT >> 30} GB of arrays")
            if HEADER not in items or items[HEADER].file_size > _HEADER_LIMIT:
                raise self.damaged("it has no header")
            if sum(item.compress_size for item in items.values()) > stream.seek(0, io.SEEK_END):
                raise self.damaged("it ends early")
            # One large block gets large pages, which are quicker to fill and to look things up in.
            sizes = [item.compress_size + -item.compress_size % _ALIGNED for item in items.values()]
            rooms = np.split(np.empty(sum(sizes), np.uint8), np.cumsum(sizes)[:-1])
            self._members: dict[str, _Member] = {}
            self._unread = {
                key: partial(_Member.read, stream, item, None if lazily else room)
                for (key, item), room in zip(items.items(), rooms, strict=True)
            }
            self._read([HEADER] if lazily else items)
            self.header = json.loads(self._members[HEADER].unpacked().tobytes())

    def _read(self, keys: Iterable[str]) -> None:
        with self.reading():
            for key in filter(self._unread.__contains__, list(keys)):
                self._members[key] = self._unread.pop(key)()

    def __getstate__(self) -> dict[str, Any]:
        self._read(self._unread)
        return vars(self)

    def damaged(self, cause: str) -> ModelError:
        cure = "Copy it again, or make one with maxent-tag train."
        return ModelError(f"{self.name}: this is not a whole maxent-tag model ({cause}). {cure}")

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise self.damaged(" ".join(str(error).split())[:120] or "it ends early") from None

    def array(self, name: str, dtype: DTypeLike, shape: tuple[int | None, ...]) -> NDArray:
        if (key := f"{name}.npy") not in self._members and key not in self._unread:
            raise self.damaged(f"{name} is missing")
        with self.reading():
            # What is read lazily is not kept, so packed weights go once they are unpacked.
            data = (self._members.get(key) or self._unread[key]()).unpacked()
            stream = io.BytesIO(data[:_ARRAY_HEADER_BYTES].tobytes())
            np.lib.format.read_magic(stream)
            found, by_column, found_type = np.lib.format.read_array_header_1_0(stream)
            size = math.prod(found) * found_type.itemsize
            if (
                by_column
                or found_type != dtype
                or size != len(data) - stream.tell()
                or len(found) != len(shape)
                or any(want not in (None, got) for want, got in zip(shape, found, strict=True))
            ):
                raise self.damaged(f"{name} has the wrong type or shape")
            return data[stream.tell() :].view(found_type).reshape(found)


@dataclass(frozen=True)
class Section:
    """What a `Dump` wrote, read back with checks."""

    archive: Archive
    fields: dict[str, Any]
    prefix: str = ""

    def require(self, holds: object, what: str) -> None:
        if not holds:
            raise self.archive.damaged(f"{self.prefix}{what} is wrong")

    def field(self, name: str, kind: type[Value]) -> Value:
        self.require(isinstance(self.fields.get(name), kind), name)
        return self.fields[name]

    def strings(self, name: str) -> tuple[str, ...]:
        items = self.field(name, list)
        self.require(all(isinstance(item, str) for item in items), name)
        return tuple(items)

    def array(self, name: str, dtype: DTypeLike, *shape: int | None) -> NDArray:
        """None in `shape` allows any length."""
        return self.archive.array(self.prefix + name, dtype, shape)

    def part(self, name: str) -> "Section":
        return Section(self.archive, self.field(name, dict), f"{self.prefix}{name}/")
