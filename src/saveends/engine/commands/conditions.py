"""Commands that put conditions on, correct them and take them off."""

from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, Positive, about, as_key
from saveends.basics.names import fold, listed, matches, pick, title
from saveends.engine.commands.base import Command, Durations, Who, Whom
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers, unless_granted
from saveends.engine.play import durations, effects, health, links, saving_throws, sheets, triggers
from saveends.engine.play.conditions import refresh, supplier
from saveends.engine.play.dice import Deferred
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.events import Corrected
from saveends.engine.state.messages import Message, because, message
from saveends.engine.state.questions import Question, Refused
from saveends.engine.state.records import Effect, PendingReaction
from saveends.rules.language import Forbid, chain, reads_detail

Conditions = Annotated[tuple[str, ...], Meta(min_length=1), about("conditions", names="condition")]
Held = Annotated[str, about("a condition, or a tag's text", names="condition")]
Source = Annotated[str | None, about("the creature or thing that causes it", names="creature")]


REMOVED = message("ended.removed")


def source_for(fight: AnyFight, typed: str | None, bearer: Creature) -> str | None:
    """The source that was typed; else whoever's turn it is, unless that is the bearer."""
    if typed is not None:
        return None if fold(typed) == "none" else fight.find_source(typed)
    acting = fight.scene.acting
    return acting[0] if acting and bearer.name not in acting else None


def find_held(fight: AnyFight, bearer: Creature, word: str) -> tuple[str, list[Effect]]:
    """The condition or tag that a word stands for, and the bearer's effects that carry it."""
    worded = [effect for effect in bearer.effects if effect.named or not effect.conditions]
    tags = tuple(effect.text or "" for effect in worded)
    held = tuple(dict.fromkeys((*bearer.conditions, *tags)))
    word = as_key(word) if as_key(word) in fight.book.names and word not in tags else word
    exact = word in fight.book.names
    known = held if matches(word, held) and not exact else (*fight.book.names, *tags)
    name = pick("condition", word, dict.fromkeys(known))
    tagged = [effect for effect in worded if effect.text == name]
    return name, effects.having(bearer, name) or tagged


class Apply(Command, frozen=True, kw_only=True):
    """Put conditions on creatures. Several conditions make one effect."""

    args = ("conditions", "who")
    conditions: Conditions
    who: Whom
    source: Source = field(default=None, name="from")
    until: Durations = ()
    amount: Annotated[Count | None, about("its strength, where it has one")] = None
    type: Annotated[str | None, about("its type of damage, where it has one")] = None

    def details(self, fight: AnyFight) -> dict[str, Any]:
        """The further fields of the effect."""
        return {"amount": self.amount, "type": health.read_type(fight, self.type)}

    def check(self, fight: AnyFight, names: list[str]) -> None:
        """Complain of an option that these conditions need and lack, or would not read."""
        for name in names:
            condition = fight.book.conditions[name]
            if (
                self.amount is None
                and "{amount}" in (condition.label or "")
                and condition.repeat != "stack"
            ):
                raise InvalidCommand(
                    f"{name} needs an amount, as in amount=5.",
                    plain=f"{title(name)} needs an amount.",
                )
            if self.amount == 0 and condition.repeat == "stack":
                raise InvalidCommand(f"{title(name)} is gained one level or more at a time.")
        held = fight.book.closure(tuple(names), ())
        for key in ("amount", "type"):
            if not any(self.reads(fight, name, key) for name in held):
                self.reject(key, because=f"no rule of {listed(names, 'or')} uses one")

    def reads(self, fight: AnyFight, name: str, key: str) -> bool:
        """Whether a condition makes use of its effect's `amount` or `type`."""
        return reads_detail(fight.book.conditions[name], key)

    def impose(self, fight: AnyFight, bearer: Any, names: list[str], source: str | None) -> None:
        """Put the conditions on one creature."""
        effects.apply(fight, bearer, names, source, self.until, **self.details(fight))

    def run(self, fight: AnyFight) -> None:
        names = list(dict.fromkeys(map(fight.book.find, self.conditions)))
        self.check(fight, names)
        for bearer in living(fight, self.who):
            self.impose(fight, bearer, names, source_for(fight, self.source, bearer))


