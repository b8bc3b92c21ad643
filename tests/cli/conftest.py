import os
import select
import subprocess
import sys

import pytest


@pytest.fixture
def tag(cli, tiny_models):
    """The output of a successful and silent `tag` with the tiny model, run in this process."""

    def tag(text, *options):
        model = tiny_models["ud" if "ud" in options else "school"]
        result = cli("tag", "-m", model, *options, input=text)
        assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout_bytes.decode()

    return tag


class Process(subprocess.Popen):
    def say(self, text):
        self.stdin.write(text.encode())

    def hear(self):
        """The next line of output, which must come without more input."""
        assert select.select([self.stdout], [], [], 60)[0], "no answer"
        return self.stdout.readline().decode()

    def finish(self, text=""):
        output, errors = self.communicate(text.encode() if self.stdin else None, timeout=120)
        return self.returncode, (output or b"").decode(), (errors or b"").decode()


@pytest.fixture
def start(tiny_model):
    """Starts `tag` with the tiny model as a process of its own, with pipes on all three streams."""
    started = []

    def start(*options, env=None, **streams):
        command = [sys.executable, "-m", "maxent_tag", "tag", "-m", tiny_model, *options]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        settings = os.environ | (env or {})
        started.append(Process(command, bufsize=0, env=settings, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
