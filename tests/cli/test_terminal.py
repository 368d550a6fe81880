import json

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from typer.testing import CliRunner

from saveends import Encounter
from saveends.cli.keyboard import Prompt
from saveends.cli.main import app

SCRIPT = 'game draw-steel\nadd Zoë pc stamina=20\n\n# a comment\ntag Zoë "on fire"\napply dazed Zoë\ndamage Zoë 2d6\n'


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return name

    return write


def saveends(*args, typed=(), status=0):
    result = CliRunner().invoke(app, args, input="\n".join(typed), catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert "\x1b" not in result.output
    return result.output


class TestRun:
    def test_it_narrates_and_a_seed_repeats(self, write):
        told = saveends("run", write("a.fight", SCRIPT), "--seed", "3")
        assert "> apply dazed Zoë\n  Zoë is now dazed (save ends).\n" in told
        assert told == saveends("run", "a.fight", "--seed", "3")

    def test_json_is_one_object_with_the_creatures_and_the_log(self, write):
        result = json.loads(saveends("run", write("a.fight", SCRIPT.replace("2d6", "4")), "--json"))
        (zoe,) = result["creatures"]
        assert (zoe["name"], zoe["conditions"], zoe["stats"]["stamina"], zoe["dead"]) == (
            "Zoë",
            ["dazed"],
            16,
            False,
        )
        assert len(result["log"]) == 4

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
    def test_a_script_as_editors_save_it_plays_the_same(self, write, encoding):
        saved = (
            SCRIPT.replace("\n", "\r\n")
            .replace('"on fire"', "“on fire”")
            .replace("add ", "\tADD\t")
        )
        states = [
            json.loads(saveends("run", name, "--seed", "1", "--json"))["creatures"]
            for name in (write("a.fight", SCRIPT), write("b.fight", saved, encoding))
        ]
        assert states[0] == states[1]

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            (
                SCRIPT + "apply dazzed Zoë",
                'a.fight:8: Unknown condition "dazzed". Did you mean "dazed"?',
            ),
            (SCRIPT + "act Zoë triggered", "add: force"),
            (SCRIPT + "import nowhere.csv", "a.fight:8: nowhere.csv does not exist"),
            (SCRIPT + "add \x1b[2J", "a.fight:8: There is a control character"),
            ("add Zoë", "a.fight:1: A script starts with: game NAME"),
            ("game draw-stel", 'Did you mean "draw-steel"'),
        ],
        ids=range(6),
    )
    def test_a_bad_line_stops_it_with_the_place_the_cause_and_a_suggestion(
        self, write, text, message
    ):
        assert message in saveends("run", write("a.fight", text), status=1)

    def test_the_files_that_it_names_are_relative_to_the_script(self, write):
        write("lair/pond.csv", "name,stamina\nEel,9")
        write("lair/wet.toml", '[wet]\nsummary = "Damp."')
        script = write(
            "lair/a.fight",
            "game draw-steel\nrules wet.toml\nimport pond.csv\nadd Eel\napply wet Eel",
        )
        assert "Eel is now wet" in saveends("run", script)


class TestPlay:
    def test_a_turn_opens_with_its_card_and_status_shows_the_board(self):
        shown = saveends(
            "play",
            typed=["add [red]Ash pc stamina=9", "apply prone [red]", "start order=[red]", "status"],
        )
        assert all(
            words in shown for words in ("Bane on strikes", "stand [red]Ash", "Round 1", "9/9")
        )

    def test_it_asks_for_dice_when_told_to(self):
        shown = saveends(
            "play",
            "--dice",
            "all",
            typed=["add Ash", "check Ash might", "9 9", "check Ash might", "tier=1"],
        )
        assert all(
            words in shown for words in ("Ash rolls 2d10", "18: tier 3", "announced: tier 1")
        )

    def test_a_mistake_is_reported_and_play_goes_on(self):
        shown = saveends("play", typed=["stauts", "add Ash"], status=1)
        assert 'Did you mean "status"' in shown
        assert "Ash joins" in shown

    @pytest.mark.parametrize(
        ("line", "words"),
        [
            ("help", "catch-breath WHO"),
            ("help attack", "line-of-effect"),
            ("help new", "same heroes"),
            ("explain slowed", "No shifting"),
            ("odds move Ash 9", "would be refused"),
            ("log", "Ash joins"),
            ("card Ash", "Can take"),
        ],
    )
    def test_it_explains_itself(self, line, words):
        assert words in saveends("play", typed=["add Ash", line]).partition(f"> {line}")[2]

    def test_the_last_fight_is_offered_and_goes_on_with_its_undo(self):
        saveends("play", "--fight", "Bridge", typed=["add Ash pc stamina=9", "damage Ash 4"])
        shown = saveends("play", typed=["resume", "undo", "new Ford party", "status"])
        assert 'The last fight was "Bridge"' in shown
        assert "9/9" in shown.partition("> status")[2]
        assert [line.split()[0] for line in saveends("fights").splitlines()] == ["Ford", "Bridge"]

    def test_the_prompt_remembers_between_runs(self, tmp_path):
        fight = Encounter("draw-steel")
        with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
            prompt = Prompt(tmp_path / "history.txt")
            keys.send_text("status\r")
            assert prompt.command(fight, {}) == "status"
        assert list(Prompt(tmp_path / "history.txt").session.history.load_history_strings()) == [
            "status"
        ]


def test_a_fight_can_be_copied_renamed_deleted_restored_exported_and_imported(tmp_path):
    saveends("play", "--fight", "Bridge", typed=["add Ash"])
    for command in (
        "copy Bridge Ford",
        "rename Ford Weir",
        "delete Bridge",
        "export Weir out.json",
        "export Weir log.md",
    ):
        saveends(*command.split())
    assert "already exists" in saveends("export", "Weir", "out.json", status=1)
    saveends("restore", "Bridge")
    assert sorted(line.split()[0] for line in saveends("fights").splitlines()) == ["Bridge", "Weir"]
    saveends("import", "out.json", "--data", "elsewhere")
    assert "- Ash joins the fight." in saveends("export", "out", "--log", "--data", "elsewhere")
    assert "- Ash joins the fight." in (tmp_path / "log.md").read_text(encoding="utf-8")
    assert "Ash" in saveends("play", typed=["import out.json"])


def test_check_passes_a_good_file_and_fails_a_bad_one(write):
    assert "no mistakes" in saveends("check", write("a.toml", '[wet]\nsummary = "Damp."'))
    text = '[slowed]\nuntill = "eot"\n[[slowed.rules]]\nkind = "modify"\nsays = "x"\non = "own-roll"\nbane = "x"'
    report = saveends("check", write("b.toml", text), status=1)
    assert all(
        words in report for words in ('slowed: Unknown key "untill"', "slowed, rule 1, bane")
    )


def test_the_reference_shows_a_condition_and_compares_games():
    assert "Speed 2 at most" in saveends("rules", "draw-steel", "slowed")
    assert all(
        word in saveends("rules", "--compare", "prone")
        for word in ("Draw Steel", "Gamma World", "Glass Empires", "Legend")
    )


def test_the_version_comes_with_the_licence_statement():
    assert "DRAW STEEL Creator License" in saveends("--version")
