"""Who has a seat at the table, and the steps that wait for someone. Both outlast a restart."""

import hmac
import secrets
from hashlib import sha256
from typing import Any, Literal

import msgspec
from msgspec import Struct

from saveends.basics.names import fold
from saveends.engine.play.table import TableDice
from saveends.engine.state.questions import Question
from saveends.store.database import Database
from saveends.store.settings import Settings

MOST_ASKING = 12
"""How many phones may wait to be admitted. One more takes the place of the first."""


class Seat(Struct):
    """A phone that has asked for a hero."""

    id: int
    hero: str
    digest: str
    """Of its token, which only the phone keeps."""
    code: str
    """Shown on both screens, to tell two phones that ask for one hero apart."""
    admitted: bool = False
    revision: int = 0
    """How many steps it has begun. The fight's own revision would count secret steps too."""
    questions: int = 0
    """How many it has been asked."""
    notice: str = ""


class Wait(Struct, frozen=True):
    """What an open step waits for, and what the game master is told of it."""

    kind: Literal["answer", "approval", "ruling", "mistake"]
    says: str = ""
    lines: tuple[str, ...] = ()
    slot: str = ""


class Asking(Struct, frozen=True):
    """The question that a phone has, in the words that its player may read."""

    seat: int
    number: int
    question: Question
    so_far: tuple[str, ...] = ()
    slot: str = ""


class OpenStep(Struct):
    """A step that has been begun and has yet to take effect."""

    id: int
    fight: int
    command: Any
    basis: str
    """What `Room.basis` gave for the command. The step lapses if that changes."""
    wait: Wait = Wait("answer")
    asking: Asking | None = None
    ahead: list[Asking] = []
    """Later questions that other phones can answer in the meantime, as with initiative."""
    fields: list[tuple[str, str]] = []
    """All that has been said about it, as an `Exchange` holds that."""
    dice: TableDice = "all"

    seat: int | None = None
    """Whose it is, if not the game master's. All that follows is for a player's step."""
    title: str = ""
    draft: Any = None
    """Its command in the player's names, until it is put to the real fight and so binds them."""
    foreseen: Question | None = None
    """The question that the draft has come to."""
    said: list[tuple[Question, str]] = []
    """What the player was asked of the draft, and answered."""
    chosen: dict[str, str] = {}
    in_own_words: bool = False
    """Whether the player typed what it does, which the game master must then approve."""
    allowed: bool = False

    @property
    def on_phones(self) -> list[Asking]:
        """Every question of its that a phone has."""
        return [self.asking, *self.ahead] if self.asking else self.ahead

    @property
    def is_out(self) -> bool:
        """False while its player is only thinking of it."""
        return not self.draft or self.wait.kind == "ruling"


class Seating(Struct):
    """All of it, with how the table has chosen to play."""

    confirm: bool = False
    """Whether a player's step waits for the game master's tap."""
    roll_for_foes: bool = False
    """Whether the foes' dice in a player's step are rolled without asking."""
    link: str = ""
    """The digest of the players' link that the seats were taken with."""
    last_id: int = 0
    seats: list[Seat] = []
    steps: list[OpenStep] = []

    @property
    def stamp(self) -> str:
        """Differs whenever what the game master is shown of it does. Empty if that is nothing."""
        seats = [(it.id, it.admitted) for it in self.seats]
        steps = [
            (it.id, it.wait, [to.seat for to in it.on_phones]) for it in self.steps if it.is_out
        ]
        return (
            sha256(msgspec.json.encode([seats, steps])).hexdigest()[:10] if seats or steps else ""
        )

    def new_id(self) -> int:
        """A number that no seat or step has had."""
        self.last_id += 1
        return self.last_id

    def ask(self, hero: str) -> tuple[Seat, str]:
        """A seat that waits to be admitted, and its token."""
        asking = [it for it in self.seats if not it.admitted]
        for seat in asking[: 1 - MOST_ASKING]:
            self.remove(seat)
        codes = sorted({*map(str, range(10, 100))} - {it.code for it in asking})
        token = secrets.token_urlsafe(16)
        self.seats.append(seat := Seat(self.new_id(), hero, _digest(token), secrets.choice(codes)))
        return seat, token

    def admit(self, seat: Seat) -> None:
        """Give a phone its hero, in place of any other that has it or has asked."""
        for other in [it for it in self.seats if fold(it.hero) == fold(seat.hero)]:
            if other is not seat:
                self.remove(other)
        seat.admitted = True

    def remove(self, seat: Seat) -> None:
        """End a seat and its step. A question that it had is left to the game master."""
        self.seats.remove(seat)
        self.steps[:] = [it for it in self.steps if it.seat != seat.id]
        for step in self.steps:
            if step.asking and step.asking.seat == seat.id:
                step.asking = None
            step.ahead = [it for it in step.ahead if it.seat != seat.id]

    def with_token(self, token: str) -> Seat | None:
        """The seat that a token is for."""
        digest = _digest(token)
        return next((it for it in self.seats if hmac.compare_digest(it.digest, digest)), None)

    def with_id(self, number: int | None) -> Seat | None:
        """The seat of this number."""
        return next((it for it in self.seats if it.id == number), None)


def load_seating(database: Database) -> Seating:
    """The seating as it stands. Seats that were taken with an earlier link are gone."""
    rows = database.run("SELECT value FROM settings WHERE name = 'seating'")
    if not rows:
        return Seating()
    seating = msgspec.json.decode(rows[0][0], type=Seating)
    if seating.link != _digest(Settings(database).share):
        seating.seats, seating.steps = [], []
    return seating


def save_seating(database: Database, seating: Seating) -> None:
    """Write the seating. It belongs in the transaction that read it."""
    seating.link = _digest(Settings(database).share)
    text = msgspec.json.encode(seating).decode()
    database.run("INSERT OR REPLACE INTO settings VALUES ('seating', ?)", text)


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
