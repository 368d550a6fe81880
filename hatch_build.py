"""Builds the optional compiled wheel: the same source, with some modules put through Cython.

An ordinary build does not run this. `python go.py compile` turns it on, and pyproject.toml lists
the modules.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import chdir
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import Cython
from Cython.Build import cythonize
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from setuptools import Distribution, Extension
from setuptools.errors import CCompilerError, ExecError, PlatformError

OPTIONS = {
    # As C types, annotations would turn away a subclass of `str` and make a float of an int.
    "compiler_directives": {"language_level": 3, "annotation_typing": False},
    # One copy of Cython's own support code, and not one in each module.
    "shared_utility_qualified_name": "saveends._cython",
}
FLAGS = [] if os.name == "nt" else ["-O2", "-g0", "-DNDEBUG"]
COUNTING = ["-fno-plt", "-fprofile-generate"]
GUIDED = ["-fno-plt", "-fprofile-use"]
# GCC warns of branches in Cython's comparisons that None can never take.
QUIET = [] if os.name == "nt" else ["-Wno-array-bounds"]

PROBE = "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n"
NO_COMPILER = """The compiled wheel needs a C compiler and Python's headers. To get them:
  Debian or Ubuntu   sudo apt install gcc python{}.{}-dev
  macOS              xcode-select --install
  Windows            install Microsoft's C++ Build Tools
The ordinary install needs neither."""


class Compile(BuildHookInterface):
    """Keeps its work in build/, so that the next build does only what has changed."""

    def initialize(self, version, build_data):
        root = Path(self.root)
        modules = {
            path.relative_to(root / "src"): path.read_bytes()
            for folder, names in self.config["modules"].items()
            for name in names
            for path in root.glob(f"src/saveends/{folder}/{name}.py")
        }
        require_compiler()
        gcc = gcc_version()
        settings = (root, sys.version, Cython.__version__, gcc, OPTIONS, FLAGS, COUNTING, GUIDED)
        work = root / "build" / sha256(repr(settings).encode()).hexdigest()[:8]
        work.mkdir(parents=True, exist_ok=True)
        with chdir(work):
            extensions = translate(modules)
            self.app.display_info("Compiling the C. The first time, this takes several minutes.")
            if gcc:
                rehearse(root, build(extensions, "counting", COUNTING))
            for name, binary in build(extensions, "final", GUIDED if gcc else []).items():
                build_data["force_include"][str(binary)] = name
        build_data.update(pure_python=False, infer_tag=True)


def require_compiler():
    """Stop with advice, unless the least of modules can be built."""
    with TemporaryDirectory() as folder, chdir(folder):
        Path("probe.c").write_text(PROBE, encoding="utf-8")
        try:
            build([Extension("probe", ["probe.c"])], "final", [])
        except (CCompilerError, ExecError, PlatformError) as error:
            sys.exit(f"{error}\n\n{NO_COMPILER.format(*sys.version_info)}")


def gcc_version():
    """What the compiler says it is, if that is GCC. On macOS, `gcc` is usually Clang."""
    if os.name == "nt":
        return None
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    said = subprocess.run([*compiler, "--version"], capture_output=True, check=False).stdout
    return said if b"Free Software Foundation" in said else None


def translate(modules):
    """Python to C. The tools go by dates, so they get copies that change only with content."""
    extensions = [Extension(OPTIONS["shared_utility_qualified_name"], [])]
    for path, content in sorted(modules.items()):
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        extensions.append(Extension(".".join(path.with_suffix("").parts), [path.as_posix()]))
    return cythonize(extensions, **OPTIONS)


def build(extensions, folder, flags):
    """C to binaries, on every core. Return each one's path, by its name in the wheel."""
    for extension in extensions:
        extension.extra_compile_args, extension.extra_link_args = FLAGS + QUIET + flags, flags
    command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
    command.build_lib, command.build_temp, command.parallel = folder, "objects", os.cpu_count()
    command.ensure_finalized()
    command.run()
    binaries = map(Path, command.get_outputs())
    return {it.relative_to(folder).as_posix(): it.resolve() for it in binaries}


def rehearse(root, binaries):
    """Play fights on binaries that count their branches. GCC lays the code out by those counts."""
    for counts in Path("objects").rglob("*.gcda"):
        counts.unlink()
    with TemporaryDirectory() as folder:
        shutil.copytree(root / "src" / "saveends", Path(folder, "saveends"))
        for name, binary in binaries.items():
            shutil.copy(binary, Path(folder, name))
        simulate = [sys.executable, "-m", "saveends", "simulate", "--runs=200", "--jobs=1"]
        for fight in root.glob("benchmarks/fights/*.fight"):
            command = [*simulate, "--seed=0", fight]
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
