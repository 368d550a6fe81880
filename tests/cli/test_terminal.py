import json
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from typer.testing import CliRunner

from saveends.cli.main import app
from saveends.cli.prompt import Prompt
from saveends.encounter import Encounter
from saveends.store import Store
from saveends.store.database import FILE_NAME, data_folder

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

    def test_a_squad_has_one_row_that_says_who_has_what(self):
        typed = ["add Rat minion count=3 stamina=4", "apply slowed Rat1,Rat3", "add Spy hidden"]
        shown = saveends("play", typed=[*typed, "status"]).partition("> status")[2]
        assert all(it in shown for it in ("Rat1,2,3", "(save ends) on Rat1,3", "Spy (hidden)"))

    def test_a_finished_fight_says_so(self):
        typed = ["add Ash", "status", "start", "finish", "damage Ash 1", "status"]
        _, before, after = saveends("play", typed=typed).split("> status")
        assert (before.split()[:2], after.split()[0]) == (["Not", "started"], "Finished")

    def test_a_card_has_the_stats_and_offers_only_what_can_be_done(self):
        typed = ["add Ash might=2", "add Bo", "apply prone Ash", "start order=Bo,Ash", "card Ash"]
        card = saveends("play", typed=typed).partition("> card Ash")[2]
        assert all(it in card for it in ("Might +2", "Not now", "Stand up"))
        assert "stand Ash" not in card

    def test_an_assumption_says_how_to_retake_and_undo_says_what_it_undid(self):
        typed = ["add Ash might=1 agility=1", "add Bo", "attack Ash Bo reach=either"]
        shown = saveends("play", typed=[*typed, "retake reach=ranged", "undo 2"])
        assert "keep the dice: retake reach=ranged\n" in shown
        assert "Undone: attack Ash Bo reach=either\n    That step: Ash attacks Bo" in shown

    def test_what_led_up_to_a_question_is_told_once(self):
        typed = ["add Ash might=1", "add Bo", "attack Ash Bo stat=might", "5 5"]
        assert saveends("play", "--dice", "all", typed=typed).count("Ash attacks Bo") == 1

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
    assert "- Ash joins the fight." in saveends("export", "Weir", "--log", "--data", "elsewhere")
    assert "- Ash joins the fight." in (tmp_path / "log.md").read_text(encoding="utf-8")
    assert "Ash" in saveends("play", typed=["import out.json"])


def names(*options):
    return [
        line.rpartition("  draw-steel")[0].strip()
        for line in saveends("fights", *options).splitlines()
    ]


