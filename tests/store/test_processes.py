"""Real processes, writing to one file at once and being killed in the middle."""

import random
import shutil
import subprocess
import sys
import time

import pytest

from saveends.encounter import Encounter
from saveends.store import Store
from saveends.store.database import FILE_NAME

WRITER = """
import sys
from saveends.store import Store
folder, name, count = sys.argv[1:]
fight = Store(folder).open("Siege")
print("ready", flush=True)
sys.stdin.readline()
for number in range(int(count)):
    fight.do(f"damage Gate,Wall 1 # {name}-{number}")
    print(f"{name}-{number}", flush=True)
sys.stdin.readline()
"""


@pytest.fixture
def writer(tmp_path):
    with Store(tmp_path) as store:
        fight = store.add(Encounter("draw-steel"), "Siege")
        fight.do("add Gate")
        fight.do("add Wall")

    def start(name, count):
        command = [sys.executable, "-c", WRITER, tmp_path, name, str(count)]
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        assert process.stdout.readline() == "ready\n"
        return process

    return start


def go(process):
    process.stdin.write("\n")
    process.stdin.flush()


def saved(folder):
    """The marks of the saved commands, having checked that the state agrees with them."""
    with Store(folder) as store:
        fight = store.open("Siege")
        marks = [step.command.partition("# ")[2] for step in fight.log(2)]
        assert [it.stats["damage-taken"] for it in fight] == [len(marks)] * 2
        assert store.database.run("PRAGMA integrity_check") == [("ok",)]
        return marks


def test_a_writer_killed_at_any_moment_loses_nothing_that_it_acknowledged(writer, tmp_path):
    moments, acknowledged = random.Random(5), []
    for attempt in range(8):
        process = writer(f"try{attempt}", 10**6)
        go(process)
        heard = process.stdout.readline()
        time.sleep(moments.uniform(0, 0.05))
        process.kill()
        heard += process.stdout.read()
        process.communicate()
        acknowledged += heard.split("\n")[:-1]
        marks = saved(tmp_path)
        assert len(marks) == len(set(marks))
        assert set(acknowledged) <= set(marks)
        assert len(marks) - len(acknowledged) <= attempt + 1  # written, and killed before saying so


def test_two_writers_neither_lose_nor_double_a_command(writer, tmp_path):
    processes = [writer(name, 150) for name in "ab"]
    for process in processes:
        go(process)
    acknowledged = [mark for process in processes for mark in process.communicate()[0].split()]
    assert len(acknowledged) == 300
    assert sorted(saved(tmp_path)) == sorted(acknowledged)


def test_the_file_alone_is_whole_after_an_idle_program_is_stopped(writer, tmp_path):
    process = writer("a", 3)
    go(process)
    heard = [process.stdout.readline().strip() for _ in range(3)]
    process.terminate()
    process.communicate()
    (tmp_path / "alone").mkdir()
    shutil.copy(tmp_path / FILE_NAME, tmp_path / "alone")
    assert saved(tmp_path / "alone") == heard


def test_a_backup_copied_over_the_file_after_a_kill_at_any_moment_is_whole(writer, tmp_path):
    with Store(tmp_path) as store:
        store.back_up(tmp_path / "backup")
    moments = random.Random(6)
    for _ in range(4):
        process = writer("a", 10**6)
        go(process)
        process.stdout.readline()
        time.sleep(moments.uniform(0, 0.05))
        process.kill()
        process.communicate()
        shutil.copy(tmp_path / "backup", tmp_path / FILE_NAME)
        assert saved(tmp_path) == []
