import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """The path of a model in the school scheme, with every text layer but constituents."""
    from maxent_tag import train

    path = tmp_path_factory.mktemp("model") / "tiny.model"
    train(ROOT / "corpora/sample-train.conllu", path, scheme="school", jobs=1)
    return path


@pytest.fixture(scope="session")
def tiny_models(tiny_model):
    """By scheme, that model and one of the treebank as it is."""
    from maxent_tag import train

    path = tiny_model.with_name("ud.model")
    train(ROOT / "corpora/sample-train.conllu", path, jobs=1)
    return {"school": tiny_model, "ud": path}


@pytest.fixture(scope="session")
def cli():
    """Runs `maxent-tag ARGUMENTS...` in this process, and gives click's result."""
    from click.testing import CliRunner

    from maxent_tag.cli.main import cli

    def run(*arguments, input=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), input, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def start_cluster(tmp_path_factory):
    """A context manager for a real `dask scheduler` and `dask worker` processes on loopback.

    It gives .address, .scheduler and .workers. A worker that is killed stays dead.
    """

    @contextmanager
    def start_cluster(workers=2):
        from distributed import Client

        folder = tmp_path_factory.mktemp("cluster")
        card, processes = folder / "scheduler.json", []

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
            command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command += ["--scheduler-file", card]
            settings = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
            with (folder / f"{len(processes)}.log").open("wb") as log:
                processes.append(subprocess.Popen(command, stdout=log, stderr=log, env=settings))

        try:
            dask("scheduler", "--port", "0")
            for _ in range(workers):
                dask("worker", "--nthreads", "1", "--no-nanny")
            deadline = time.monotonic() + 60
            while not (card.exists() and card.read_text().endswith("}")):
                assert time.monotonic() < deadline, f"no scheduler: see {folder}"
                time.sleep(0.05)
            address = json.loads(card.read_text())["address"]
            if workers:
                with Client(address, set_as_default=False) as client:
                    client.wait_for_workers(workers, timeout=60)
            yield SimpleNamespace(address=address, scheduler=processes[0], workers=processes[1:])
        finally:
            for process in processes:
                process.kill()
                process.wait()

    return start_cluster


@pytest.fixture
def cluster(start_cluster):
    """A cluster of two workers, for this test alone."""
    with start_cluster() as started:
        yield started
