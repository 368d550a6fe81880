"""`go.py`, on real virtual environments in scratch checkouts. Only pip is a stand-in."""

import ast
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

GO = Path(__file__).parents[1] / "go.py"
needs_links = pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")


def load(root):
    spec = importlib.util.spec_from_file_location("go", root / "go.py")
    go = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(go)
    return go


def packages(go):
    return Path(go.interpreter()[1])


class Pip:
    """Installs one package. As pip does, it believes a package's record unless it is forced."""

    def __init__(self, go):
        self.go, self.calls, self.online = go, [], True
        go.pip = self

    def __call__(self, *args):
        self.calls.append(args)
        if not self.online:
            return SimpleNamespace(returncode=1, stdout="", stderr="No route to the index")
        info = packages(self.go) / "dice-1.dist-info"
        if not info.exists() or "--force-reinstall" in args:
            info.mkdir(parents=True, exist_ok=True)
            (info.parent / "dice.py").touch()
            (info / "RECORD").write_text("dice.py,,\n", encoding="utf-8")
            (info / "INSTALLER").touch()
        return SimpleNamespace(returncode=0)


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "Zoë's checkout"
    root.mkdir()
    shutil.copy(GO, root)
    (root / "pyproject.toml").write_text("# one", encoding="utf-8")
    return root


@pytest.fixture
def go(checkout):
    return Pip(load(checkout)).go


def works(go):
    return go.ready(set()) and not go.python("-c", "import dice").returncode


def test_a_sound_set_up_is_not_made_again_and_keeps_its_extras(go):
    for extras in (set(), set(), {"test"}, {"lint"}, {"test"}, set()):
        go.set_up(extras)
    assert [call[-1] for call in go.pip.calls] == [".", ".[test]", ".[lint,test]"]
    assert works(go)


def remove_python(go):
    go.PYTHON.unlink()


def leave_a_dead_link(go):
    go.PYTHON.unlink()
    go.PYTHON.symlink_to(go.ROOT / "gone")


def cut_an_install_short(go):
    go.RECEIPT.write_text('{"interp', encoding="utf-8")
    (packages(go) / "dice-1.dist-info" / "RECORD").unlink()
    (packages(go) / "dice.py").unlink()


@pytest.mark.parametrize(
    "harm",
    [
        remove_python,
        pytest.param(leave_a_dead_link, marks=needs_links),
        cut_an_install_short,
        pytest.param(lambda go: (go.HOME / "pyvenv.cfg").unlink(), id="no pyvenv.cfg"),
        pytest.param(lambda go: (packages(go) / "dice.py").unlink(), id="no module"),
        pytest.param(lambda go: shutil.rmtree(packages(go)), id="no packages"),
    ],
)
def test_a_broken_set_up_is_mended_and_what_the_user_put_there_stays(go, harm):
    go.set_up(set())
    (go.HOME / "notes.txt").touch()
    harm(go)
    assert not works(go)
    go.set_up(set())
    assert works(go)
    assert (go.HOME / "notes.txt").exists()


def test_another_version_of_python_gets_every_package_afresh(go):
    go.set_up(set())
    receipt = go.receipt()
    receipt["interpreter"][-1] = "cpython-30"
    go.RECEIPT.write_text(json.dumps(receipt), encoding="utf-8")
    go.set_up(set())
    assert "--force-reinstall" in go.pip.calls[1]


def test_a_copied_checkout_gets_every_package_afresh(go, tmp_path):
    go.set_up(set())
    copy = Pip(load(shutil.copytree(go.ROOT, tmp_path / "copy", symlinks=True))).go
    copy.set_up(set())
    assert "--force-reinstall" in copy.pip.calls[0]
    assert works(copy) and works(go)


def test_half_an_environment_is_finished(go):
    venv.create(go.HOME, symlinks=os.name != "nt")
    go.set_up(set())
    assert works(go)


def test_with_no_network_it_says_so_and_the_app_starts_on_the_last_set_up(go, monkeypatch, capsys):
    go.pip.online = False
    assert go.main(["rules"]) == 1
    assert "No route to the index" in capsys.readouterr().err
    go.pip.online = True
    go.set_up(set())
    go.pip.online = False
    assert go.main(["test"]) == 1
    assert "needs the network" in capsys.readouterr().err
    assert works(go)

    (go.ROOT / "pyproject.toml").write_text("# two", encoding="utf-8")
    monkeypatch.setattr(go.signal, "signal", lambda *_: None)
    monkeypatch.setattr(go.os, "execv", lambda _, command: command)
    monkeypatch.setattr(go.subprocess, "call", lambda command: command)
    assert go.main(["rules"])[-2:] == ["saveends", "rules"]
    assert "Going on" in capsys.readouterr().err


