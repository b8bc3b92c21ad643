"""maxent-tag beside its peers, as whole processes pinned to one core.

Usage: python benchmarks/speed.py DATA [--udpipe MODEL] [--spacy PYTHON] [--only NAME...] [--quick]
The text is that of GSDSimp train, three times. Each time is the median of runs taken in turn.
Loops make a call for each sentence of GSDSimp dev, and leave out start-up.
Exits with 1 if a target is missed.
"""

import argparse
import gzip
import json
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from measuring import PRODUCT, TREEBANK, Targets, cost, output, treebank_lines

PEERS = Path(__file__).with_name("peers.py")
PEER = (sys.executable, PEERS)
TAG = (*PRODUCT, "tag")
# A command is run again, up to RUNS times, until it has taken this long in all.
RUNS, ENOUGH_SECONDS, QUICK_SECONDS = 9, 25, 2

Command = Sequence[object]


def whole_process(command: Command) -> float:
    return cost(command, pinned=True).seconds


def own_report(command: Command) -> float:
    return float(output(command))


class Bench(Targets):
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self.text, self.dev = scratch / "text", scratch / "dev"
        self.lines = treebank_lines(options.data)
        self.text.write_text("\n".join(self.lines * 3), "utf-8")
        self.dev.write_text("\n".join(treebank_lines(options.data, "dev")), "utf-8")
        self._times: dict[Command, list[float]] = {}

    def seconds(
        self, commands: Sequence[Command], timer: Callable[[Command], float]
    ) -> list[float]:
        """A quick run times a slow command once, however many races it is in."""
        enough = QUICK_SECONDS if self.options.quick else ENOUGH_SECONDS
        if not self.options.quick:
            self._times.clear()
        times = [self._times.setdefault(tuple(command), []) for command in commands]
        for _ in range(RUNS):
            for command, taken in zip(commands, times, strict=True):
                if sum(taken) < enough:
                    taken.append(timer(command))
        return [statistics.median(taken) for taken in times]

    def race(
        self,
        work: str,
        ours: Command,
        peers: dict[str, tuple[Command, float]],
        timer: Callable[[Command], float] = whole_process,
    ) -> None:
        """peers: the command of each, and how many times faster than it we aim to be."""
        own, *others = self.seconds([ours, *(command for command, _ in peers.values())], timer)
        self.check(f"{work}: seconds", own)
        for (name, (_, target)), other in zip(peers.items(), others, strict=True):
            self.check(f"  times faster than {name} ({other:.2f} s)", other / own, target)


def syntax(bench: Bench) -> None:
    peers: dict[str, tuple[Command, float]] = {}
    if bench.options.udpipe:
        peers["UDPipe 1"] = (*PEER, "udpipe", bench.text, bench.options.udpipe), 16
    if bench.options.spacy:
        peers["spaCy"] = (bench.options.spacy, PEERS, "spacy", bench.text), 5
    bench.race("all layers", (*TAG, bench.text), peers)


def pos(bench: Bench) -> None:
    peers: dict[str, tuple[Command, float]] = {
        "jieba.posseg": ((*PEER, "jieba_posseg", bench.text), 22),
        "rjieba": ((*PEER, "rjieba", bench.text), 0),
    }
    bench.race("words and pos", (*TAG, bench.text, "--layers", "words,pos"), peers)


def names(bench: Bench) -> None:
    ours = (*TAG, bench.text, "--layers", "words,names", "-f", "names")
    bench.race("words and names", ours, {"jieba.posseg": ((*PEER, "jieba_posseg", bench.text), 0)})


def words(bench: Bench) -> None:
    ours = (*TAG, bench.text, "-f", "words")
    bench.race("words", ours, {"jieba.cut": ((*PEER, "jieba_cut", bench.text), 8)})


def cold_start(bench: Bench) -> None:
    sentence = bench.scratch / "sentence"
    sentence.write_text(bench.lines[0], "utf-8")
    peers: dict[str, tuple[Command, float]] = {"jieba.cut": ((*PEER, "jieba_cut", sentence), 2.5)}
    bench.race("one sentence from a cold start", (*TAG, sentence), peers)


def tag_loop(bench: Bench) -> None:
    peers: dict[str, tuple[Command, float]] = {}
    if bench.options.udpipe:
        peers["UDPipe 1"] = (*PEER, "udpipe_loop", bench.dev, bench.options.udpipe), 1
    bench.race("Tagger.tag in a loop", (*PEER, "tag_loop", bench.dev), peers, own_report)


def cut_loop(bench: Bench) -> None:
    peers: dict[str, tuple[Command, float]] = {"jieba.lcut": ((*PEER, "jieba_loop", bench.dev), 1)}
    bench.race("Tagger.cut in a loop", (*PEER, "cut_loop", bench.dev), peers, own_report)


def breakdown(bench: Bench) -> None:
    print(output((sys.executable, PEERS.with_name("breakdown.py"), bench.text)), end="")


def training(bench: Bench) -> None:
    train, test, model = (bench.scratch / name for name in ("train", "test", "model"))
    for part in (train, test):
        packed = bench.options.data / TREEBANK.format(part.name)
        part.write_bytes(gzip.decompress(packed.read_bytes()))
    ours = (*PRODUCT, "train", train, "--layers", "pos", "--dev", test, "-o", model)
    peer = (*PEER, "crfsuite", train, test)
    bench.race("train --layers pos, and score", ours, {"CRFsuite": (peer, 2)})
    score = json.loads(output([*PRODUCT, "eval", test, "-m", model, "--json"]))["pos"]
    bench.check("  UPOS, against CRFsuite's", score, round(float(output(peer)), 2))


def main() -> None:
    every = syntax, pos, names, words, cold_start, tag_loop, cut_loop, breakdown, training
    checks = {check.__name__: check for check in every}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--udpipe", metavar="MODEL", help="a UDPipe 1 model for GSDSimp")
    parser.add_argument("--spacy", metavar="PYTHON", help="a Python that has zh_core_web_sm")
    parser.add_argument("--only", nargs="+", choices=checks, default=list(checks))
    parser.add_argument("--quick", action="store_true", help="run each slow command once")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for name in options.only:
            checks[name](bench)
    sys.exit(bench.missed)


if __name__ == "__main__":
    main()
