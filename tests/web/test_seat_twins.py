"""A seat can do no more than the allow-list says, and cannot tell twin fights apart.

The twins differ only in secrets: one has hidden creatures and effects, and one has other numbers
for the foes. A seat sends each of them every verb with every option.
"""

import re
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from msgspec import inspect

import saveends
from saveends.basics.errors import SaveEndsError
from saveends.basics.forms import form_of
from saveends.encounter import Encounter
from saveends.engine.commands import Command
from saveends.notation.helptext import options_of
from saveends.notation.parse import positional
from saveends.notation.words import quote
from saveends.seats.allowance import Forbidden, open_fields, open_verbs
from saveends.store.pool import PooledStore
from saveends.store.seats import save_seating
from saveends.web.pages.desk import moves, rulings
from saveends.web.pages.desk.desk import Desk, at_the_desk
from saveends.web.pages.submission import Submission
from saveends.web.seats import api, forms
from saveends.web.seats.state import states_of

DEMOS = sorted((Path(saveends.__file__).parent / "web" / "demos").glob("*.fight"))
every_demo = pytest.mark.parametrize("demo", DEMOS, ids=lambda it: it.stem)

SPY, TELLTALE = "Night Stalker", 7319
NEVER = {"set", "add", "dismiss", "undo", "redo", "retake", "apply", "remove", "damage", "heal"}
NEVER |= {"start", "finish", "mode", "ability", "trait", "effect", "tag", "hit", "revive", "temp"}
NEVER_GIVEN = {"force", "by", "extra", "half", "damage", "hit", "t1", "t3", "effect", "cost"}
NOSY = [("given", "Telltale"), ("choose", f"source:{SPY}"), ("choose", "ac:1"), ("total", "30")]


def set_up(fight, demo, secret):
    """A demo's creatures at the start of its first hero's turn, with one kind of secret."""
    lines = demo.read_text(encoding="utf-8").splitlines()[1:]
    unseen = next(re.match(r'add ("[^"]+"|\S+)', it)[1] for it in lines if " hidden" in it)
    for line in lines[: next(n for n, it in enumerate(lines) if it.startswith("start"))]:
        if line and unseen not in line:
            fight.do(line)
    hero, *_ = (it.name for it in fight if it.is_hero)
    foes = [it.name for it in fight if it.side == "foes"]
    if secret == "hidden":
        fight.do(f'add "{SPY}" hidden')
        fight.do(f'tag {quote(hero)} "watched" from="{SPY}" hidden until=save')
        fight.do(f'tag {quote(foes[0])} "serves the {SPY}"')
    for name in foes if secret == "numbers" else ():
        change_numbers(fight, name)
    fight.do({"verb": "start", "order": [hero, *(it.name for it in fight if it.name != hero)]})
    fight.do({"verb": "apply", "conditions": ["prone"], "who": [foes[0]]})
    if secret:
        fight.do("roll 1d6")  # a step that the players know nothing of
    return hero


def change_numbers(fight, name):
    health = fight.game.health.word.lower()
    for key, value in fight[name].sheet.items():
        if type(value) is int and health not in key:
            with suppress(SaveEndsError):  # It was as high as it goes.
                fight.do(f"set {quote(name)} {key}={value + 1}")
    if f"max-{health}" in fight[name].sheet and fight[name].kind != "minion":
        fight.do(f"set {quote(name)} max-{health}={TELLTALE} {health}={TELLTALE}")
    fight.do(f'trait {quote(name)} Telltale "It has {TELLTALE} teeth."')


def values_for(fight, hero, field):
    """Things to try in a field. The first is a sensible one."""
    others = [it.name for it in fight if it.name != hero]
    foe = next(it.name for it in fight if it.side == "foes")
    match field.names:
        case "creature" if field.key == "who":
            return [hero, others[0], foe, SPY, "heroes"]
        case "creature":
            return [foe, others[0], SPY, "night", "Nobody", "foes"]
        case "condition" | "badge":
            return ["dazed", "watched", SPY]
        case "ability" | "reaction":
            return [*fight[hero].card.abilities, "Telltale"]
        case "action":
            return [*fight.game.actions]
    if field.key == "choose":
        return ["agree:yes"]
    if field.choices:
        return [*field.choices]
    is_number = isinstance(field.type, inspect.IntType | inspect.FloatType)
    return ["1"] if is_number else ["1", "-1", SPY, f"reassure:{SPY}"]


def every_line(fight, hero):
    """Each verb with each of its options in turn: the line, its command's type, and that key."""
    for verb, kind in fight.game.verbs.items():
        fields = [
            *positional(kind),
            *options_of(fight.game, kind),
            *form_of(Command).fields.values(),
        ]
        needed = (it for it in fields if it.required or it.key == "targets")
        plain = {it.key: values_for(fight, hero, it)[0] for it in needed}
        opened = open_fields(fight.game, kind) if verb in open_verbs(fight.game) else {}
        changes = [
            (it.key, value)
            for it in fields
            for value in values_for(fight, hero, it)[: None if it.key in opened else 1]
            if it.names or not it.choices or value == it.choices[0]
        ]
        changes += NOSY if verb in ("attack", "use") else []
        for key, value in [(None, None), *changes]:
            options = plain | ({key: value} if key else {})
            yield " ".join([verb, *(f"{k}={quote(it)}" for k, it in options.items())]), kind, key