class TestSavedFights:
    @pytest.fixture(autouse=True)
    def bridge(self, in_a_folder):
        saveends("play", "--fight", "Bridge", "--seed", "1", typed=["add Ash pc stamina=9"])

    def test_only_a_whole_name_deletes_or_renames(self):
        for refusal in (
            saveends("delete", "Bri", status=1),
            saveends("rename", "b", "Ford", status=1),
            saveends("play", typed=["delete Bri"], status=1),
        ):
            assert 'Did you mean "Bridge"' in refusal
        assert '"Bridge" is now "Ford"' in saveends("rename", "BRIDGE", " Ford ")

    def test_an_export_keeps_its_name_unless_given_another_and_a_taken_one_is_numbered(self):
        name = "Kira's last stand: part 2"
        saveends("rename", "Bridge", name)
        saveends("export", "Kira", "out.json")
        for options in ([], [], ["--name", "Ford"]):
            saveends("import", "out.json", "--data", "other", *options)
        assert names("--data", "other") == ["Ford", f"{name} 2", name]

    def test_an_export_with_no_name_takes_the_files(self, write):
        write("Old Mill.json", Encounter("draw-steel").to_json())
        assert '"Old Mill"' in saveends("import", "Old Mill.json")

    def test_a_forced_export_keeps_the_file_that_it_replaces(self, write):
        told = saveends("export", "Bridge", write("notes.md", "mine"), "--force")
        assert Path(told.partition("kept as ")[2].rstrip(".\n")).read_bytes() == b"mine"

    @pytest.mark.parametrize("command", [("backup",), ("export", "Bridge")])
    def test_the_saves_are_never_overwritten_even_by_force(self, command):
        live = str(data_folder() / FILE_NAME)
        assert "Name another file" in saveends(*command, live, "--force", status=1)
        assert names() == ["Bridge"]

    def test_no_export_holds_a_control_character(self):
        with Store() as store:
            store.database.run(
                "UPDATE steps SET json = json_set(CAST(json AS TEXT), '$.events[0].who', ?)",
                "a\x1b[2J\x07\rb\x9b\u202e",
            )
        log, whole = saveends("export", "Bridge", "--log"), saveends("export", "Bridge")
        assert (log + whole).replace("\n", "").isprintable()
        assert json.loads(whole)["steps"][-1]["events"][0]["who"].endswith("b\x9b\u202e")

    def test_resume_does_not_take_a_copy_by_default(self):
        saveends("copy", "Bridge")
        assert '"Bridge" is open' in saveends("play", typed=["resume"])

    def test_the_library_says_what_it_replaces_or_forgets_and_brings_it_back(self):
        lines = ["keep Ash", "set Ash max-stamina=12", "keep Ash", "forget ash", "bring-back"]
        lines += ["bring-back Ash", "bring-back Ash", "new Ford", "add Ash", "status"]
        shown = saveends("play", "--fight", "Bridge", typed=lines)
        assert shown.count("To bring it back: bring-back Ash") == 2
        assert "9/9" in shown.partition("> status")[2]

    def test_a_damaged_fight_is_passed_over_and_can_still_be_looked_after(self):
        saveends("play", "--fight", "Ford", typed=["add Eel pc"])
        with Store() as store:
            store.database.run("UPDATE records SET json = '{' WHERE key = 'Eel'")
        shown = saveends("play", typed=["party", "resume"])
        assert all(it in shown for it in ('"Ford" cannot be read', "Ash", '"Bridge" is open'))
        assert json.loads(saveends("export", "Ford"))["records"]["creatures"]["Eel"] == "{"
        for command in ("rename Ford Weir", "delete Weir", "restore Weir"):
            assert "Weir" in saveends(*command.split())

    def test_a_backup_is_not_overwritten_unless_forced_and_can_be_restored(self, tmp_path):
        saveends("backup")
        saveends("backup")
        first, _ = map(str, tmp_path.glob("saveends-*.sqlite3"))
        assert "already exists" in saveends("backup", first, status=1)
        assert "in place of" in saveends("backup", first, "--force")
        saveends("rename", "Bridge", "Ford")
        assert "kept as" in saveends("backup", "--restore", first)
        assert names() == ["Bridge"]

    @pytest.mark.parametrize(
        ("command", "words"),
        [
            ("export Bridge a.json --log", "Markdown"),
            ("export Bridge --force", "FILE"),
            ("backup --restore", "FILE"),
            ("backup a --restore --force", "no --force"),
            ("backup a --data nowhere", "no saves"),
            ("play --fight Bridge --seed 2", "--seed"),
            ("play l5r --fight Bridge", "draw-steel, not l5r"),
        ],
    )
    def test_an_option_that_cannot_be_used_is_refused(self, command, words):
        assert words in saveends(*command.split(), status=1)

    @pytest.mark.parametrize("line", ["fights deleted junk", "status junk", "quit junk", "log 0"])
    def test_a_word_that_cannot_be_used_is_refused(self, line):
        shown = saveends("play", "--fight", "Bridge", "--seed", "1", typed=[line], status=1)
        assert line.split()[-1] in shown.partition(f"> {line}")[2]

    def test_homebrew_given_at_the_start_serves_each_new_fight_of_that_game(self, write):
        rules = write("wet.toml", '[wet]\nsummary = "Damp."')
        lines = ["new Ford", "add Eel", "apply wet Eel"]
        assert "Eel is now wet" in saveends("play", "--rules", rules, typed=lines)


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


def test_the_version_says_which_build_is_in_use():
    from saveends.engine.play import fight

    build = "plain Python" if fight.__file__.endswith(".py") else "compiled"
    assert saveends("--version").splitlines()[1] == f"Build: {build}"


def test_the_players_log_leaves_out_what_is_hidden_and_is_never_the_whole_fight():
    typed = ["add Ash pc", "add Spy hidden", "apply prone Ash,Spy", "export ours.md players"]
    saveends("play", "--fight", "Spy trap", typed=typed)
    written = Path("ours.md").read_text(encoding="utf-8")
    assert ("Ash is now prone" in written, "Spy" in written) == (True, False)
    assert saveends("export", "Spy", "--players") == written
    assert "Use .md" in saveends("export", "Spy", "ours.json", "--players", status=1)
