"""A creature's card: its effects, and what they mean for it right now."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from saveends.engine.commands.abilities import attack_from
from saveends.engine.dry_runs import STAND_IN, DryRuns
from saveends.engine.play import actions, effects, sheets, triggers
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.matching import is_suspended, passes
from saveends.engine.state.events import Waiting
from saveends.engine.state.messages import AppliedRule, EffectRef, Message, message
from saveends.engine.state.records import SAVE, Creature, Trait
from saveends.engine.state.situation import PLAIN, Situation
from saveends.rules.facts import read_fact
from saveends.rules.language import (
    EVERYONE,
    Forbid,
    Limit,
    Modify,
    Note,
    React,
    Rule,
    Situational,
    ends_itself,
)
from saveends.views.audience import Screen
from saveends.views.display import display_of
from saveends.views.facts import Fact, facts_of, other_traits
from saveends.views.narration import badge_text
from saveends.views.sentences import action_name
from saveends.views.wording import ending, label, says, sentence


class Chip(Struct, frozen=True):
    """An effect, or a condition that a stat or another condition supplies."""

    conditions: tuple[str, ...]
    label: str
    ending: str = ""
    source: str | None = None
    hidden: bool = False
    save: bool = False
    derived: bool = False
    names_source: bool = False
    """Whether its label or its ending already says who its source is."""

    def __str__(self) -> str:
        return f"{self.label} ({self.ending})" if self.ending else self.label


class Badge(Struct, frozen=True):
    """A save or a reaction that waits for the table. `reaction` is the `do` of its rule."""

    text: str
    reaction: str
    condition: str | None
    """What `resolve` takes to settle just this one: a condition, or a tag's text."""

    def __str__(self) -> str:
        return self.text


class CardLine(Struct, frozen=True):
    """One thing that is true of a creature, and the condition and rule that make it so."""

    text: str
    condition: str | None = None
    rule: str | None = None
    source: str | None = None
    feature: str | None = None
    """The trait, ability or area that it comes from, if that is no condition."""

    @property
    def cause(self) -> str:
        """What makes it so, in a word or two."""
        return self.feature or (self.condition or "").replace("-", " ")

    def __str__(self) -> str:
        return f"{self.text} ({self.cause})" if self.cause else self.text


class CardAbility(Struct, frozen=True):
    """A stored or imported ability: its cost and its roll, then what it does."""

    terms: tuple[str, ...]
    results: tuple[str, ...]
    refusal: str | None = None
    """Why its bearer cannot use it now, if it cannot."""
    understood: str = ""
    """How its prose was read, in plain words."""
    muted: bool = False
    """Whether the table has switched that reading off."""

    def __str__(self) -> str:
        return "\n".join(filter(None, [", ".join(self.terms), *self.results]))


class CardTrait(Struct, frozen=True):
    """A trait as printed, how it was read, and as much of it as is left to the table."""

    name: str
    text: str
    understood: str = ""
    shown: str = ""
    muted: bool = False


class Card(Struct, frozen=True):
    """What a creature can and cannot do, and what will happen to it."""

    can: list[str] = []
    """The kinds of action open to it now."""
    cannot: list[CardLine] = []
    rolls: list[CardLine] = []
    """What is changed about its rolls and stats, and about rolls against it."""
    coming: list[CardLine] = []
    """What will hit it, the saves that it will make, and the badges that wait."""
    ends: list[CardLine] = []
    """What else would end its conditions."""
    offers: list[str] = []
    """The verbs of the commands that its conditions bring."""
    abilities: dict[str, CardAbility] = {}
    traits: tuple[CardTrait, ...] = ()
    facts: list[Fact] = []
    """The head of its stat block, but for its health."""
    barred: dict[str, str] = {}
    """Why it cannot now use a verb of `offers`, or one that its game puts on every card."""