class Tag(Command, frozen=True, kw_only=True):
    """Hang free text on creatures. It has a duration and no rules."""

    args = ("who", "text")
    who: Whom
    text: Annotated[str, about("what it says")]
    source: Source = field(default=None, name="from")
    until: Durations = ()
    hidden: Annotated[bool, about("players do not see it")] = False

    def run(self, fight: AnyFight) -> None:
        if not self.text.strip():
            raise InvalidCommand("A tag needs some text.")
        for bearer in living(fight, self.who):
            source = source_for(fight, self.source, bearer)
            effects.apply(fight, bearer, (), source, self.until, text=self.text, hidden=self.hidden)


class Remove(Command, frozen=True, kw_only=True):
    """End every copy of a condition or tag, or only one source's."""

    args = ("conditions", "who")
    aliases = ("rm", "untag")
    about_held = True
    conditions: Conditions
    who: Whom
    source: Source = field(default=None, name="from")

    def run(self, fight: AnyFight) -> None:
        source = fight.find_source(self.source) if self.source else None
        whole = fold(", ".join(self.conditions))
        for bearer in fight.find_all(self.who):
            tagged = any(fold(effect.text or "") == whole for effect in bearer.effects)
            for word in (whole,) if tagged else self.conditions:
                name, found = find_held(fight, bearer, word)
                found = [effect for effect in found if source in (None, effect.source)]
                if name in bearer.conditions and (found or source is None):
                    _remove(fight, bearer, name, source)
                elif not found:
                    fight.note(message("not-held", bearer, condition=name, source=source))
                for tag in found:
                    if name not in tag.conditions:
                        effects.end(fight, bearer, tag, REMOVED)


def _remove(fight: AnyFight, bearer: Creature, name: str, source: str | None = None) -> None:
    """End a condition at the table's word, unless something keeps it in force."""
    refusal = message("cannot.remove", bearer, condition=name)
    bans = [ban for ban in fight.rules(Forbid, bearer, "remove") if ban.condition == name]
    if bans:
        fight.refuse(because(refusal, bans))
    if source is None and (keeper := supplier(fight, bearer, name)):
        fight.refuse(because(refusal, [keeper]))
        bearer.waived += (name,)
    for effect in effects.having(bearer, name):
        if source in (None, effect.source):
            effects.end(fight, bearer, effect, REMOVED, only=name)
    refresh(fight, bearer)


class Edit(Command, frozen=True, kw_only=True):
    """Correct an effect's source or duration, without undoing what came after."""

    args = ("condition", "who")
    condition: Held
    who: Who
    source: Source = field(default=None, name="from")
    until: Durations = ()
    of: Annotated[str | None, about("whose copy; else the latest", names="creature")] = None
    hidden: Annotated[bool | None, about("whether it is kept from the players")] = None
    amount: Annotated[Count | None, about("its level, or its strength")] = None

    def run(self, fight: AnyFight) -> None:
        bearer = fight.find(self.who)
        name, found = find_held(fight, bearer, self.condition)
        if self.of:
            found = [effect for effect in found if effect.source == fight.find_source(self.of)]
        if not found:
            raise InvalidCommand(f"{bearer.name} has no such {name} effect to edit.")
        if self.source is None and not self.until and self.hidden is None and self.amount is None:
            raise InvalidCommand(
                "Say what to change, with from=, until=, amount= or hidden.",
                plain="Nothing was changed.",
            )
        old = new = found[-1]
        if any(fight.book.conditions[each].role for each in old.conditions):
            raise InvalidCommand(f"Edit this on {old.source}, at the other end of the link.")
        source = source_for(fight, self.source, bearer) if self.source else old.source
        if self.hidden is not None:
            new = replace(new, hidden=self.hidden)
        if self.until:
            ends = durations.schedule(fight, self.until, bearer, source, old.conditions)
            new = replace(new, until=ends)
        bearer.store(old, new)
        if source != old.source:
            new = _change_source(fight, bearer, new, source)
        if new != old or self.amount is None:
            fight.tell(Corrected(bearer.name, name, refer_to(fight, bearer, new)))
        if self.amount is not None:
            if new.amount is None and not any(
                reads_detail(fight.book.conditions[it], "amount") for it in new.conditions
            ):
                self.reject("amount", because=f"{name} has none")
            effects.set_level(fight, bearer, new, self.amount)


