"""Whole processes, their cost, and figures set against targets. Needs Linux."""

import gzip
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

PRODUCT = (sys.executable, "-m", "maxent_tag")
TREEBANK = "ud/zh_gsdsimp-ud-{}.conllu.gz"
# Installed programs have their bytecode and buffer their output.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(command: Sequence[object], *, pinned: bool = False) -> Cost:
    """Wall-clock time and peak memory. A `pinned` process has one core."""
    core = {max(os.sched_getaffinity(0))}
    with tempfile.TemporaryFile() as messages:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.DEVNULL,
            stderr=messages,
            env={name: value for name, value in os.environ.items() if name not in _UNSET},
            preexec_fn=(lambda: os.sched_setaffinity(0, core)) if pinned else None,
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if process.returncode:
            messages.seek(0)
            sys.exit(f"{process.args} failed:\n{messages.read().decode()}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def output(command: Sequence[object]) -> str:
    return subprocess.check_output(list(map(str, command)), encoding="utf-8")


def treebank_lines(data: Path, part: str = "train") -> list[str]:
    """The text of a part of GSDSimp."""
    with gzip.open(data / TREEBANK.format(part), "rt", encoding="utf-8") as stream:
        return [line[9:].strip() for line in stream if line.startswith("# text = ")]


class Targets:
    """Prints each figure, and remembers whether any missed its target."""

    missed = False

    def check(self, what: str, value: float, low: float = 0, high: float = math.inf) -> None:
        met = (not low or low <= value) and value <= high
        self.missed |= not met
        target = f"at least {low:g}" if low else f"at most {high:g}" if high < math.inf else ""
        print(f"{what:<60}{value:9.2f}  {target:<16}{'' if met else 'MISSED'}".rstrip(), flush=True)
