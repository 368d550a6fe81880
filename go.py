"""Run Save Ends, or its checks, from a checkout. It sets up what it needs in .venv, and mends it.

python go.py serve --demo            anything that the saveends command takes
python go.py test [ARGS]             pytest, on every core
python go.py lint                    ruff, mypy and import-linter
python go.py bench [NAMES]           the benchmarks
python go.py compile [ARGS]          build the compiled wheel, and run pytest against it
python go.py compile bench [NAMES]   the same, with the benchmarks in place of pytest
"""

# Even Python 2 must parse this file to be told that it is too old: no f-strings or annotations.
# ruff: noqa: B904, RUF005, UP032, UP036
import sys

if sys.version_info < (3, 11):
    sys.exit("Save Ends needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

import csv
import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
RECEIPT = HOME / "setup.json"
LOCK = HOME / "setup.lock"
WHEEL_HOME = ROOT / "build" / "venv"
WHEEL_PYTHON = WHEEL_HOME / PYTHON.relative_to(HOME)

TASKS = {
    "test": [[PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", "8", "--dist", "worksteal"]],
    "lint": [
        [BIN / "ruff", "check"],
        [BIN / "ruff", "format", "--check"],
        [BIN / "mypy", "--strict"],
        [BIN / "lint-imports"],
    ],
    "bench": [[PYTHON, "benchmarks/run.py"]],
    "compile": [],  # see against_the_wheel
}

PIP_OPTIONS = ["--quiet", "--disable-pip-version-check", "--no-input"]
VENV_ENTRIES = {"bin", "Scripts", "include", "Include", "lib", "Lib", "lib64", ".gitignore"}
PROBE = """import os, sys, sysconfig
if sys.version_info >= (3, 11) and os.path.samefile(sys.prefix, ".venv"):
    print(os.getcwd(), sysconfig.get_path("purelib"), sys.implementation.cache_tag, sep="\\n")"""


class SetUpFailed(Exception):
    """Says what went wrong, and what to do."""


def say(text):
    sys.stderr.write(text + "\n")


def python(*args):
    """Run the Python in .venv, away from any other's packages, and keep what it prints."""
    command = [PYTHON, "-I", "-X", "utf8"] + list(args)
    text = {"encoding": "utf-8", "errors": "surrogateescape"}
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False, **text)


def interpreter():
    """The checkout, packages folder and version of the Python in .venv; empty if it won't do."""
    try:
        return python("-c", PROBE).stdout.splitlines()
    except OSError:
        return []


def project():
    return (ROOT / "pyproject.toml").read_text(encoding="utf-8")


def receipt():
    """What the last whole set-up installed, and for which interpreter."""
    try:
        return json.loads(RECEIPT.read_bytes())
    except (OSError, ValueError):
        return {"interpreter": None, "project": None, "extras": [], "files": []}


def intact(last):
    """Whether each package and program on a receipt is still there, under the same Python."""
    return last["interpreter"] == interpreter() and all(map(os.path.exists, last["files"]))


def ready(extras):
    last = receipt()
    return last["project"] == project() and extras <= set(last["extras"]) and intact(last)


def check_home():
    """Refuse a .venv that is neither a working environment nor plainly the remains of one."""
    if not os.path.lexists(HOME) or interpreter():
        return
    if HOME.is_symlink() or BIN.is_symlink():
        fault = "links to a folder with no working Python"
    elif not HOME.is_dir():
        fault = "is a file"
    elif LOCK.exists():  # this script has set it up before, or is doing so now
        return
    elif PYTHON.exists() and not python("-c", "").returncode and not interpreter():
        fault = "has a Python that Save Ends cannot use"
    elif not (HOME / "pyvenv.cfg").exists() and {it.name for it in HOME.iterdir()} - VENV_ENTRIES:
        fault = "holds something other than a virtual environment"
    else:
        return
    raise SetUpFailed("{} {}. Rename it, and run this again.".format(HOME, fault))


@contextmanager
def alone():
    """Wait for any other set-up. SQLite's lock works everywhere, and ends with its process."""
    import sqlite3

    HOME.mkdir(exist_ok=True)
    LOCK.open("ab").close()  # says why it cannot be written, as SQLite would not
    with closing(sqlite3.connect(LOCK, timeout=0.2)) as lock:
        while not lock.in_transaction:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OSError("{}: {}".format(LOCK, error))
        yield


def link_python():
    """Make the environment, or point the one that is there at the Python that runs this file."""
    import venv

    links = [it for it in [PYTHON] + list(BIN.glob("python3*")) if it.is_symlink()]
    for link in [it for it in links if os.path.realpath(it) != os.path.realpath(sys.executable)]:
        link.unlink()
    venv.create(HOME, symlinks=os.name != "nt")
    if not interpreter():
        raise SetUpFailed("{} does not run. Rename {}, and run this again.".format(PYTHON, HOME))


def set_aside_broken(packages):
    """Move away the record of each package that lacks files, so that pip installs it again."""
    for info in list(packages.glob("*.dist-info")):
        with suppress(FileNotFoundError), (info / "RECORD").open(encoding="utf-8") as record:
            files = [row[0] for row in csv.reader(record) if row and not row[0].endswith(".pyc")]
            if (info / "INSTALLER").exists() and all((packages / it).exists() for it in files):
                continue
        info.rename(Path(tempfile.mkdtemp(prefix="broken-", dir=HOME), info.name))


def pip(*args):
    """Run the environment's pip; or, where Python has no ensurepip, a copy of the system's."""
    if not python("-m", "pip", "--version").returncode or not python("-m", "ensurepip").returncode:
        return python("-m", "pip", *args)
    spec = find_spec("pip")
    if not (spec and spec.origin):
        raise SetUpFailed(
            "This Python has no pip. Install it (on Debian or Ubuntu: sudo apt install"
            " python{}.{}-venv), and run this again.".format(*sys.version_info)
        )
    # Run from where it is, it would take the system's other packages for the environment's.
    with tempfile.TemporaryDirectory() as folder:
        return python(shutil.copytree(Path(spec.origin).parent, Path(folder, "pip")), *args)


def require(done):
    """Raise SetUpFailed if a run of pip failed."""
    if done.returncode:
        raise SetUpFailed(
            "{}{}\nThe set-up failed: see pip's message above. It needs the network, so check your"
            " connection or proxy, and run this again.".format(done.stdout, done.stderr)
        )


def install(extras):
    """Install over whatever is there. Nothing is cleared first, so a failure costs nothing."""
    last, before = receipt(), interpreter()
    if not before:
        link_python()
    now, wanted = interpreter(), project()
    packages = Path(now[1])
    set_aside_broken(packages)
    extras = sorted(extras.union(last["extras"]))
    options = list(PIP_OPTIONS)
    if (last["interpreter"] or before) != now:  # compiled modules and scripts' paths are stale
        options.append("--force-reinstall")
    options += ["--editable", ".[{}]".format(",".join(extras)) if extras else "."]
    require(pip("install", *options))
    entries = list(packages.glob("[!~]*")) + list(BIN.iterdir())
    files = [str(it) for it in entries if it.exists() and it.name != "__pycache__"]
    written = {"interpreter": now, "project": wanted, "extras": extras, "files": files}
    RECEIPT.write_text(json.dumps(written), encoding="utf-8")


def set_up(extras):
    """Have the project installed with these extras, or raise SetUpFailed."""
    if ready(extras):
        return
    say("Setting up {} ...".format(HOME))
    try:
        check_home()
        with alone():
            if not ready(extras):
                install(extras)
    except OSError as error:
        raise SetUpFailed(
            "The set-up failed: {}\nMake sure that you can write to {} and that the disk has room,"
            " or copy the checkout to a folder of your own.".format(error, HOME)
        )


def build_wheel():
    """Build the compiled wheel in dist, and return its path."""
    command = [PYTHON, "-m", "hatchling", "build", "--target", "wheel"]
    with tempfile.TemporaryDirectory() as folder:
        hooks = dict(os.environ, HATCH_BUILD_HOOK_ENABLE_CUSTOM="true")
        if subprocess.call(command + ["--directory", folder], cwd=ROOT, env=hooks):
            raise SetUpFailed("The compiled wheel was not built: see the message above.")
        (ROOT / "dist").mkdir(exist_ok=True)
        return shutil.copy(next(Path(folder).glob("*.whl")), ROOT / "dist")


def install_wheel(wheel, extra):
    """Install a wheel in an environment that has no other copy of the project."""
    say("Installing {} in {} ...".format(wheel, WHEEL_HOME))
    if not WHEEL_PYTHON.exists():
        require(python("-m", "venv", "--clear", "--without-pip", WHEEL_HOME))
    for what in (["--force-reinstall", "--no-deps", wheel], ["{}[{}]".format(wheel, extra)]):
        require(pip("--python", WHEEL_PYTHON, "install", *(PIP_OPTIONS + what)))


def against_the_wheel(args):
    """Check that the compiled wheel plays as the source does, then test it or time it."""
    task, args = ("bench", args[1:]) if args[:1] == ["bench"] else ("test", args)
    os.environ.pop("PYTHONPATH", None)  # or the checkout's source might stand in for the wheel
    install_wheel(build_wheel(), task)
    same = [WHEEL_PYTHON, "tests/same_fights.py"]
    return run([same, [WHEEL_PYTHON] + TASKS[task][0][1:] + args])


def leave_ctrl_c():
    """From now on, Ctrl-C is for the program that we start."""
    signal.signal(signal.SIGINT, lambda *_: None)


def run(commands):
    """Run each command in turn, until one fails. Return the status of the last."""
    leave_ctrl_c()
    for command in commands:
        status = subprocess.call(command, cwd=ROOT)
        if status:
            return status
    return 0


def main(args):
    task = args[0] if args and args[0] in TASKS else ""
    try:
        set_up({task} if task else set())
        if task == "compile":
            return against_the_wheel(args[1:])
    except SetUpFailed as error:
        say(str(error))
        if task or not intact(receipt()):
            return 1
        say("Going on with the packages of the last set-up.")
    if task:
        return run([command + args[1:] for command in TASKS[task]])
    leave_ctrl_c()
    command = [str(PYTHON), "-P", "-m", "saveends"] + args
    return subprocess.call(command) if os.name == "nt" else os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