def link_to_notes(home):
    (home.parent / "notes").mkdir()
    home.symlink_to(home.parent / "notes")


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(Path.touch, id="a file"),
        pytest.param(lambda home: (home / "maps").mkdir(parents=True), id="a folder"),
        pytest.param(link_to_notes, marks=needs_links),
        pytest.param(lambda home: home.symlink_to("gone"), marks=needs_links, id="a dead link"),
    ],
)
def test_a_venv_that_is_something_else_is_left_alone(go, make):
    make(go.HOME)
    before = set(go.ROOT.rglob("*"))
    with pytest.raises(go.SetUpFailed, match="Rename it"):
        go.set_up(set())
    assert set(go.ROOT.rglob("*")) == before


def test_a_venv_that_cannot_be_written_says_what_to_do(go):
    go.LOCK.mkdir(parents=True)
    with pytest.raises(go.SetUpFailed, match="that you can write to"):
        go.set_up(set())


def test_two_at_once_install_once(go):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(go.set_up, [set(), set()]))
    assert len(go.pip.calls) == 1
    assert works(go)


@pytest.fixture
def without_ensurepip(checkout):
    go = load(checkout)
    go.link_python()
    python = go.python
    go.python = lambda *args: python(*("absent" if it == "ensurepip" else it for it in args))
    return go


def test_with_no_ensurepip_the_systems_pip_runs_inside_the_environment(without_ensurepip, tmp_path):
    go, main = without_ensurepip, tmp_path / "pip" / "__main__.py"
    main.parent.mkdir()
    main.write_text("import sys; print(sys.prefix, *sys.argv[1:])", encoding="utf-8")
    go.find_spec = lambda _: SimpleNamespace(origin=main)
    assert go.pip("install").stdout == f"{go.HOME} install\n"


def test_with_no_pip_at_all_it_names_the_package_to_install(without_ensurepip):
    without_ensurepip.find_spec = lambda _: None
    with pytest.raises(without_ensurepip.SetUpFailed, match=r"apt install python3\.\d+-venv"):
        without_ensurepip.pip("install")


@pytest.fixture
def compiling(go, monkeypatch):
    """The programs that go.py starts, each with its PYTHONPATH. The build leaves an empty wheel."""
    started = []

    def call(command, **_):
        started.append(([*map(str, command)], os.environ.get("PYTHONPATH")))
        if "hatchling" in command:
            Path(command[-1], "saveends.whl").touch()
        return int(go.failing in command)

    go.failing = None
    monkeypatch.setenv("PYTHONPATH", "src")
    monkeypatch.setattr(go.signal, "signal", lambda *_: None)
    monkeypatch.setattr(go.subprocess, "call", call)
    return started


@pytest.mark.parametrize(
    ("args", "program", "extra"),
    [(["-x"], "pytest", "test"), (["bench", "odds"], "benchmarks/run.py", "bench")],
)
def test_the_compiled_wheel_is_tried_away_from_the_source(go, compiling, args, program, extra):
    assert go.main(["compile", *args]) == 0
    assert go.pip.calls[-1][:2] == ("--python", go.WHEEL_PYTHON)
    assert go.pip.calls[-1][-1] == f"{go.ROOT / 'dist' / 'saveends.whl'}[{extra}]"
    command, path = compiling[-1]
    assert (command[0], command[-1], path) == (str(go.WHEEL_PYTHON), args[-1], None)
    assert program in command and go.WHEEL_PYTHON.exists()


@pytest.mark.parametrize("step", ["hatchling", "tests/same_fights.py"])
def test_a_wheel_that_fails_to_build_or_plays_differently_goes_no_further(go, compiling, step):
    go.failing = step
    assert go.main(["compile"]) == 1
    assert step in compiling[-1][0]


def run_after(change, checkout):
    code = f"import runpy, sys, venv; {change}; runpy.run_path('go.py', run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-c", code], cwd=checkout, capture_output=True, text=True, check=False
    )


def test_an_old_python_can_read_it_and_is_told_what_is_needed(checkout):
    tree = ast.parse(GO.read_text(encoding="utf-8"), feature_version=(3, 4))
    for node in ast.walk(tree):
        assert not isinstance(node, ast.JoinedStr)
        assert not any(getattr(node, it, None) for it in ("annotation", "returns", "cause"))
        assert not any(isinstance(it, ast.Starred) for it in getattr(node, "elts", ()))
    done = run_after("sys.version_info = (3, 10, 0)", checkout)
    assert done.returncode == 1
    assert done.stderr.startswith("Save Ends needs Python 3.11 or later")


def test_ctrl_c_during_the_set_up_is_quiet(checkout):
    press = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); venv.create = lambda *_, **__: signal.raise_signal(signal.SIGINT)"
    done = run_after(press, checkout)
    assert (done.returncode, len(done.stderr.splitlines())) == (130, 1)
