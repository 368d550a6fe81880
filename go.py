"""Run Save Ends, or its checks, from a checkout. It sets up what it needs in .venv.

python go.py serve --demo     anything that the saveends command takes
python go.py test [ARGS]      pytest
python go.py lint             ruff, mypy and import-linter
python go.py bench [NAMES]    the benchmarks
"""

import os
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")

TASKS = {
    "test": [[PYTHON, "-m", "pytest"]],
    "lint": [
        [BIN / "ruff", "check"],
        [BIN / "ruff", "format", "--check"],
        [BIN / "mypy", "--strict"],
        [BIN / "lint-imports"],
    ],
    "bench": [[PYTHON, "benchmarks/run.py"]],
}


def install(extra: str) -> None:
    """Install the project, with one of its extras, unless that is already done."""
    stamp = HOME / f"installed-{extra or 'app'}"
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {HOME} ...", file=sys.stderr, flush=True)
    # Some systems have pip and no ensurepip; a virtual environment may have it the other way.
    own_pip = find_spec("pip") is None
    if not PYTHON.exists():
        venv.create(HOME, with_pip=own_pip, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]
    command = [*pip, "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.call([*command, f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed: see pip's message above.")
    stamp.write_bytes(wanted)


def main(args: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Save Ends needs Python 3.11 or later.")
    task = args[0] if args and args[0] in TASKS else ""
    install(task)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program that we start
    if not task:
        command = [str(PYTHON), "-m", "saveends", *args]
        return subprocess.call(command) if os.name == "nt" else os.execv(PYTHON, command)
    for command in TASKS[task]:
        if status := subprocess.call([*command, *args[1:]], cwd=ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
