"""`python -m saveends`."""

from saveends.cli.main import app

app(prog_name="saveends")