class Twin:
    """One fight and a seat at it, with no server between. Whatever is tried is taken back."""

    def __init__(self, store, demo, secret):
        fight = Encounter(demo.read_text(encoding="utf-8").split()[1], seed=1)
        self.store, self.hero = store, set_up(fight, demo, secret)
        store.settings.make_secrets()
        self.fight = store.fight(store.add(fight).id)
        store.show(self.fight.id)
        with at_the_desk(store) as desk:
            desk.seating.admit(desk.seating.ask(self.hero)[0])
            desk.seating.seats[0].code = ""
        self._seating = desk.seating

    def look(self, line):
        """The preview and the completions of a line."""
        who = self.fight.room().player(self.hero)
        return outcome(lambda: api.preview_of(who, line)), who.complete(line[:-1])

    def forms(self):
        """The controls of each open verb's form, and its foot with a foe as its target."""
        who = self.fight.room().player(self.hero)
        foe = next(it.name for it in self.fight if it.side == "foes")
        for verb in open_verbs(who.game):
            form = forms.form_for(who, verb, next(iter(self.fight[self.hero].card.abilities), None))
            aimed = {
                it: foe for it in ("target", "targets") if it in open_fields(who.game, form.kind)
            }
            yield (
                form.sections,
                forms.foresee_form(who, Submission.of_form(verb, form.given | aimed)),
            )

    def send(self, line, *, to_its_end):
        """What the seat is told at each stage of a step, and the step if it was taken."""
        before, told = self.fight.steps, [outcome(lambda: self._move(moves.send, line))]
        while to_its_end and getattr(told[-1], "step", None):
            told.append(outcome(lambda: self._move(carry_on)))
        if taken := self.fight.log(before):
            self.fight.undo()
        save_seating(self.store.database, self._seating)
        return told, taken

    def _move(self, move, *arguments):
        desk = Desk(self.store)
        desk.steps = desk.seating.steps
        move(desk, seat := desk.seating.seats[0], *arguments)
        save_seating(self.store.database, desk.seating)
        return states_of(Desk(self.store), [seat])[seat.id]


def carry_on(desk, seat):
    """Give the usual answer to the open step, whoever is asked. Say no to any request."""
    [step] = desk.steps
    if step.asking:
        moves.answer(desk, seat, step.asking.number, "roll" if step.asking.question.dice else "")
    elif step.wait.kind == "answer":
        desk.advance(rulings.answering(desk, step, [("rolling", ","), ("defaults", "yes")]))
    else:
        rulings.decline(desk, step)


@contextmanager
def twin(folder, demo, secret):
    with PooledStore(folder / str(secret)) as store, store.database.transaction():
        yield Twin(store, demo, secret)


def outcome(work):
    try:
        return work()
    except SaveEndsError as error:
        return type(error), str(error)


def is_draft(told):
    """Whether the player is not yet bound by what they have been told."""
    return isinstance(told, tuple) or (told.step and told.step.can_withdraw)


@every_demo
def test_every_verb_and_option(demo, tmp_path):
    with ExitStack() as stack:
        plain, hiding, other = (
            stack.enter_context(twin(tmp_path, demo, it)) for it in (None, "hidden", "numbers")
        )
        assert [*hiding.forms()] == [*plain.forms()] == [*other.forms()]
        hero, taken = plain.hero, set()
        for line, kind, key in [*every_line(plain.fight, hero)]:
            seen = plain.look(line)
            assert hiding.look(line) == seen == other.look(line), line

            # A switch or a number changes a step's roll, and not whom it can tell of.
            whole = key is None or not re.search(rf"\b{key}=(yes|no|\d+)(\s|$)", line)
            told, steps = plain.send(line, to_its_end=whole)
            told_there, steps_there = hiding.send(line, to_its_end=whole)
            assert told_there == told, line
            assert SPY not in {it.key for step in steps_there for it in step.changes}, line
            told_otherwise = other.send(line, to_its_end=key is None)[0]
            assert [*filter(is_draft, told_otherwise[:1])] == [*filter(is_draft, told[:1])], line
            assert str(TELLTALE) not in repr(told_otherwise), line

            if kind.verb() in NEVER or (key in NEVER_GIVEN and "=no" not in line):
                assert told[0][0] is Forbidden or "needs" in told[0][1], line
            for step in steps:
                command = step.attempt.command
                assert step.taken_by == hero and not command.get("force"), line
                assert command.get("who", hero) in (hero, [hero]), line
                taken.add(command["verb"])
        assert taken >= {"next", "attack", "move", "act"}
