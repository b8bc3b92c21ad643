"""How the time and memory of `tag` grow with its input, and what a second core gains.

Usage: python benchmarks/scale.py DATA [--only NAME ...]
Each run is a whole process. Exits with 1 if a target is missed. Needs Linux.
"""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from measuring import PRODUCT, Cost, Targets, cost, treebank_lines

FORMATS = (
    *("slash", "words", "tsv", "conllu", "jsonl", "table"),
    *("constituents", "marked", "triples", "html"),
)
MEGABYTES = 300
VALLEY = "河水流过山谷"


class Bench(Targets):
    def __init__(self, data: Path, scratch: Path) -> None:
        self.lines, self.text = treebank_lines(data), scratch / "text"

    def write(self, lines: Iterable[str]) -> None:
        # A child's peak memory starts at its parent's, so the text is never held here.
        with self.text.open("w", encoding="utf-8") as stream:
            stream.writelines(f"{line}\n" for line in lines)

    def cost(self, *options: str, jobs: int = 1) -> Cost:
        return cost([*PRODUCT, "tag", self.text, "--jobs", jobs, *options])

    def growth(self, name: str, small: Iterable[str], large: Iterable[str]) -> None:
        self.write(small)
        before = self.cost()
        self.write(large)
        after = self.cost()
        self.check(f"{name} × 10: time ratio", after.seconds / before.seconds, high=10.5)
        self.check(f"{name} × 10: memory ratio", after.megabytes / before.megabytes, high=1.2)
        self.check(f"{name} × 10: MB", after.megabytes, high=MEGABYTES)


def treebank(bench: Bench) -> None:
    bench.growth("treebank text", bench.lines * 3, bench.lines * 30)


def new_words(bench: Bench) -> None:
    def lines(count: int) -> Iterable[str]:
        for number in range(count):
            name = "".join(chr(0x4E00 + digit) for digit in divmod(number, 20_000))
            yield f"{name}的订单A{number:06}已经发出。"

    bench.growth("new words on every line", lines(20_000), lines(200_000))


def long_line(bench: Bench) -> None:
    bench.write([VALLEY * 10_000])
    before = bench.cost()
    bench.write([VALLEY * 20_000])
    bench.check("one line × 2: time ratio", bench.cost().seconds / before.seconds, high=3)
    bench.write([VALLEY * 100_000])
    for format in FORMATS:
        spent = bench.cost("-f", format)
        what = f"600,000 characters, {format} ({spent.seconds:.1f} s): MB"
        bench.check(what, spent.megabytes, high=MEGABYTES)


def two_cores(bench: Bench) -> None:
    bench.write(bench.lines * 30)
    # Single runs differ by a tenth, which is the target's whole margin.
    runs = [(bench.cost(), bench.cost(jobs=2)) for _ in range(3)]
    one, two = (statistics.median_low(costs) for costs in zip(*runs, strict=True))
    what = f"--jobs 2 ({one.seconds:.1f} s, {two.seconds:.1f} s): speed ratio"
    bench.check(what, one.seconds / two.seconds, low=1.7)
    bench.check("--jobs 2: MB of the largest process", two.megabytes, high=MEGABYTES)


def main() -> None:
    checks = {check.__name__: check for check in (treebank, new_words, long_line, two_cores)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=checks, default=list(checks))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.data, Path(scratch))
        for name in arguments.only:
            checks[name](bench)
    sys.exit(bench.missed)


if __name__ == "__main__":
    main()
