"""Check that the compiled wheel plays each game as the checkout's source does, from one seed.

`python go.py compile` runs this with the Python that has the wheel.
"""

import os
import subprocess
import sys
from difflib import unified_diff
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLAIN = os.environ | {"PYTHONPATH": str(ROOT / "src")}
PLAYS = {
    "examples": ["run"],
    "benchmarks/fights": ["simulate", "--runs", "100", "--jobs", "1"],
}


def saveends(words, environment):
    command = [sys.executable, "-m", "saveends", *words]
    return subprocess.check_output(command, env=environment, encoding="utf-8").splitlines()


def main():
    for environment, build in ((PLAIN, "plain Python"), (os.environ, "compiled")):
        if f"Build: {build}" not in saveends(["--version"], environment):
            sys.exit(f"The build that should be {build} is not.")
    for folder, play in PLAYS.items():
        for path in sorted((ROOT / folder).glob("*.fight")):
            words = [*play, path, "--seed", "1", "--json"]
            plain, compiled = saveends(words, PLAIN), saveends(words, os.environ)
            if plain != compiled:
                changes = unified_diff(plain, compiled, "plain", "compiled", lineterm="")
                sys.exit("\n".join([*changes, f"The two builds play {path} differently."]))
            print(f"The two builds play {folder}/{path.name} alike.", flush=True)


if __name__ == "__main__":
    main()
