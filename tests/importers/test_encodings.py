import io
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import play

from saveends.basics import files
from saveends.basics.errors import InvalidFile
from saveends.cli.keyboard import Keyboard
from saveends.importers import import_data
from saveends.script import Script


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(st.text(st.characters(codec="utf-8", exclude_characters="\x00\ufeff")))
def test_unicode_stays_as_it_is_with_no_remark(encoding, text):
    notes = []
    assert (files.decode(text.encode(encoding), "a", notes), notes) == (text, [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë", "cp1252"), ("Łucja", "cp1250"), ("Иван", "cp1251"), ("René", "mac_roman")],
)
def test_an_import_that_is_not_unicode_says_how_it_was_read(name, encoding):
    report = import_data(play("draw-steel"), f"name\n{name}".encode(encoding), "a.csv")
    assert "read as Windows-1252" in str(report)


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16-le", "utf-32"])
def test_a_file_in_any_other_encoding_is_refused(encoding):
    with pytest.raises(InvalidFile, match="Save it as UTF-8"):
        import_data(play("draw-steel"), "name\nŠťastný".encode(encoding), "a.csv")


def test_a_script_that_is_not_unicode_says_so_once(tmp_path):
    (tmp_path / "a.fight").write_text("game l5r\nadd Zoë\nadd Bo", encoding="cp1252")
    script = Script(tmp_path / "a.fight")
    assert ["Windows-1252" in str(outcome) for _, outcome in script.play()] == [True, False]
    assert "Zoë" in script.fight


class Trickle(io.BytesIO):
    def read1(self, size=-1):
        return super().read1(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("pipe", [io.BytesIO, Trickle])
def test_a_pipe_is_read_as_a_script_would_be(monkeypatch, capsys, encoding, pipe):
    lines = ["add Ash kind=pc", "", "add Zoë", "add René"]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(pipe("\r\n".join(lines).encode(encoding))))
    keyboard = Keyboard()
    assert list(iter(lambda: keyboard.command(None, {}), None)) == lines
    assert capsys.readouterr().out.count("Windows-1252") == (encoding == "cp1252")


def test_a_pipe_is_answered_before_it_is_closed(tmp_path):
    command = [sys.executable, "-m", "saveends", "play", "l5r", "--data", os.fspath(tmp_path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for name in ("Ash", "Zoë"):
            process.stdin.write(f"add {name}\n".encode("cp1252"))
            process.stdin.flush()
            assert any(f"{name} joins".encode() in line for line in process.stdout)
