"""A simulation's processes, under each way that Python has of starting them."""

import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

# A process that is not forked runs this file again as it starts, under the name __mp_main__.
PROGRAM = """
import functools, multiprocessing, os, signal, sys
from saveends import Encounter, SaveEndsError
from saveends.simulation import runs, simulate

method, trouble = sys.argv[1:]

@functools.cache
def press_ctrl_c():
    os.killpg(0, signal.SIGINT)

def policy(fight, creature, foes, random):
    if parent := multiprocessing.parent_process():
        if trouble == "death":
            os._exit(1)
        if trouble == "orphans" and parent.is_alive():
            os.kill(parent.pid, signal.SIGKILL)
            parent.join()
        if trouble == "presses":
            press_ctrl_c()
    for foe in foes:
        yield f"free-strike {creature.name} {foe.name}"

if __name__ == "__mp_main__" and trouble == "early press":
    press_ctrl_c()

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    runs._TURNS_IN_A_BATCH = 500
    multiprocessing.set_start_method(method)
    if trouble == "early press":
        os.register_at_fork(after_in_child=press_ctrl_c)
    fight = Encounter("draw-steel")
    fight.do("add Ash pc stamina=90 might=2 agility=0")
    fight.do("add Eel stamina=90 free-strike=2")
    try:
        print(simulate(fight, 100_000, jobs=2, policy=policy).fights, flush=True)
    except SaveEndsError as error:
        print(error, flush=True)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
"""

needs_groups = pytest.mark.skipif(os.name == "nt", reason="it signals a process group")


@pytest.fixture(params=multiprocessing.get_all_start_methods())
def run(request, tmp_path):
    """Runs the program. Its pipes close only when every process that it started has ended."""

    def run(trouble):
        (tmp_path / "program.py").write_text(PROGRAM, encoding="utf-8")
        command = [sys.executable, tmp_path / "program.py", request.param, trouble]
        return subprocess.run(
            command, capture_output=True, text=True, start_new_session=True, check=False, timeout=60
        )

    return run


@needs_groups
@pytest.mark.parametrize("trouble", ["early press", "presses"])
def test_ctrl_c_at_any_moment_gives_the_result_so_far_and_nothing_else(run, trouble):
    done = run(trouble)
    assert (done.returncode, done.stderr) == (0, "")
    assert 1 <= int(done.stdout) < 100_000


def test_a_process_that_dies_is_a_plain_error(run):
    done = run("death")
    assert "processes died" in done.stdout
    assert done.stderr == ""


@needs_groups
def test_no_process_outlives_a_killed_parent(run):
    assert run("orphans").returncode == -signal.SIGKILL