def _change_source(fight: AnyFight, bearer: Creature, old: Effect, source: str | None) -> Effect:
    """Give an effect another source, moving the other end of its link there too."""
    roles = links.roles_of(fight, old.conditions)
    new = replace(old, source=source, linked=False)
    bearer.store(old, new)
    if old.linked and (twin := triggers.effect_of(fight.creatures[old.source or ""], old.id)):
        roles = twin.conditions
    links.unlink(fight, old)
    return links.link(fight, bearer, new, roles) if roles else new


class Save(Command, frozen=True, kw_only=True):
    """Make the saves that were left waiting, or else one granted save, now."""

    args = ("who", "condition")
    about_held = True
    for_players = ForPlayers("condition", obstacle=unless_granted)
    who: Whom
    condition: Annotated[str | None, about("what to save against", names="condition")] = None

    def run(self, fight: AnyFight) -> None:
        for bearer in fight.find_all(self.who):
            save_now(fight, bearer, self.condition)


def save_now(fight: AnyFight, bearer: Creature, condition: str | None) -> None:
    """Settle the saves that are waiting; with none waiting, make one granted save."""
    open_to = saving_throws.save_ends(bearer)
    name = None
    if condition:
        name, found = find_held(fight, bearer, condition)
        open_to = [effect for effect in open_to if effect in found]
    ids = [effect.id for effect in open_to]
    waiting = [badge for badge in bearer.pending if badge.rule.do == "save" and badge.effect in ids]
    named = [
        badge for badge in bearer.pending if name in (None, badge.condition, badge.rule.condition)
    ]
    others = [badge for badge in named if not badge.rule.logged]
    if waiting or (others and not open_to):
        saving_throws.settle(fight, bearer, waiting or others)
        return
    if not open_to:
        raise Refused(message("nothing-to-save", bearer, condition=name))
    effect = saving_throws.choose_effect(
        fight, bearer, open_to, "save", message("ask.which-save", bearer)
    )
    try:
        saving_throws.save(fight, bearer, effect)
    except Deferred:
        saving_throws.leave_save(fight, bearer, effect)


def _has_feature(fight: AnyFight, creature: Creature, word: str) -> bool:
    """Whether a word is the name of one of its traits or abilities, and of no condition."""
    traits = (it.name for it in fight.readings.printed_traits(creature))
    names = map(fold, (*traits, *sheets.abilities(fight, creature)))
    return fold(word) in names and as_key(word) not in fight.book.conditions


def _drops_a_duty(command: "Resolve", _: AnyFight, hero: Creature) -> Message | None:
    duties = [it for it in command.badges_of(hero) if not triggers.waits_for_the_table(it.rule)]
    return message("seat.not-optional") if command.skip and duties else None


def _drop(fight: AnyFight, bearer: Creature, badges: list[PendingReaction]) -> None:
    """Take badges away. What was for one occasion has then had it."""
    bearer.pending = [badge for badge in bearer.pending if badge not in badges]
    for badge in badges:
        rule = triggers.reason_for(bearer, badge)
        effect = triggers.waiting(fight, bearer, rule).effect
        fight.note(message("badge-dropped", bearer, rule=None if effect else rule, effect=effect))
        if badge.rule.uses_up and rule.effect:
            effects.end(fight, bearer, rule.effect, effects.USED_UP)


def _needs_a_payer(badge: PendingReaction) -> bool:
    """Whether it is an offer whose price is the action, or the life, of whoever is named."""
    prices = (it for it in chain(badge.rule) if it.do in ("act", "die") and it.to == "named")
    return badge.rule.optional and any(prices)


