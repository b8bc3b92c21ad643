"""Keep the teacher's labels without their text, and join them to the sentences again.

    python models/labels.py pack PARTS SENTENCES [-l LABELS]
    python models/labels.py conllu SENTENCES OUTPUT [-l LABELS]
    python models/labels.py factual SILVER OUTPUT

PARTS is the folder that `python -m models.teacher label` writes; it need not be complete,
nor in the order of SENTENCES.
SENTENCES, plain or gzipped, has a genre, a source and a sentence on each line, with tabs between.
`factual` makes such a file from the general silver corpus, of its encyclopedic and news sentences.
"""

import argparse
import gzip
import hashlib
import re
import sys
import zipfile
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from maxent_tag.corpus.files import read_lines
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.errors import DataError

LABELS = Path(__file__).parents[1] / "corpora/zh-genres-labels.npz"
FACTUAL_LABELS = LABELS.with_name("zh-factual-labels.npz")
_FACTUAL = re.compile(r"# source = (drcd|cmrc2018|ntrex)\n# text = (.*)")
# Confidences are kept in thousandths, as the teacher writes them.
CONFIDENCE_STEPS = 1000


class Labelled(NamedTuple):
    sentence: Sentence
    genre: str
    source: str
    confidence: float


class _Block(NamedTuple):
    confidence: float
    rows: list[list[str]]


def pack(parts: Path, sentences: Path, labels: Path = LABELS) -> int:
    """Save the labels of every finished part, and return the number of sentences.

    For each sentence: `numbers` (its place in the file), `counts` (of words) and `confidences`.
    For each word: `lengths`; `offsets` to its head, 0 for the root; and `kinds`, a row of
    `kind_table`, which holds UPOS, XPOS, relation and name. These four go together so often that
    one number for them packs smaller than four.
    """
    lines, checksum = _read_sentences(sentences)
    places = {"".join(line[-1].split()): number for number, line in enumerate(lines)}
    blocks = dict(block for path in sorted(parts.glob("*.conllu")) for block in _part(path, places))
    if not blocks:
        raise DataError(f"{parts}: no labelled parts are here. Give the teacher's output folder.")
    numbers = sorted(blocks)
    rows = [row for number in numbers for row in blocks[number].rows]
    table: dict[tuple[str, ...], int] = {}
    kinds = [table.setdefault((row[3], row[4], row[7], _name(row[9])), len(table)) for row in rows]
    confidences = [round(blocks[number].confidence * CONFIDENCE_STEPS) for number in numbers]
    arrays = {
        "checksum": np.array(checksum),
        "numbers": _narrow(numbers),
        "counts": _narrow([len(blocks[number].rows) for number in numbers]),
        "confidences": _narrow(confidences),
        "lengths": _narrow([len(row[1]) for row in rows]),
        "offsets": _narrow([0 if row[6] == "0" else int(row[6]) - int(row[0]) for row in rows]),
        "kinds": _narrow(kinds),
        "kind_table": np.array(list(table)),
    }
    save_packed(arrays, labels)
    return len(numbers)


def save_packed(arrays: dict[str, np.ndarray], labels: Path) -> None:
    # np.load opens any zip, and LZMA packs smaller than the deflate of np.savez_compressed.
    with zipfile.ZipFile(labels, "w") as archive:
        for name, array in arrays.items():
            # A bare ZipInfo has a fixed date, so the same labels give the same bytes.
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_LZMA
            with archive.open(member, "w") as stream:
                np.save(stream, array)


def join(sentences: Path, labels: Path = LABELS) -> Iterator[Labelled]:
    """The labelled sentences in the file's order. Those without labels are left out."""
    lines, checksum = _read_sentences(sentences)
    try:
        with np.load(labels) as archive:
            arrays = dict(archive)
        expected = arrays["checksum"].item()
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise DataError(f"{labels}: these are not packed labels. Make them with `pack`.") from error
    if checksum != expected:
        raise DataError(
            f"{sentences}: {labels} was made for other sentences. "
            f"Give the file whose SHA-256, unpacked, is {expected}."
        )
    return _joined(lines, arrays)


def write_factual(silver: Path, sentences: Path) -> Path:
    """These sentences of the general corpus are full of names, which its own labels lack."""
    found = _FACTUAL.findall("\n".join(read_lines(silver)))
    sentences.write_bytes(
        "".join(f"general\t{source}\t{text}\n" for source, text in found).encode()
    )
    return sentences


def conllu(labelled: Labelled) -> str:
    """The sentence as the teacher wrote it."""
    one = labelled.sentence
    assert one.pos and one.xpos and one.heads and one.relations and one.names
    lines = [
        f"# genre = {labelled.genre}",
        f"# source = {labelled.source}",
        f"# text = {one.text()}",
        f"# confidence = {labelled.confidence:.3f}",
    ]
    for i, name in enumerate(one.names):
        misc = ([] if name == "O" else [f"NE={name}"]) + (
            [] if one.spaces[i] else ["SpaceAfter=No"]
        )
        lines.append(
            f"{i + 1}\t{one.words[i]}\t_\t{one.pos[i]}\t{one.xpos[i]}\t_\t{one.heads[i]}"
            f"\t{one.relations[i]}\t_\t{'|'.join(misc) or '_'}"
        )
    return "\n".join(lines) + "\n\n"


