"""The page on odds and simulation shows what the commands print. test_docs.py runs its Python."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from saveends.cli.main import app
from saveends.script import Script

PAGE = (Path(__file__).parents[1] / "docs" / "odds-and-simulation.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGE)


def first_column(heading):
    [rows] = re.findall(rf"(?m)^\| {heading} .*\n.*\n((?:\|.*\n)+)", PAGE)
    return re.findall(r"(?m)^\| ([^|]*) \|", rows)


def keys(heading):
    return set(re.findall(r"`([\w-]+)`", " ".join(first_column(heading))))


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs one of the page's commands, beside its script, on fewer fights."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SAVEENDS_DATA", str(tmp_path / "data"))
    Path("eels.fight").write_text(blocks("fight")[1], encoding="utf-8")

    def run(line, *more):
        options = ["--runs", "20", "--seed", "1", "--jobs", "1", *more]
        result = CliRunner().invoke(app, [*shlex.split(line)[1:], *options])
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_the_odds_are_printed_as_shown(tmp_path):
    (tmp_path / "odds.fight").write_text(blocks("fight")[0], encoding="utf-8")
    *_, (_, outcome) = Script(tmp_path / "odds.fight").play()
    assert [f"{outcome}\n"] == blocks("text")


def test_a_report_has_the_sections_that_are_listed(shell):
    printed = shell(blocks("sh")[0])
    sections = re.findall(r"\n\n([A-Za-z ]+)", printed)
    assert sections == first_column("the report's section")


def test_a_comparison_has_the_keys_that_are_listed(shell):
    report = json.loads(shell(blocks("sh")[1], "--json"))
    assert report.keys() == keys("report key") | {"variant", "difference"}
    assert report["difference"].keys() == keys("difference key")
