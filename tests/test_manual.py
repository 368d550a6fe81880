"""The manual's shell commands and spreadsheets work, and it names buttons and headings that exist.

test_docs.py runs its scripts, its Python and its homebrew.
"""

import csv
import re
import shlex
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from saveends import Refused
from saveends.cli.main import app
from saveends.encounter import Encounter
from saveends.games import game_names, load_game
from saveends.importers import import_data

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
NAMES = ("first-evening", "tracker", "phones", "terminal", "commands", "saves", "imports")
FOR_THE_TABLE = [
    ROOT / "README.md",
    *(DOCS / f"{name}.md" for name in NAMES),
    *sorted((DOCS / "games").glob("*.md")),
]
OPENS_A_SOCKET = ("serve", "get")


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(language):
    return [
        pytest.param(page, block, id=f"{page.name}-{number}")
        for page in FOR_THE_TABLE
        for number, block in enumerate(
            re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(page))
        )
    ]


@pytest.mark.parametrize(("page", "block"), blocks("sh"))
def test_shell_commands_work(page, block, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SAVEENDS_DATA", str(tmp_path / "data"))
    runner = CliRunner()
    runner.invoke(app, ["play", "draw-steel", "--fight", "The ford"], input="add Ash pc\n")
    for line in block.replace("python go.py", "saveends").splitlines():
        program, verb, *rest = shlex.split(line, comments=True)
        assert program == "saveends"
        if verb in OPENS_A_SOCKET:  # Their own tests run these. Here the options must parse.
            typer.main.get_command(app).commands[verb].make_context(verb, rest)
        elif verb != "test":
            result = runner.invoke(app, [verb, *rest], input="")
            assert result.exit_code == 0, result.output


@pytest.mark.parametrize(("page", "block"), blocks("csv"))
def test_a_spreadsheet_gives_heroes_and_has_no_column_left_out(page, block):
    fight = Encounter(page.stem if page.stem in game_names() else "draw-steel")
    report = str(import_data(fight, block.encode(), "party.csv"))
    fight.do("add party.csv")
    names = [row["name"] for row in csv.DictReader(block.splitlines())]
    assert [(it.name, it.kind) for it in fight] == [(name, "pc") for name in names]
    assert "left out" not in report.lower()


@cache
def words_on_screen():
    """The pages' own text, and the commands and options that they turn into labels."""
    package = ROOT / "src" / "saveends"
    files = [*package.glob("web/templates/**/*.html"), *package.glob("web/**/*.py")]
    files += [*package.glob("views/*.*"), *package.glob("seats/*.py")]
    files += [*package.glob("games/*/display.toml")]
    verbs = [verb for name in game_names() for verb in load_game(name).verbs]
    titles = [load_game(name).title for name in game_names()]
    labels = [verb.replace("-", " ").capitalize() for verb in verbs]
    return "\n".join([*map(text_of, files), *titles, *labels])


@pytest.mark.parametrize("page", FOR_THE_TABLE, ids=lambda page: page.name)
def test_words_in_bold_are_on_the_screen(page):
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(text_of(page).split()))
    fixed = {part.strip() for label in bold for part in re.split(r"Ash|\d+|[−+]", label)}
    assert [it for it in fixed if it not in words_on_screen()] == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings_and_pictures_that_exist(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", text_of(page))
    lost = [
        (to, name) for to, name in links if name not in anchors(page.parent / (to or page.name))
    ]
    pictures = re.findall(r'<img src="([^"]+)"', text_of(page))
    assert lost + [it for it in pictures if not (page.parent / it).exists()] == []


PLACEHOLDERS = {
    "WHO": "Ash", "TARGETS": "Orc", "TARGET": "Orc", "ENEMY": "Orc", "HOLDER": "Orc",
    "MARKER": "Orc", "SOURCE": "Orc", "ABILITY": "Jab", "NAME": "Jab", "TEXT": "3 damage",
    "FEET": "5", "BANDS": "1", "SEVERITY": "3", "RING": "fire", "SKILL": "fitness",
}  # fmt: skip


@pytest.mark.parametrize("game", game_names())
def test_what_a_games_page_says_to_type_is_carried_out_or_refused_by_a_rule(game):
    page = text_of(DOCS / "games" / f"{game}.md")
    rows = page.partition("| or type |")[2].partition("\n\n")[0].splitlines()[2:]
    typed = [it for row in rows for it in re.findall("`(.+?)`", row.split("|")[3]) if " " in it]
    fight = Encounter(game, seed=1)
    health = "stamina=30" if game == "draw-steel" else ""
    for line in (
        f"add Ash pc {health}",
        f"add Orc {health}",
        "ability Ash Jab",
        "start order=Ash,Orc",
    ):
        fight.do(line)
    assert len(typed) > 5
    for command in typed:
        with suppress(Refused):
            fight.rehearse(re.sub("[A-Z]{3,}", lambda it: PLACEHOLDERS[it[0]], command))
