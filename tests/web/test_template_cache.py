import pytest
from jinja2 import DictLoader, Environment

from saveends.web.rendering import CompiledTemplates


def rendered(folder, text="{{ 1 + 1 }}"):
    cache = CompiledTemplates(str(folder))
    environment = Environment(loader=DictLoader({"page": text}), bytecode_cache=cache)
    return environment.get_template("page").render()


def test_a_template_is_compiled_once_until_it_changes(tmp_path, monkeypatch):
    folder = tmp_path / "not" / "there"
    assert [rendered(folder), rendered(folder, "new"), rendered(folder)] == ["2", "new", "2"]
    monkeypatch.delattr(Environment, "compile")
    assert rendered(folder) == "2"


@pytest.mark.parametrize("kept", [0, 20, 200])
def test_a_damaged_cache_changes_no_page(tmp_path, kept):
    rendered(tmp_path)
    (file,) = tmp_path.glob("*.cache")
    file.write_bytes(file.read_bytes()[:kept])
    assert rendered(tmp_path) == "2"


def test_a_cache_that_cannot_be_written_changes_no_page(tmp_path):
    (tmp_path / "a file").touch()
    assert rendered(tmp_path / "a file" / "cache") == "2"
