"""How the time and memory of `train` grow with its corpus, and what a core or IIS changes.

Usage: python benchmarks/training.py DATA [--only NAME ...]
Exits with 1 if a target is missed.
"""

import argparse
import gzip
import sys
import tempfile
from pathlib import Path

from measuring import PRODUCT, TREEBANK, Targets, cost


def growth(targets: Targets, data: Path, scratch: Path) -> None:
    """All layers, by AdaGrad, on every tenth sentence of the silver corpus and on all of it."""
    silver, tenth, sentences = data / "silver/zh-silver.conllu.gz", scratch / "tenth", 0
    with gzip.open(silver) as source, tenth.open("wb") as target:
        for line in source:
            if sentences % 10 == 0:
                target.write(line)
            sentences += not line.strip()
    small, large = (
        cost([*PRODUCT, "train", corpus, "--algorithm", "adagrad", "-o", scratch / "model"])
        for corpus in (tenth, silver)
    )
    what = f"silver × 10 ({small.seconds:.0f} s, {large.seconds:.0f} s): time ratio"
    targets.check(what, large.seconds / small.seconds, high=10.5)
    what = f"silver × 10 ({small.megabytes:.0f} MB, {large.megabytes:.0f} MB): memory ratio"
    targets.check(what, large.megabytes / small.megabytes, high=10.5)


def two_cores(targets: Targets, data: Path, scratch: Path) -> None:
    command = [*PRODUCT, "train", data / TREEBANK.format("train"), "-o", scratch / "model"]
    for algorithm in ("lbfgs", "adagrad"):
        one, two = (cost([*command, "--algorithm", algorithm, "-j", n]).seconds for n in (1, 2))
        what = f"GSDSimp, {algorithm}, --jobs 2 ({one:.0f} s, {two:.0f} s): speed ratio"
        targets.check(what, one / two, low=1.2)


def scaling(targets: Targets, data: Path, scratch: Path) -> None:
    command = [*PRODUCT, "train", data / TREEBANK.format("train"), "-o", scratch / "model"]
    lbfgs, iis = (
        cost([*command, "--layers", "pos", "-j", 1, "--algorithm", algorithm]).seconds
        for algorithm in ("lbfgs", "iis")
    )
    what = f"GSDSimp, pos alone, IIS against L-BFGS ({iis:.0f} s, {lbfgs:.0f} s): time ratio"
    targets.check(what, iis / lbfgs, high=5)


def main() -> None:
    checks = {check.__name__: check for check in (growth, two_cores, scaling)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=checks, default=list(checks))
    arguments, targets = parser.parse_args(), Targets()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.only:
            checks[name](targets, arguments.data, Path(scratch))
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