def _check_room(
    fight: AnyFight, bearer: Creature, badges: list[PendingReaction], count: int
) -> None:
    """Refuse more names than a badge's rule allows."""
    for badge in badges:
        if (most := triggers.room_in(badge)) and count > most:
            said = message("too-many-named", bearer, most=most, count=count)
            fight.refuse(because(said, [triggers.reason_for(bearer, badge)]))


class Resolve(Command, frozen=True, kw_only=True):
    """Carry out what a creature's badges are waiting for, or drop them. It may be dead."""

    args = ("who", "condition")
    for_players = ForPlayers("on", "badge", "skip", obstacle=_drops_a_duty)
    who: Whom
    condition: Annotated[str | None, about("only this condition's or trait's", names="badge")] = (
        None
    )
    on: Annotated[tuple[str, ...], about("whom it reaches", names="creature")] = ()
    badge: Annotated[Positive | None, about("only this badge, counting from 1")] = None
    skip: Annotated[bool, about("drop them instead")] = False

    def run(self, fight: AnyFight) -> None:
        for bearer in self._bearers(fight):
            badges = self.badges_of(bearer)
            features = tuple(dict.fromkeys(filter(None, (it.feature for it in badges))))
            if self.condition and matches(self.condition, features):
                name = pick("trait", self.condition, features)
                badges = [badge for badge in badges if badge.feature == name]
            elif self.condition and _has_feature(fight, bearer, self.condition):
                badges = []
            elif self.condition:
                name, found = find_held(fight, bearer, self.condition)
                ids = [effect.id for effect in found]
                badges = [
                    badge
                    for badge in badges
                    if name in (badge.condition, badge.rule.condition) or badge.effect in ids
                ]
            if not badges:
                fight.note(message("nothing-waiting", bearer))
            elif self.skip:
                _drop(fight, bearer, badges)
            else:
                named = self._named(fight, bearer, badges)
                _check_room(fight, bearer, badges, len(named))
                fight.now.named = tuple(it.name for it in named)
                told = len(fight.events)
                _drop(fight, bearer, [it for it in badges if not named and _needs_a_payer(it)])
                saving_throws.settle(fight, bearer, badges, named)
                if len(fight.events) == told:
                    fight.note(message("badge-came-to-nothing", bearer))

    def badges_of(self, bearer: Creature) -> list[PendingReaction]:
        """The one badge that it names by place, or else all of a creature's."""
        return bearer.pending[self.badge - 1 : self.badge] if self.badge else [*bearer.pending]

    def _bearers(self, fight: AnyFight) -> list[Creature]:
        """Of a group, those who have badges, living or dead."""
        every = {it.name: it for word in self.who for it in fight.find_group(word, dead_too=True)}
        return [it for it in every.values() if it.pending] or fight.find_all(self.who)

    def _named(
        self, fight: AnyFight, bearer: Creature, badges: list[PendingReaction]
    ) -> list[Creature]:
        """Whom the badges reach, if any waits for the table to say."""
        reaching = [it for it in badges if any(rule.to == "named" for rule in chain(it.rule))]
        if not reaching:
            self.reject("on", because="nothing here waits for names")
            return []
        if len(names := dict.fromkeys(it.feature or it.condition for it in reaching)) > 1:
            raise InvalidCommand(f"Say which to settle: {listed(names, 'or')}.")
        if self.on:
            return living(fight, self.on)
        reason = triggers.reason_for(bearer, reaching[0])
        question = Question(
            bearer.name,
            "on",
            message("ask.reach", bearer, rule=reason),
            default=effects.NOBODY,
            names_creature=True,
            among=triggers.within_reach(fight, reason),
            several=True,
        )
        if (answer := fight.table.choose(fight, question, needed=True)) is None:
            raise InvalidCommand(
                "Say whom it reaches, with on=A,B, or with skip that it reaches nobody."
            )
        typed = tuple(filter(None, map(str.strip, answer.split(","))))
        if typed == (effects.NOBODY,):
            fight.note(message("reaches-nobody", bearer, rule=reason))
            return []
        return living(fight, typed)
