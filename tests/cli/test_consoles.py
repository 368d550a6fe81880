"""The whole program, on the streams that real consoles and pipes give it."""

import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from saveends.cli.main import app

SCRIPT = "game draw-steel\nadd Łucja😀 pc stamina=20\napply dazed Łucja😀\n"

# As NUL does on Windows, this claims to be a terminal and has no size.
TERMINAL = """
class Terminal(io.FileIO):
    def isatty(self): return True
sys.stdout = io.TextIOWrapper(Terminal(1, "w"), sys.stdout.encoding)
sys.stderr = io.TextIOWrapper(Terminal(2, "w"), sys.stderr.encoding, write_through=True)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.fight").write_text(SCRIPT, encoding="utf-8")


def saveends(line, first="", encoding="utf-8", stdout=subprocess.PIPE):
    code = f"import io, sys\nfrom saveends.__main__ import main\n{first}\nmain()"
    return subprocess.run(
        [sys.executable, "-c", code, *line.split()],
        env=os.environ | {"PYTHONIOENCODING": encoding, "TERM": "xterm", "NO_COLOR": ""},
        input=b"",
        stdout=stdout,
        stderr=subprocess.PIPE,
        check=False,
    )


@pytest.mark.parametrize(
    ("encoding", "line", "status", "words"),
    [
        ("cp437", "--help", 0, "DRAW STEEL ? 2024"),
        ("cp932", "--version", 0, "DRAW STEEL ? 2024"),
        ("ascii", "run a.fight", 0, "?ucja? is now dazed"),
        ("cp437", "rules --compare prone", 0, "+-----"),
        ("cp437", "run Zoë😀", 1, "Zoë? does not exist"),
        ("cp932", "Zoë", 2, "No such command 'Zo?'"),
    ],
)
def test_a_terminal_is_written_to_in_its_own_encoding(encoding, line, status, words):
    done = saveends(line, TERMINAL, encoding)
    assert done.returncode == status, done.stderr
    assert words in (done.stdout + done.stderr).decode(encoding)


@pytest.mark.parametrize(("line", "words"), [("--help", "©"), ("run a.fight", "Łucja😀")])
def test_a_pipe_gets_utf8_so_that_nothing_is_lost(line, words):
    assert words in saveends(line, encoding="cp437").stdout.decode("utf-8")


@pytest.mark.parametrize("line", ["run a.fight", "play l5r"])
def test_it_runs_with_no_streams_at_all(line):
    assert saveends(line, "sys.stdin = sys.stdout = sys.stderr = None").returncode == 0


@pytest.mark.parametrize("line", ["--help", "run a.fight"])
def test_a_pipe_that_nobody_reads_ends_it_with_no_traceback(line):
    reading, writing = os.pipe()
    os.close(reading)
    done = saveends(line, stdout=writing)
    os.close(writing)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) <= 1


def test_an_output_that_cannot_be_written_is_one_line_of_error(tmp_path):
    with (tmp_path / "a.fight").open("rb") as read_only:
        done = saveends("run a.fight --json", stdout=read_only)
    assert done.returncode == 1
    assert [line[:11] for line in done.stderr.splitlines()] == [b"The output:"]


def test_ctrl_c_while_it_loads_is_quiet():
    press = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); sys.addaudithook(lambda event, args: event == 'import' and args[0] == 'typer' and signal.raise_signal(signal.SIGINT))"
    done = saveends("rules", press)
    assert (done.returncode, done.stderr) == (130, b"")


def test_the_list_of_games_takes_in_homebrew(tmp_path):
    (tmp_path / "a.toml").write_text('game = "l5r"\n[soaked]\nsummary = "Wet."', encoding="utf-8")
    lines = CliRunner().invoke(app, ["rules", "--rules", "a.toml"]).output.splitlines()
    assert [line.partition(":")[0] for line in lines if "soaked" in line] == ["l5r"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["rules", "--rules", "absent.toml"], "does not exist"),
        (["rules", "l5r", "--compare", "prone"], "takes no GAME"),
        (["rules", "--compare", ""], "Unknown condition"),
        (["rules", "l5r", ""], "Unknown condition"),
        (["check", "a.fight", "--game", ""], "Unknown game"),
        (["play", "--fight", ""], "cannot be empty"),
        (["play", ""], "cannot be empty"),
    ],
)
def test_an_option_that_cannot_be_used_is_refused(args, words):
    result = CliRunner().invoke(app, args, catch_exceptions=False)
    assert result.exit_code
    assert words in result.output
