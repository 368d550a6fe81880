import subprocess
import sys

import saveends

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
