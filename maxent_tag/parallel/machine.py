"""Settings for a process that is ours alone: the command line, or one of its workers."""

import gc

_LARGE_BLOCK = 16 << 20


def tune_memory() -> None:
    # Imports and batches make many objects but few cycles, so searching for those can wait.
    gc.set_threshold(100_000)
    # Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise each
    # batch gives its arrays back to the system, and pays for their pages again.
    bytes(_LARGE_BLOCK)
