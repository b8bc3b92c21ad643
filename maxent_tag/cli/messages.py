"""All that goes to standard error. A user's text in it is spelt out, so it cannot act there."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
from click.exceptions import Exit

from maxent_tag.corpus.printable import printable
from maxent_tag.errors import MaxentTagError, SettingError


def say(line: str) -> None:
    click.echo(printable(line), err=True)


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    """In place of `warnings.showwarning`, which also prints a line of our source."""
    say(f"Warning: {message}")


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Turn each failure that a user can cause into one line and an exit code."""
    try:
        yield
        sys.stdout.flush()
    except MaxentTagError as error:
        say(f"Error: {error}")
        raise Exit(2 if isinstance(error, SettingError) else 1) from None
    except click.UsageError as error:
        # click quotes arguments as they were typed. Its own line breaks lay out help and choices.
        message = error.format_message()
        if (safe := "\n".join(map(printable, message.split("\n")))) == message:
            raise
        raise click.UsageError(safe, error.ctx) from None
    except KeyboardInterrupt:
        raise Exit(128 + signal.SIGINT) from None
    except BrokenPipeError:
        _abandon_output()
        raise Exit(0) from None
    except MemoryError:
        raise click.ClickException("out of memory. Use less data or fewer --jobs.") from None
    except OSError as error:
        _abandon_output()
        place = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(printable(f"{place}{error.strerror or error}.")) from None


def _abandon_output() -> None:
    # Otherwise Python fails again, aloud, when it flushes the stream at exit.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
