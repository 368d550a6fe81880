"""What an effect leaves behind: its aftereffect, or what a first failed save turns it into."""

from typing import Annotated, Any

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import about
from saveends.engine import commands
from saveends.engine.commands.creatures import living
from saveends.engine.grammar import read_result
from saveends.engine.play import effects
from saveends.games.common.sequels import sequel_named
from saveends.games.gamma_world.aftermath import attach, read_sequel
from saveends.games.gamma_world.prose.clauses import split
from saveends.games.gamma_world.sheet import Fight
from saveends.rules.durations import read_duration


class Apply(commands.Apply, frozen=True, kw_only=True):
    """Put conditions on creatures. Several conditions make one effect."""

    after: Annotated[
        tuple[str, ...], about("what starts when it ends (save ends)", names="condition")
    ] = ()
    failed: Annotated[
        tuple[str, ...], about("what a first failed save makes it (save ends)", names="condition")
    ] = ()

    def details(self, fight: Fight) -> dict[str, Any]:
        sequels = {
            "after": sequel_named(fight, self.after),
            "failed": sequel_named(fight, self.failed),
        }
        return super().details(fight) | sequels

    def impose(self, fight: Fight, bearer: Any, names: list[str], source: str | None) -> None:
        until = self.until or (("save",) if self.failed else ())
        if self.failed and all(read_duration(text)[0] != "save" for text in until):
            raise InvalidCommand(
                "failed= needs a save to fail. Add save to until=.",
                plain="Only what a save ends can worsen on a failed save.",
            )
        effects.apply(fight, bearer, names, source, until, **self.details(fight))


class Effect(commands.Effect, frozen=True, kw_only=True):
    """Put a phrase in the game's own words on creatures, and run it. Part several with `;`."""

    def run(self, fight: Fight) -> None:
        clauses = split(self.text)
        sequels = [it for it in map(read_sequel, clauses) if it]
        first = clauses[: -len(sequels)]
        parts = (part for it in sequels for part in read_result(fight, it.result))
        if not first or any(map(read_sequel, first)) or not all(it.automated for it in parts):
            super().run(fight)  # which refuses any sequel, and says which
            return
        saved = any(it.label != "aftereffect" for it in sequels) and "save ends" not in first[-1]
        usual = ("save",) if saved else ()
        plain = replace(self, text="; ".join(first), until=self.until or usual)
        for bearer in living(fight, self.who):
            before = len(fight.now.imposed)
            replace(plain, who=(bearer.name,)).run(fight)
            attach(fight, bearer, sequels, since=before)
