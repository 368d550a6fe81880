"""The manual's examples run, its links lead somewhere, and its generated page is current."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from saveends.encounter import Encounter
from saveends.games import game_names, load_game
from saveends.notation.manual import command_reference
from saveends.script import Script

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    return [
        pytest.param(found[1], id=f"{page.name}-{number}")
        for page in PAGES
        for number, found in enumerate(
            re.finditer(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))
        )
    ]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", blocks("python"))
def test_python_runs_and_prints_what_its_comments_say(code, capsys):
    exec(code, {"__name__": "__main__"})
    printed = capsys.readouterr().out
    said = re.findall(r"(?m)^# > (.*)", code)
    assert said
    assert [line for line in said if line not in printed] == []


def test_the_librarys_examples_pass_a_strict_type_check(monkeypatch):
    examples = [it for it in blocks("python") if it.id.startswith("library.md")]
    paths = [Path(f"example_{number}.py") for number in range(len(examples))]
    for path, example in zip(paths, examples, strict=True):
        path.write_text(example.values[0], encoding="utf-8")
    monkeypatch.setenv("MYPYPATH", str(ROOT / "src"))
    options = ["--strict", f"--cache-dir={ROOT / '.mypy_cache'}"]
    command = [sys.executable, "-m", "mypy", *options, *paths]
    checked = subprocess.run(command, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout


@pytest.mark.parametrize("text", blocks("fight"))
def test_a_script_in_the_manual_plays(text):
    assert played(text).steps


def played(text):
    """The fight that a script leaves. The manual's homebrew is named for its first table."""
    for block in blocks("toml"):
        [toml] = block.values
        name = next(it for it in tomllib.loads(toml) if it != "game")
        Path(f"{name}.toml").write_text(toml, encoding="utf-8")
    Path("a.fight").write_text(text, encoding="utf-8")
    script = Script("a.fight", seed=1)
    list(script.play())
    return script.fight


@pytest.mark.parametrize(
    ("words", "who", "stats"),
    [
        ("thorny.toml", "Ash", {"stamina": 18}),
        ("exhaustion.toml", "Ash", {"exhaustion": 3, "speed": 3}),
        ("dread.toml", "Ash", {"dread": 1}),
        ("stench.toml", "Ash", {"stamina": 17}),
        ("quarry.toml", "Wolf2", {"stamina": 11}),
        ("amend Bo half", "Bo", {"stamina": 27}),
    ],
)
def test_an_example_ends_as_its_comments_say(words, who, stats):
    [text] = [it.values[0] for it in blocks("fight") if words in it.values[0]]
    assert stats.items() <= played(text)[who].stats.items()


@pytest.mark.parametrize("text", blocks("toml"))
def test_homebrew_in_the_manual_loads(text):
    assert "in play" in str(Encounter(tomllib.loads(text)["game"]).add_rules(text))


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("seed", range(3))
def test_each_game_has_an_example_that_plays_on_any_seed(game, seed):
    assert len(list(Script(f"examples/{game}.fight", seed).play())) > 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_command_reference_is_current():
    written = (ROOT / "docs" / "command-reference.md").read_text(encoding="utf-8")
    assert written == command_reference(list(map(load_game, game_names()))), (
        "See docs/contributing.md"
    )


def test_the_readme_has_the_statement_that_the_draw_steel_licence_requires():
    assert load_game("draw-steel").credit in " ".join(
        (ROOT / "README.md").read_text(encoding="utf-8").split()
    )
