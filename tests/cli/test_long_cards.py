"""The card that opens a turn in the terminal."""

from typer.testing import CliRunner

from saveends.cli.main import app


def test_a_hero_with_many_traits_has_their_text_only_when_its_card_is_asked_for():
    traits = [f'trait Ash Knack{n} "You hum tune {n}."' for n in range(9)]

    def printed(*lines):
        typed = "\n".join(["add Ash pc", *traits, *lines])
        output = CliRunner().invoke(app, ["play", "draw-steel"], input=typed).output
        return output.rpartition("╭")[2]

    opening = printed("start order=Ash")
    assert "Knack8" in opening
    assert "tune 8" not in opening
    assert "tune 8" in printed("card Ash")