def chips_of(screen: Screen, creature: Creature) -> list[Chip]:
    """A creature's effects, with their sources and endings, then its derived conditions."""
    refs = (screen.effect(refer_to(screen.fight, creature, it)) for it in creature.effects)
    chips = [_chip_of(ref) for ref in refs if ref]
    shown = {name for chip in chips for name in chip.conditions}
    derived = (name for name in creature.conditions if name not in shown)
    return chips + [Chip((it,), it, derived=True) for it in derived if screen.shows_condition(it)]


def _chip_of(ref: EffectRef) -> Chip:
    it = ref.effect
    named = any("{source}" in text for text in ref.labels) or any(
        end.who == it.source for end in it.until
    )
    return Chip(
        it.conditions,
        label(ref),
        ending(ref),
        it.source,
        it.hidden,
        SAVE in it.until,
        names_source=named,
    )


def badges_of(screen: Screen, creature: Creature) -> list[Badge]:
    """The saves and reactions that wait for the table."""
    badges = []
    for pending in creature.pending:
        applied = triggers.reason_for(creature, pending)
        effect = triggers.waiting(screen.fight, creature, applied).effect
        rule, ref = screen.rule(applied), effect and screen.effect(effect)
        if rule and (ref or not effect):
            held = ref and next(iter(ref.effect.conditions), ref.effect.text)
            name = held or (None if pending.condition == EVERYONE else pending.condition)
            badges.append(Badge(badge_text(Waiting(rule.bearer, rule, ref)), pending.rule.do, name))
    return badges


def card_of(screen: Screen, creature: Creature) -> Card:
    """Everything that the table needs to run a creature's turn."""
    fight, game = screen.fight, screen.fight.game
    saves = [chip for chip in chips_of(screen, creature) if chip.save]
    known = screen.shows_abilities(creature)
    printed = fight.readings.printed_traits(creature) if known else ()
    traits = tuple(it for it in printed if screen.text(f"{it.name}. {it.text}"))
    offers = list(dict.fromkeys(game.sheets.offers(fight, creature)))
    dry_runs = _dry_runs(screen, creature)
    verbs = (*offers, *display_of(game).actions) if screen.shows_numbers(creature) else ()
    abilities = _abilities(screen, creature, dry_runs) if known else {}
    return Card(
        can=[
            action_name(kind)
            for kind in game.budget.kinds_of(fight, creature)
            if not actions.obstacle(fight, creature, kind, Situation(frozenset({kind})))
        ],
        cannot=_lines(screen, creature, Forbid, Limit),
        rolls=_lines(screen, creature, Modify, Note),
        coming=[
            *_lines(screen, creature, React),
            *(CardLine(f"A save against {chip.label} as its turn ends.") for chip in saves),
            *(CardLine(f"Waiting: {badge}") for badge in badges_of(screen, creature)),
        ],
        ends=[*_ways_out(screen, dry_runs), *_lines(screen, creature, React, endings=True)],
        offers=offers,
        abilities=abilities,
        traits=tuple(
            _trait(fight, creature, it)
            for it in other_traits(screen, traits)
            if not _repeats(it, abilities)
        ),
        facts=facts_of(screen, creature, traits),
        barred={
            it: _why_not(screen, creature, why) for it in verbs if (why := dry_runs.of_verb(it))
        },
    )


def _dry_runs(screen: Screen, creature: Creature) -> DryRuns:
    """On a copy where no effect that is kept from the audience has an end, such as by a save."""
    fight, dry_runs = screen.fight, DryRuns(screen.fight, creature.name)
    held = () if screen.is_open else creature.effects
    if secret := {it.id for it in held if not screen.effect(refer_to(fight, creature, it))}:
        tried = dry_runs.copy.creatures[creature.name]
        tried.effects = [replace(it, until=()) if it.id in secret else it for it in held]
        tried.pending = [it for it in tried.pending if it.effect not in secret]
        dry_runs.copy.commit()
    return dry_runs


