"""The `maxent-tag` command: it finds the subcommand, and turns errors into messages."""

import gc
import os
import signal
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from maxent_tag.cli.messages import reporting_errors, show_warning
from maxent_tag.parallel.machine import tune_memory

_MODULES = {
    "tag": "tag",
    "count": "count",
    "find": "find",
    "keywords": "keywords",
    "discover": "discover",
    "train": "train",
    "eval": "evaluate",
    "explain": "explain",
    "stats": "stats",
    "solve": "solve",
    "info": "info",
}
_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class _Commands(click.Group):
    """Imports a command only when it is named, since start-up is most of a short run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULES.get(cmd_name)
        return import_module(f"maxent_tag.cli.{module}").command if module else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reporting_errors():  # --help and --version are printed here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_errors():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="maxent-tag", message="%(package)s %(version)s")
def cli() -> None:
    """Chinese words, parts of speech and sentence roles from maximum-entropy models.

    \b
    Example:
      maxent-tag tag -t 我们学习汉语。
    """


def _open_streams() -> None:
    # A stream that the caller closed, as by 2>&-, becomes the null device.
    while (null := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(null, True)
    os.close(null)
    sys.stdin = sys.stdin or open(0, closefd=False)  # noqa: SIM115
    # UTF-8 under any locale; buffered even with PYTHONUNBUFFERED, where a write may stop short.
    sys.stdout, sys.stderr = (
        open(stream, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        for stream in (1, 2)
    )


def _unwind_on_signals() -> None:
    """Unwinding, unlike the default, removes unfinished files and stops worker processes."""
    for stop in signal.Signals:
        # Windows has only the first. One that is ignored, as under nohup, stays so.
        if (
            stop.name in ("SIGTERM", "SIGHUP", "SIGQUIT")
            and signal.getsignal(stop) != signal.SIG_IGN
        ):
            signal.signal(stop, lambda number, _: sys.exit(128 + number))


def main() -> None:
    """Set up the process, then run the command line."""
    # The work is shared among processes. BLAS threads would only slow the start and compete.
    for name in _THREAD_SETTINGS:
        os.environ.setdefault(name, "1")
    _open_streams()
    tune_memory()
    _unwind_on_signals()
    warnings.showwarning = show_warning
    try:
        cli(prog_name="maxent-tag")
    finally:
        gc.freeze()  # Spares a last search through every object at exit.
