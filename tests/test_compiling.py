"""The modules of the compiled wheel, read with no compiler."""

import ast
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
LISTED = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]["modules"]
MODULES = {
    f"{folder}/{name}": list((ROOT / "src/saveends").glob(f"{folder}/{name}.py"))
    for folder, names in LISTED.items()
    for name in names
}


def is_repeated(node):
    match node:
        case ast.BinOp(left, ast.Mult(), right):
            return any(isinstance(it, ast.List | ast.Tuple) for it in (left, right))
    return False


def trips_cython(node):
    """It takes `[x] * n` for `[x]` wherever it unrolls a list, and cannot unroll a starred one."""
    match node:
        case (
            ast.Call(ast.Name("set" | "frozenset"), [items])
            | ast.For(iter=items)
            | ast.comprehension(iter=items)
        ):
            return is_repeated(items)
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[items]):
            return is_repeated(items)
        case ast.Set(items):
            return any(isinstance(it, ast.Starred) and is_repeated(it.value) for it in items)
        case ast.Call(ast.Name("min" | "max"), [ast.List(items) | ast.Tuple(items)]):
            return any(isinstance(it, ast.Starred) for it in items)
    return False


def traps(source):
    return [ast.unparse(it) for it in ast.walk(ast.parse(source)) if trips_cython(it)]


@pytest.mark.parametrize(
    "line",
    [
        "frozenset(['half'] * halved)",
        "{'hit', *['edged'] * edged}",
        "word in ('half',) * halved",
        "[it for it in ['half'] * halved]",
        "min([level, *tops])",
    ],
)
def test_what_cython_gets_wrong_is_recognised(line):
    assert len(traps(line)) == 1


def test_no_compiled_module_has_a_line_that_cython_gets_wrong():
    paths = [path for found in MODULES.values() for path in found]
    found = {path: traps(path.read_text(encoding="utf-8")) for path in paths}
    assert {path: lines for path, lines in found.items() if lines} == {}


def test_every_module_that_is_to_be_compiled_exists():
    assert [name for name, found in MODULES.items() if not found] == []
