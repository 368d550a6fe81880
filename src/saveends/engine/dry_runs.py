"""Finding out what a creature may do, by trying it on a copy of the fight."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from msgspec import inspect
from msgspec.json import encode
from msgspec.structs import replace

from saveends.basics.errors import SaveEndsError
from saveends.basics.forms import Field, form_of
from saveends.engine.commands import Command
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.table import Table
from saveends.engine.state.questions import Refusal, Refused

STAND_IN = "\0"
"""The name of the blank opponent at whom every dry run is aimed. Nobody can type it."""


class DryRuns:
    """Runs one creature's commands as far as their first roll, so no check is written twice."""

    def __init__(self, fight: AnyFight, who: str) -> None:
        self.who = who
        self.copy: AnyFight = Fight(fight.game, fight.ledger.snapshot())
        self.copy.creatures[STAND_IN] = fight.game.creature(name=STAND_IN, side=STAND_IN)
        self.copy.scene.remind = False
        self.copy.commit()

    def of_verb(self, verb: str) -> Refusal | None:
        """Why the rules would refuse the plainest use of a verb, if they would."""
        return self._remembering(verb, lambda: self._try_verb(verb))

    def _try_verb(self, verb: str) -> Refusal | None:
        ways = self.copy.game.sheets.tried_as.get(verb) or [(verb, {})]
        refusals = [self._try(self._plainest(*way)) for way in ways]
        return refusals[0] if all(refusals) else None

    def _plainest(self, verb: str, options: Mapping[str, str]) -> Command:
        kind = self.copy.game.verbs[verb]
        form = form_of(kind)
        needed = {key: _any_value(field) for key, field in form.fields.items() if field.required}
        return kind(**form.read({**needed, **options}) | self._roles(kind))

    def _roles(self, kind: type[Command]) -> dict[str, Any]:
        """The creature does it, and any other that the command needs is the stand-in."""
        roles: dict[str, Any] = {}
        for key, field in form_of(kind).fields.items():
            if key == "who" or (field.required and field.names == "creature"):
                name = self.who if key == "who" else STAND_IN
                roles[field.name] = (
                    (name,) if isinstance(field.type, inspect.VarTupleType) else name
                )
        return roles

    def of_command(self, command: Command) -> Refusal | None:
        """Why the rules would refuse a command, whoever took the place of `STAND_IN`."""
        return self._remembering(encode(command), lambda: self._try(command))

    def _remembering(self, what: object, run: Callable[[], Refusal | None]) -> Refusal | None:
        """What needs a creature's own turn is not tried again while it waits, unchanged, for that.

        Every seated hero's card is made after every step, and most of them are waiting.
        """
        if (refusal := self._out_of_turn.get(what)) is None:
            refusal = run()
            if refusal and refusal.code == "not-your-turn":
                self._out_of_turn[what] = refusal
        return refusal

    @cached_property
    def _out_of_turn(self) -> dict[object, Refusal]:
        fight, scene = self.copy, self.copy.scene
        if not scene.round or self.who in scene.acting:
            return {}
        standing = replace(scene, rolled=0, effects=0, turns=0, acting=(), last=None, cursor=0)
        records = fight.ledger.records
        own = records["creatures"][self.who], encode(standing), *records["homebrew"].values()
        return _refusals_while(fight.game.name, *own)

    def _try(self, command: Command) -> Refusal | None:
        self.copy.begin_command(Table(command, table_dice="all"))
        try:
            command.run(self.copy)
        except Refused as error:
            refusal = error.refusal
            return None if STAND_IN in (refusal.who, *refusal.others) else refusal
        except SaveEndsError:
            pass  # It has come to its roll, or to something that only its details settle.
        finally:
            self.copy.restore()
        return None


@lru_cache(maxsize=64)
def _refusals_while(*state: object) -> dict[object, Refusal]:
    return {}


def _any_value(field: Field) -> str:
    return field.choices[0] if field.choices else "1"
