"""A novel's cast against its text, what discovery costs, and how quickly saved tags are read.

Usage: python benchmarks/discovery.py DATA [--novel FILE --cast NAME,NAME,...] [--only PART...]
A character's true count is how often the text spells the name. Times are CPU seconds, on one
core. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from measuring import PRODUCT, Targets, cost, output

from maxent_tag.corpus.files import read_lines
from maxent_tag.corpus.reading import read_corpus

NOVEL = "raw/hongloumeng.txt.gz"
CAST = "宝玉,凤姐,贾母,黛玉,袭人,王夫人,宝钗,贾政,贾琏,平儿,薛姨妈,探春,鸳鸯,紫鹃,湘云"
NEIGHBOURS = "道笑和的曰说"
QUERY = "学*/VERB"
LARGE_BYTES = 100_000_000


def printed(*arguments: object) -> list[dict]:
    return list(map(json.loads, output([*PRODUCT, *arguments]).split("\n")[:-1]))


def seconds(*arguments: object) -> float:
    """The least of three runs."""
    runs = []
    for _ in range(3):
        before = os.times()
        cost([*PRODUCT, *arguments, "--jobs", 1])
        runs.append(sum(os.times()[2:4]) - sum(before[2:4]))
    return min(runs)


def cast(options: argparse.Namespace, folder: Path, targets: Targets) -> None:
    text, names = "\n".join(read_lines(options.novel)), options.cast.split(",")
    rows = printed("count", options.novel, "--by", "name", "--pos", "PER", "--json")
    counts = {row["item"]: row["count"] for row in rows}
    errors = [abs(counts.get(name, 0) / text.count(name) - 1) for name in names]
    print(*(f"{name} {counts.get(name, 0)}/{text.count(name)}" for name in names))
    right = sum(error <= 0.1 for error in errors)
    targets.check("characters counted within a tenth", right, round(0.9 * len(names)))
    joined = [
        name
        for name in list(counts)[:100]
        if (name[-1] in NEIGHBOURS and name[:-1] in counts)
        or (name[0] == "和" and name[1:] in counts)
    ]
    targets.check(f"of the top 100, a name and its neighbour {joined}", len(joined), high=0)


def f1(found: set, gold: set) -> float:
    return 200 * len(found & gold) / (len(found) + len(gold))


def gold_spans(sentences: list) -> tuple[set, set]:
    """Those of the words and of the names, each with its line."""
    words, names = set(), []
    for line, sentence in enumerate(sentences):
        start = 0
        for place, (word, space) in enumerate(zip(sentence.words, sentence.spaces, strict=True)):
            end, label = start + len(word), sentence.names[place] if sentence.names else "O"
            words.add((line, start, end))
            if label[0] == "B":
                names.append((line, start, end, label[2:]))
            elif label[0] == "I":
                names[-1] = (*names[-1][:2], end, label[2:])
            start = end + len(space)
    return words, set(names)


def harm(options: argparse.Namespace, folder: Path, targets: Targets) -> None:
    pku = read_corpus(options.data / "classic/sighan-pku-gold.gbk.txt.gz", "words", "gb18030")
    genres = read_corpus(options.data / "silver/zh-genres-dev.conllu.gz")
    for what, sentences, part in (("SIGHAN PKU, word F1", pku, 0), ("genres, names F1", genres, 1)):
        path = folder / "text.txt"
        path.write_text("".join(sentence.text() + "\n" for sentence in sentences), "utf-8")
        scores = []
        for more in ([], ["--discover"]):
            texts = list(
                enumerate(printed("tag", path, "-f", "jsonl", "--layers", "words,names", *more))
            )
            words = {(n, w["start"], w["end"]) for n, t in texts for s in t["sentences"] for w in s}
            names = {(n, w["start"], w["end"], w["type"]) for n, t in texts for w in t["names"]}
            scores.append(round(f1((words, names)[part], gold_spans(sentences)[part]), 2))
        targets.check(f"{what} with --discover", scores[1], scores[0])


def time(options: argparse.Namespace, folder: Path, targets: Targets) -> None:
    counting = "count", options.novel, "--by", "name"
    plain, whole = seconds(*counting, "--no-discover"), seconds(*counting)
    targets.check(f"count --by name: {whole:.1f} s over {plain:.1f} s", whole / plain, high=2)
    raw = seconds("find", QUERY, options.novel)
    for format in ("conllu", "tsv"):
        saved = folder / f"novel.{format}"
        cost([*PRODUCT, "tag", options.novel, "--scheme", "school", "-f", format, "-o", saved])
        taken = seconds("find", QUERY, saved)
        targets.check(f"find: {raw:.1f} s raw over {taken:.1f} s in {format}", raw / taken, 2)


def memory(options: argparse.Namespace, folder: Path, targets: Targets) -> None:
    sentences = (row.split("\t")[-1] for row in read_lines(options.data / "raw/zh-genres.tsv.gz"))
    once = "\n".join([*read_lines(options.novel), *sentences, ""]).encode()
    with (large := folder / "large.txt").open("wb") as stream:
        while stream.tell() < LARGE_BYTES:
            stream.write(once[: once.rfind(b"\n", 0, LARGE_BYTES - stream.tell() + 1000) + 1])
    del once
    peak = cost([*PRODUCT, "count", large, "--by", "name", "--jobs", 1]).megabytes
    targets.check("count --by name on 100 MB, in one process: MB", peak, high=1000)


def main() -> None:
    parts = {part.__name__: part for part in (cast, harm, time, memory)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--novel", type=Path, help="default: 红楼梦")
    parser.add_argument("--cast", default=CAST, help="its main characters, with commas between")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options, targets = parser.parse_args(), Targets()
    options.novel = options.novel or options.data / NOVEL
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            parts[name](options, Path(folder), targets)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
