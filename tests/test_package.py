import subprocess
import sys
from pathlib import Path

import pytest

import saveends
from saveends.games import game_names

INTERRUPTED = """
import runpy, sys

class CtrlC:
    def find_spec(self, name, *_):
        if name == "saveends.engine":
            raise KeyboardInterrupt

sys.meta_path.insert(0, CtrlC())
runpy.run_module("saveends", run_name="__main__")
"""


def test_ctrl_c_while_the_engine_loads_gives_no_traceback():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_star_import_and_dir_give_every_exported_name():
    names = {}
    exec("from saveends import *", names)
    assert {"Encounter", "events"} < set(saveends.__all__) <= set(names) & set(dir(saveends))


LOADED = """
import atexit, runpy, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
runpy.run_module("saveends", run_name="__main__")
"""
NEVER_IN_A_SCRIPT = (
    *("asyncio", "httpx", "importlib.metadata", "jinja2", "litestar", "prompt_toolkit", "rich"),
    *("sqlite3", "zipfile", "saveends.cli.main", "saveends.simulation", "saveends.store"),
)
ONLY_FOR_IMPORTS = ("saveends.importers", "yaml")
ONLY_FOR_PROSE = ("saveends.rules.prose.reader",)


def loaded_by(*words, typed=""):
    command = [sys.executable, "-c", LOADED, *words]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True)
    assert "saveends.encounter" in done.stderr.split()
    return set(done.stderr.split())


@pytest.mark.parametrize("game", game_names())
def test_a_script_loads_nothing_large_that_it_does_not_use(game, tmp_path):
    script = Path(__file__).parents[1] / "examples" / f"{game}.fight"
    if "\nimport " in script.read_text(encoding="utf-8"):
        script = tmp_path / "a.fight"
        script.write_text(f"game {game}\nadd Ash\napply prone Ash", encoding="utf-8")
    others = [f"saveends.games.{it.replace('-', '_')}" for it in game_names() if it != game]
    unused = {*NEVER_IN_A_SCRIPT, *ONLY_FOR_IMPORTS, *ONLY_FOR_PROSE, *others}
    assert loaded_by("run", script) & unused == set()


def test_an_import_of_json_loads_no_reader_of_another_kind_of_file(tmp_path):
    (tmp_path / "newt.json").write_text('{"name": "Newt", "stamina": 4}', encoding="utf-8")
    (tmp_path / "a.fight").write_text("game draw-steel\nimport newt.json", encoding="utf-8")
    unused = {*NEVER_IN_A_SCRIPT, "markdown_it", "python_calamine", "yaml"}
    assert loaded_by("run", tmp_path / "a.fight") & unused == set()


def test_play_from_a_pipe_loads_no_prompt(tmp_path):
    assert "prompt_toolkit" not in loaded_by("play", "l5r", "--data", tmp_path, typed="add Aki")
