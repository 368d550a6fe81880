"""The `saveends` program: what has to be right before its first word and after its last."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress

_COLLECT_AFTER = 200_000
"""New objects between collections. Most are loaded to stay, so collecting often is time lost."""


def _prepare_streams() -> None:
    """Let any text be printed. A terminal keeps its own encoding; a file or a pipe gets UTF-8."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name) or open(os.devnull, mode, encoding="utf-8")  # noqa: PTH123, SIM115
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        setattr(sys, name, stream)


def main() -> None:
    """Run the command line. Neither Ctrl-C nor an output that fails ends in a traceback."""
    try:
        _prepare_streams()
        gc.set_threshold(_COLLECT_AFTER)
        if sys.argv[1:2] == ["run"]:  # Typer builds every subcommand that it has, used or not.
            from saveends.cli.root import app
        else:
            from saveends.cli.main import app

        app(prog_name="saveends")
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"The output: {error.strerror}.")
    finally:
        gc.freeze()  # or Python would search it all for garbage on the way out
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        with suppress(OSError):
            sys.stdout.close()  # or Python would try what it could not write again, and complain


if __name__ == "__main__":
    main()
