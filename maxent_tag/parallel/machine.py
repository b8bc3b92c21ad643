"""The cores that this process may use, and how it handles memory."""

import gc
import os
import sys

_LARGE_BLOCK = 16 << 20


def usable_cores() -> int:
    """Only Linux lets a process be pinned to some of the machine's cores, as by taskset."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def tune_memory() -> None:
    """For the command line and its workers, never for a program that imports us."""
    # Imports and batches make many objects but few cycles, so searching for those can wait.
    gc.set_threshold(100_000)
    # Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise each
    # batch gives its arrays back to the system, and pays for their pages again.
    bytes(_LARGE_BLOCK)