def _abilities(screen: Screen, creature: Creature, dry_runs: DryRuns) -> dict[str, CardAbility]:
    fight, found = screen.fight, {}
    for name, options in sheets.abilities(fight, creature).items():
        named = {"name": name} | options
        attack = attack_from(fight, named, who=creature.name, targets=(STAND_IN,))
        terms, results = attack.outline(creature)
        why = dry_runs.of_command(attack)
        found[name] = CardAbility(
            tuple(map(str, terms)),
            tuple(map(str, results)),
            _why_not(screen, creature, why) if why else None,
            attack.understood(fight, creature),
            name in creature.muted,
        )
    return found


def _trait(fight: AnyFight, creature: Creature, trait: Trait) -> CardTrait:
    reading = fight.readings.of_trait(creature, trait)
    muted = trait.name in creature.muted
    return CardTrait(trait.name, trait.text, reading.understood, reading.shown, muted)


def _repeats(trait: Trait, abilities: dict[str, CardAbility]) -> bool:
    """Whether a trait is only the reminder of an ability, such as of its trigger."""
    last_sentence = trait.text.rpartition(". ")[2]
    return trait.name in abilities and last_sentence in str(abilities[trait.name])


def _why_not(screen: Screen, creature: Creature, refusal: Message) -> str:
    """A refusal in words. For players, one that says too much says only that it cannot."""
    if screen.is_open:
        return sentence(refusal, tips=False)
    seen = screen.message(refusal) or message("cannot.act", screen.name(creature.name))
    own = (it for it in refusal.why if isinstance(it, AppliedRule) and it.bearer == creature.name)
    why = tuple(filter(None, (screen.rule(rule) for rule in own)))
    return sentence(replace(seen, why=why), tips=False)


def _ways_out(screen: Screen, dry_runs: DryRuns) -> list[CardLine]:
    fight = dry_runs.copy
    creature = fight.creatures[dry_runs.who]
    return [
        CardLine(str(how), condition, source=seen.effect.source)
        for effect, condition, how in fight.game.sheets.ways_out(fight, creature)
        if screen.shows_numbers(creature)
        and (seen := screen.effect(refer_to(fight, creature, effect)))
    ]


def _lines(
    screen: Screen, creature: Creature, *kinds: type[Rule], endings: bool = False
) -> list[CardLine]:
    """What the rules of these kinds say, but for those that cannot bear on this creature."""
    fight, lines = screen.fight, {}
    for name in creature.conditions:
        for rule in fight.book.conditions[name].rules:
            if not isinstance(rule, kinds) or ends_itself(name, rule) != endings:
                continue
            for effect in (*effects.having(creature, name),) or (None,):
                applied = AppliedRule(rule, name, creature.name, effect)
                if _could_bear(fight, creature, applied) and (seen := screen.rule(applied)):
                    lines[says(seen), name] = CardLine(
                        says(seen), name, rule.id or None, seen.source
                    )
    if endings:
        return list(lines.values())
    for effect in creature.effects:
        for rule in (it for it in effect.rules if isinstance(it, kinds)):
            applied = AppliedRule(rule, EVERYONE, creature.name, effect, effect.origin or "")
            if (seen := screen.rule(applied)) and seen.effect:
                lines[says(seen), EVERYONE] = CardLine(
                    says(seen), source=seen.source, feature=seen.feature or None
                )
    return list(lines.values())


def _could_bear(fight: AnyFight, creature: Creature, applied: AppliedRule[Any]) -> bool:
    """False if a rule is suspended, or a standing fact such as `pc` rules it out."""
    rule, vocabulary = applied.rule, fight.book.vocabulary
    if not isinstance(rule, Situational):
        return True
    if is_suspended(fight, creature, applied):
        return False
    if isinstance(rule, React) and set(rule.subjects) <= {"gained", "changed"}:
        return False
    return all(
        passes(fight, ((read_fact(fact),),), applied, creature, PLAIN) is wanted
        for facts, wanted in ((rule.when, True), (rule.unless, False))
        for fact in facts
        if fact in vocabulary.standing
    )
