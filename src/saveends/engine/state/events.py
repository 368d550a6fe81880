"""What a command did, as typed values. Each becomes a sentence only when it is read."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from saveends.basics.forms import as_text
from saveends.basics.names import listed, roll_call


class Event(Struct, frozen=True, gc=False):
    """Something that happened. `who` is the creature that it happened to, if any."""

    kind: ClassVar[str]
    who: str | None


class Noted(Event, frozen=True):
    """Anything that a sentence says well enough."""

    kind: ClassVar[str] = "note"
    text: str

    def __str__(self) -> str:
        return self.text


class Assumed(Noted, frozen=True):
    """The engine took the usual case. `flip` is the option that states the other."""

    kind = "assumption"
    flip: str | None = None

    def __str__(self) -> str:
        return f"Assumed: {self.text}" + (f" (If not: {self.flip})" if self.flip else "")


class ForTheTable(Noted, frozen=True):
    """Text that the engine cannot run."""

    kind = "table"

    def __str__(self) -> str:
        return f"For the table to apply: {self.text}"


class Overruled(Noted, frozen=True):
    """A refusal that was forced."""

    kind = "forced"

    def __str__(self) -> str:
        return f"The game master's call, against the rules: {self.text}"


class Warned(Noted, frozen=True):
    """A refusal that `mode remind` let by."""

    kind = "warning"

    def __str__(self) -> str:
        return f"Warning: {self.text}"


class Waiting(Noted, frozen=True):
    """A save or a reaction was left for the table, as a badge."""

    kind = "due"

    def __str__(self) -> str:
        return f"Waiting for the table: {self.text}"


class Ordered(Event, frozen=True):
    """The order was set. Each of `places` is a name, and its initiative if it has one."""

    kind = "order"
    places: Sequence[tuple[str, float | None]]

    def __str__(self) -> str:
        places = (name if it is None else f"{name} {as_text(it)}" for name, it in self.places)
        return f"Order: {', '.join(places)}."


class RoundBegan(Event, frozen=True):
    """A new round."""

    kind = "round"
    number: int

    def __str__(self) -> str:
        return f"Round {self.number}."


class TurnBegan(Event, frozen=True):
    """A turn opened, for one creature or several together."""

    kind = "turn"
    crew: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.who}'s turn" + (
            f", with {roll_call(self.crew[1:])}." if self.crew[1:] else "."
        )


class Acted(Event, frozen=True):
    """An action was taken: `what`, paid for with an action of the kind `cost`."""

    kind = "action"
    what: str
    cost: str
    targets: tuple[str, ...] = ()
    subject: str | None = None
    """Who did it, where that is more than `who` alone."""

    def __str__(self) -> str:
        cost = f" ({self.cost.replace('-', ' ')})" if self.cost else ""
        return (
            f"{self.subject or self.who} {self.what} {roll_call(self.targets)}".rstrip()
            + f"{cost}."
        )


class Roll(Event, frozen=True):
    """One roll. An announced one has no faces, and no total unless that was announced."""

    kind = "roll"
    what: str
    faces: tuple[int, ...]
    total: int | None
    result: str = ""
    target: int | None = None
    against: str | None = None
    rules: Sequence[object] = ()

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why the roll was changed, a sentence for each modifier."""
        return tuple(map(str, self.rules))

    def working(self) -> str:
        """How the total came about."""
        if not self.faces or self.total is None:
            return "announced" if self.total is None else f"{self.total}, announced"
        bonus = self.total - sum(self.faces)
        dice = f"[{' '.join(map(str, self.faces))}]"
        return (
            f"{dice} {'-' if bonus < 0 else '+'} {abs(bonus)} = {self.total}"
            if bonus
            else (f"{dice} = {self.total}")
        )

    def __str__(self) -> str:
        against = f" against {self.against}" if self.against else ""
        needs = "" if self.target is None else f", needs {self.target}"
        result = f": {self.result}" if self.result not in ("", str(self.total)) else ""
        head = f"{self.who}, {self.what}{against}: {self.working()}{needs}{result}."
        return "\n  ".join([head, *self.reasons])


class HealthChanged(Event, frozen=True):
    """`left` is what remains of `pool`, or the tally if nobody entered its health."""

    amount: int
    left: int
    pool: str

    def remaining(self) -> str:
        """What is left, in the game's word for it."""
        return f"{self.left} {self.pool} left" if self.pool else f"{self.left} damage so far"


class Hurt(HealthChanged, frozen=True):
    """Damage, or a loss that is not damage."""

    kind = "damage"
    type: str | None = None
    rules: Sequence[object] = ()
    loss: bool = False

    @property
    def is_damage(self) -> bool:
        """Whether it brings the creature nearer to dropping."""
        return True

    def __str__(self) -> str:
        damage = f"{self.type} damage" if self.type else "damage"
        what = f"loses {self.amount}" if self.loss else f"takes {self.amount} {damage}"
        return "\n  ".join([f"{self.who} {what}: {self.remaining()}.", *map(str, self.rules)])


class Healed(HealthChanged, frozen=True):
    """Health regained."""

    kind = "healing"

    def __str__(self) -> str:
        return f"{self.who} regains {self.amount}: {self.remaining()}."


class Died(Event, frozen=True):
    """A creature is out of the fight for good."""

    kind = "death"

    def __str__(self) -> str:
        return f"{self.who} is dead."


class Gained(Event, frozen=True):
    """Conditions came into force. `what` and `why` read as phrases."""

    kind = "gained"
    conditions: tuple[str, ...]
    what: object
    why: object = ""

    def __str__(self) -> str:
        verb = "is now" if self.conditions else "is tagged"
        return f"{self.who} {verb} {self.what}" + (f" ({self.why})." if str(self.why) else ".")


class Ended(Event, frozen=True):
    """An effect, or a derived condition, ended. `still` is what something else keeps in force."""

    kind = "ended"
    conditions: tuple[str, ...]
    what: object
    why: object = ""
    still: tuple[str, ...] = ()

    def __str__(self) -> str:
        why = f" ({str(self.why).rstrip('.')})" if self.why else ""
        if self.still:
            return f"{self.who} sheds one effect{why}, but is still {listed(self.still)}."
        return f"{self.who} is no longer {'' if self.conditions else 'tagged '}{self.what}{why}."