def _joined(lines: list[list[str]], arrays: dict[str, np.ndarray]) -> Iterator[Labelled]:
    counts, offsets = arrays["counts"].astype(int), arrays["offsets"]
    ends = counts.cumsum()
    places = np.arange(1, len(offsets) + 1) - (ends - counts).repeat(counts)
    heads = np.where(offsets == 0, 0, places + offsets).tolist()
    # As objects, each tag is one string that all its words share.
    pos, xpos, relations, names = arrays["kind_table"].astype(object)[arrays["kinds"]].T.tolist()
    lengths = arrays["lengths"].tolist()
    for number, (start, end), confidence in zip(
        arrays["numbers"].tolist(),
        pairwise([0, *ends.tolist()]),
        (arrays["confidences"] / CONFIDENCE_STEPS).tolist(),
        strict=True,
    ):
        genre, source, text = lines[number]
        own = slice(start, end)
        words, spaces = _cut(text, lengths[own])
        answers = pos[own], xpos[own], heads[own], relations[own]
        yield Labelled(
            Sentence(words, spaces, *answers, names=names[own]), genre, source, confidence
        )


def _cut(text: str, lengths: list[int]) -> tuple[list[str], list[str]]:
    """The words and the whitespace after each. A word never holds whitespace."""
    if sum(lengths) == len(text):
        words = [text[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
        return words, [""] * len(words)
    words, spaces = [], []
    for length in lengths:
        rest = text[length:].lstrip()
        words.append(text[:length])
        spaces.append(text[length : len(text) - len(rest)])
        text = rest
    return words, spaces


def _read_sentences(path: Path) -> tuple[list[list[str]], str]:
    """Each line's three fields, and the SHA-256 of the unpacked file."""
    content = path.read_bytes()
    try:
        content = gzip.decompress(content) if path.suffix == ".gz" else content
        rows = content.decode("utf-8-sig").split("\n")
    except (UnicodeDecodeError, EOFError, gzip.BadGzipFile) as error:
        raise DataError(f"{path}: {error}. Save it as UTF-8, plain or gzipped.") from error
    lines = [list(map(str.strip, row.rstrip().split("\t"))) for row in rows if row.strip()]
    return lines, hashlib.sha256(content).hexdigest()


def _part(path: Path, places: dict[str, int]) -> Iterator[tuple[int, _Block]]:
    """Each sentence's number and labels. places: the number of each text, without its spaces."""
    for count, block in enumerate(path.read_text("utf-8").strip().split("\n\n"), 1):
        content = block.split("\n")
        notes = dict(line[2:].partition(" = ")[::2] for line in content if line.startswith("#"))
        rows = [line.split("\t") for line in content if not line.startswith("#")]
        if "confidence" not in notes or {len(row) for row in rows} != {10}:
            raise DataError(f"{path}: this part is damaged. Delete it and label again.")
        spelt = "".join(row[1] for row in rows)
        if spelt not in places:
            raise DataError(
                f"{path}: sentence {count} of these labels is not among the sentences. "
                "Give the sentence file that was labelled."
            )
        yield places[spelt], _Block(float(notes["confidence"]), rows)


def _name(misc: str) -> str:
    return next((item[3:] for item in misc.split("|") if item.startswith("NE=")), "O")


def _narrow(values: list[int]) -> np.ndarray:
    """The values in the smallest signed type that holds them."""
    return np.array(values, np.min_scalar_type(min(min(values), -max(values) - 1)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, paths in (("pack", ("parts", "sentences")), ("conllu", ("sentences", "output"))):
        command = commands.add_parser(name)
        for path in paths:
            command.add_argument(path, type=Path)
        command.add_argument("-l", "--labels", type=Path, default=LABELS)
    command = commands.add_parser("factual")
    for path in ("silver", "output"):
        command.add_argument(path, type=Path)
    arguments = parser.parse_args()
    try:
        if arguments.command == "factual":
            write_factual(arguments.silver, arguments.output)
        elif arguments.command == "pack":
            count = pack(arguments.parts, arguments.sentences, arguments.labels)
            print(f"{arguments.labels}: {count:,} sentences", file=sys.stderr)
        else:
            labelled = join(arguments.sentences, arguments.labels)
            with arguments.output.open("w", encoding="utf-8") as stream:
                stream.writelines(map(conllu, labelled))
    except (DataError, OSError) as error:
        parser.exit(1, f"Error: {error}\n")


if __name__ == "__main__":
    main()
