"""Connecting to a Dask cluster, with its failures put in a user's terms."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from typing import TYPE_CHECKING

from maxent_tag.errors import MaxentTagError, SettingError

if TYPE_CHECKING:
    from distributed import Client

# Seconds to wait for a scheduler to answer, or for a worker to appear.
PATIENCE = 10


@contextmanager
def connect(address: str) -> Iterator["Client"]:
    """A client of the scheduler at `address`, which has at least one worker."""
    try:
        from distributed import KilledWorker
        from distributed.comm import CommClosedError
    except ImportError:
        cure = "Install it with: pip install 'maxent-tag[cluster]'"
        raise MaxentTagError(f"--scheduler needs Dask, from the cluster extra. {cure}") from None

    client = _client(address)
    try:
        _check_workers(client, address)
        yield client
    except KilledWorker:
        cure = "See their logs; they may need more memory."
        raise MaxentTagError(f"the workers of {address} keep dying. {cure}") from None
    except (CancelledError, CommClosedError):
        cause = f"the cluster at {address} lost its scheduler, or a worker that held data"
        raise MaxentTagError(f"{cause}. Check that all are running, and try again.") from None
    finally:
        client.close(timeout=PATIENCE)


def _client(address: str) -> "Client":
    from distributed import Client

    # Dask logs with tracebacks what we report in one line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=PATIENCE, set_as_default=False)
    except ValueError:
        cure = "Write it as tcp://HOST:PORT."
        raise SettingError(f"{address!r} is not a scheduler's address. {cure}") from None
    except OSError:
        cure = "Start one with `dask scheduler`, and check the host and port."
        raise MaxentTagError(f"cannot reach a Dask scheduler at {address}. {cure}") from None


def _check_workers(client: "Client", address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        cure = f"Start some with `dask worker {address}`."
        raise MaxentTagError(f"the scheduler at {address} has no workers. {cure}") from None
    # A lambda is sent as code, so it runs where this package is missing.
    found = client.run(lambda: find_spec("maxent_tag") is not None, on_error="ignore")
    if lacking := [worker for worker, has_package in found.items() if not has_package]:
        raise MaxentTagError(f"the worker at {lacking[0]} lacks maxent-tag. Install it there.")
    ours = version("maxent-tag")
    for worker, theirs in client.run(lambda: version("maxent-tag"), on_error="ignore").items():
        if theirs != ours:
            cause = f"the worker at {worker} has maxent-tag {theirs}, and this machine has {ours}"
            raise MaxentTagError(f"{cause}. Install the same version on both.")
