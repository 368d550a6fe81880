import subprocess
import sys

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
SLOW_TO_LOAD = (
    *("asyncio", "httpx", "jinja2", "litestar", "prompt_toolkit", "rich", "sqlite3", "yaml"),
    *("saveends.importers", "saveends.rules.prose.reader", "saveends.simulation"),
)


@pytest.mark.parametrize("game", game_names())
def test_a_script_loads_nothing_large_that_it_does_not_use(game, tmp_path):
    script = tmp_path / "a.fight"
    script.write_text(f"game {game}\nadd Ash\napply prone Ash", encoding="utf-8")
    command = [sys.executable, "-c", LOADED, "run", script]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "saveends.encounter" in loaded
    assert [name for name in SLOW_TO_LOAD if name in loaded] == []
