"""A child forked during another thread's first call must not wait for that thread."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import os, signal, sys, threading
from maxent_tag import Tagger

tagger, inside, go_on = Tagger.load(sys.argv[1]), threading.Event(), threading.Event()

def pause_in_a_first_use(frame, event, _):
    if event == "call" and frame.f_back.f_code.co_name == "__get__":
        sys.setprofile(None)
        inside.set()
        go_on.wait()

def first_call():
    sys.setprofile(pause_in_a_first_use)
    tagger.tag("我们学习汉语。")

threading.Thread(target=first_call, daemon=True).start()
assert inside.wait(60)
if not os.fork():
    signal.alarm(60)
    os._exit(0 if tagger.tag("我们学习汉语。").sentences else 1)
go_on.set()
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the system cannot fork")
def test_a_fork_during_another_threads_first_call(request):
    model = request.config.rootpath / "tests/compatibility/format2/text.model"
    assert subprocess.run([sys.executable, "-c", PROGRAM, model]).returncode == 0
