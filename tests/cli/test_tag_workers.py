"""`tag` on several cores and on a cluster gives what one process gives."""

import os
import signal
import socket
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from maxent_tag import MaxentTagError
from maxent_tag.parallel.running import run
from maxent_tag.tagging.sources import Task

LINES = [f"订单A{number:06}已经发出。\n" for number in range(12_000)]
OPTIONS = "-f", "tsv", "--layers", "pos"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("maxent_tag.parallel.cluster.PATIENCE", 1)


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [
        int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_dead_worker_is_an_error_and_the_output_has_no_gaps(start, tag):
    process = start("--jobs", "2", *OPTIONS)
    process.say(LINES[0])
    first = process.hear()
    os.kill(workers_of(process)[0], signal.SIGKILL)
    code, output, message = process.finish("".join(LINES[1:]))
    assert (code, message.count("\n")) == (1, 1) and "worker" in message
    assert tag("".join(LINES), *OPTIONS, "--jobs", 1).startswith(first + output)


def test_jobs_give_the_same_output(tag):
    assert tag("".join(LINES), *OPTIONS, "--jobs", 2) == tag("".join(LINES), *OPTIONS, "--jobs", 1)


def test_a_cluster_gives_the_same_output_though_it_loses_a_worker(start, tag, cluster, tmp_path):
    (tmp_path / "user").write_text("已经发出 FIXED\n", "utf-8")
    options = *OPTIONS, "--dict", tmp_path / "user"
    process = start("--scheduler", cluster.address, *options)
    process.say(LINES[0])
    first = process.hear()
    threading.Timer(0.2, cluster.workers[0].kill).start()
    code, output, message = process.finish("".join(LINES[1:]))
    assert (code, message) == (0, "")
    assert first + output == tag("".join(LINES), *options)


@pytest.mark.parametrize("moment", ["connecting", "sending the job", "finishing"])
def test_a_worker_may_die_while_dask_calls_them_all(cluster, moment):
    task, outputs = Task([], 1, 0, 0), []

    def reach(now):
        if now == moment:  # Frozen first, so that it dies with the call unanswered.
            cluster.workers[0].send_signal(signal.SIGSTOP)
            threading.Timer(1, cluster.workers[0].kill).start()

    class Job:
        def __reduce__(self):
            reach("sending the job")
            return partial, (list,)

    def write(output):
        outputs.append(output)
        reach("finishing")

    reach("connecting")
    run(Job(), [task], write, scheduler=cluster.address)
    assert outputs == [list(task)]


def run_while_killing(process, address):
    def tasks():
        process.kill()
        yield Task([], 1, 0, 0)

    run(list, tasks(), print, scheduler=address)


def test_a_lost_scheduler_is_an_error(start_cluster, impatient):
    with start_cluster(workers=1) as cluster, pytest.raises(MaxentTagError, match="lost"):
        run_while_killing(cluster.scheduler, cluster.address)


def test_a_cluster_without_workers_is_an_error(cli, tiny_model, start_cluster, impatient):
    with start_cluster(workers=1) as cluster:
        with pytest.raises(MaxentTagError, match="lost all its workers"):
            run_while_killing(cluster.workers[0], cluster.address)
        result = cli("tag", "-m", tiny_model, "--scheduler", cluster.address)
    assert result.exit_code == 1 and "has no workers" in result.stderr


def test_an_unreachable_scheduler(cli, tiny_model, impatient):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = cli("tag", "-m", tiny_model, "--scheduler", address)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1) and address in result.stderr


def test_a_missing_extra(cli, tiny_model, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = cli("tag", "-m", tiny_model, "--scheduler", "tcp://127.0.0.1:8786")
    assert result.exit_code == 1 and "maxent-tag[cluster]" in result.stderr


def test_a_worker_of_another_version_is_refused(cli, tiny_model, start_cluster, tmp_path):
    from distributed import Client

    (tmp_path / "maxent_tag-0.0.1.dist-info").mkdir()
    (tmp_path / "maxent_tag-0.0.1.dist-info/METADATA").write_text(
        "Name: maxent-tag\nVersion: 0.0.1\n"
    )
    with start_cluster(workers=1) as cluster:
        with Client(cluster.address, set_as_default=False) as client:
            (worker,) = client.run(lambda: sys.path.insert(0, str(tmp_path)))
        result = cli("tag", "-m", tiny_model, "--scheduler", cluster.address)
    assert result.exit_code == 1 and f"{worker} has maxent-tag 0.0.1" in result.stderr
