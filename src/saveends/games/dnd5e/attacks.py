"""Attack rolls and forced saves, and the abilities that are made of several."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, Positive, about
from saveends.basics.names import pick
from saveends.engine import commands
from saveends.engine.commands.abilities import Outline, Passage, attack_from
from saveends.engine.commands.players import ForPlayers
from saveends.engine.grammar import read_result
from saveends.engine.play import actions, forced_saves, results, sheets
from saveends.engine.play.results import Blow, Damage, Impose, Manual, Parts
from saveends.engine.play.turns import KEPT
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import AppliedRule, Message, because, message
from saveends.engine.state.situation import Situation, counted, modified
from saveends.games.common.halves import HalfDamage
from saveends.games.common.recharge import Face, require_face
from saveends.games.dnd5e import concentration, d20, hit_points, routines
from saveends.games.dnd5e.outcomes import parts_of, reaches
from saveends.games.dnd5e.sheet import Ability, Creature, Fight
from saveends.games.dnd5e.tables import Spell
from saveends.games.dnd5e.turns import RECHARGE, USING
from saveends.rules.index import gaining
from saveends.rules.language import EVERYONE, Forbid, Modify
from saveends.rules.prose.readings import Speaker

Cost = Annotated[
    Literal["action", "bonus", "reaction", "legendary", "free"], about("the action that it takes")
]
_OF_A_ROLL = ("bonus", "hit", "miss", "crit", "opportunity", "long-range")
_NO_SPELL = Spell(concentration=False, magic=False)
_RESULTS = ("hit", "miss", "fail", "success")
_TEXTS = ("trigger", *_RESULTS, "effect", "notes")
_USES = f"{KEPT}uses/"
"""Before an ability's name, the mark of how often it has been used since a long rest."""
_THIS_ROUND = "used/"
"""Before an ability's name, what is spent by one that has a single use in a round."""


class Attack(commands.AttackCommand, frozen=True, kw_only=True):
    """Make an attack roll, by default in melee, or else make its targets save."""

    for_players = ForPlayers(
        *("targets", "crit", "opportunity", "advantage", "disadvantage", "adjacent", "long-range"),
        *("cover", "source-seen", "sees", "reach"),
        unless_stored=("bonus",),
    )
    reach: Annotated[Literal["melee", "ranged"], about("its type", bare=True)] = "melee"
    bonus: Annotated[Number | None, about("added to the attack roll")] = None
    hit: Annotated[str, about('such as "1d8+3 slashing damage; prone"')] = ""
    miss: Annotated[str, about("what a miss does")] = ""
    crit: Annotated[bool, about("the announced total was a natural 20")] = False
    save: Annotated[tuple[Ability, ...], about("what its targets save with; of two, the best")] = ()
    dc: Annotated[Number | None, about("the DC of that save, or to escape its grapple")] = None
    fail: Annotated[str, about('what a failed save does, such as "8d6 fire damage"')] = ""
    success: Annotated[str, about('what a successful one does, such as "half damage"')] = ""
    effect: Annotated[str, about("what happens, whatever is rolled")] = ""
    action: Cost = "action"
    opportunity: Annotated[bool, about("it is an opportunity attack, so a reaction")] = False
    magical: d20.Magical = False
    concentration: Annotated[bool, about("what it imposes needs concentration")] = False
    average: Annotated[bool, about("its damage is the average, unrolled")] = False
    advantage: d20.Advantage = False
    disadvantage: d20.Disadvantage = False
    adjacent: d20.Adjacent = None
    long_range: d20.LongRange = False
    cover: d20.Cover = "no"
    source_seen: d20.SourceSeen = None
    sees: d20.Sees = False
    sight: Annotated[bool, about("it must see its target")] = False
    affects: Annotated[str, about('whom it can affect, such as "a prone creature"')] = ""
    usage: Annotated[
        Literal["at-will", "round", "rest", "recharge"], about("what readies it, once it is used")
    ] = "at-will"
    recharge: Face = None
    daily: Annotated[Positive | None, about("how often it can be used in a day")] = None
    trigger: Annotated[str | None, about("when it may answer, as a reaction")] = None
    makes: Annotated[str, about('the abilities that it uses, such as "Claw,Claw,Bite|Tail"')] = ""
    spell: Annotated[str | None, about("the ready-made effect that it puts on")] = None
    amount: Annotated[Positive | None, about("that effect's strength")] = None
    ability: Annotated[Ability | None, about("the ability that it hinders")] = None
    details: Annotated[str, about("its range or its printed words, for the card")] = ""
    notes: Annotated[str, about("text for the table, shown when it is used")] = ""

    def check(self, fight: Fight) -> None:
        routines.ways(self.makes)
        saves = self.save or self.casting(fight).save
        if saves:
            concentration.require_dc(self.dc)
        else:
            keys = ("fail", "success", *["dc"] * ("grappled" not in self.hit.lower()))
            self.reject(*keys, because="nobody makes a save")
        if not (self.rolls or self.makes):
            self.reject(*_OF_A_ROLL, because="there is no attack roll")
        require_face(self.usage, self.recharge)
        if not self.spell:
            self.reject("amount", "ability", because="it puts on no ready-made effect")

    def casting(self, fight: Fight) -> Spell:
        """How its ready-made effect is cast, if it has one."""
        return concentration.spell_named(fight, self.spell)[1] if self.spell else _NO_SPELL

    @property
    def rolls(self) -> bool:
        """Whether it makes an attack roll."""
        if self.save or self.spell or self.makes:
            return False
        return bool(self.hit or self.bonus is not None or not (self.effect or self.notes))

    @property
    def cost(self) -> str:
        """The kind of action that it takes, or "" for none."""
        return "reaction" if self.opportunity else self.action.removeprefix("free")

    @property
    def _steps_pay(self) -> bool:
        """Whether it is no more than its steps, which then share the action as Multiattack's do."""
        return self.cost == "action" and not (
            self.effect or self.notes or self.recharge or self.daily
        )

    @property
    def is_reaction(self) -> bool:
        return self.action == "reaction"

    @property
    def printed_trigger(self) -> str | None:
        return self.trigger

    @property
    def aims_at_triggerer(self) -> bool:
        return self.rolls or bool(self.save or self.makes)

    def passages(self) -> list[Passage]:
        return [it for it in (Passage("", self.notes, False), Passage("", self.effect)) if it.text]

    def _prose(self, fight: Fight) -> list[str]:
        """As much of its results as is for the grammar of prose."""
        parts = (it for key in _RESULTS for it in read_result(fight, getattr(self, key)))
        texts = (it.text for it in parts if isinstance(it, Manual) and type(it) is not HalfDamage)
        return [*dict.fromkeys(texts)]

    def understood(self, fight: Fight, user: Any) -> str:
        name = self.name or ""
        read = (fight.readings.of_passage(user, name, it, "result") for it in self._prose(fight))
        return " ".join((*(it.understood for it in read), super().understood(fight, user))).strip()

    def runs_whole(self, fight: Fight, owner: str) -> bool:
        """Whether it leaves the table only the map and the story, for a creature of this name."""
        prose, speaker = fight.readings.prose, Speaker(owner)
        read = [prose.read(it, "result", speaker) for it in self._prose(fight)]
        read.append(prose.read(self.effect, "answer" if self.is_reaction else "rider", speaker))
        left = [it for each in read for it in each.sentences if it.shown]
        acts = self.rolls or self.save or self.makes or any(it.understood for it in read)
        return not (self.notes or (left and not (acts and all(it.only_scenery for it in left))))

    def outline(self, user: Creature) -> Outline:
        limit = {"recharge": self.recharge, "daily": self.daily, "period": self.usage}
        terms = [message("ability.action", action=self.action)]
        terms += [message("dnd5e.to-hit", reach=self.reach, bonus=self.bonus or 0)] * self.rolls
        terms += [message("dnd5e.to-save", dc=self.dc, save=self.save)] * bool(self.save)
        terms += [
            message(f"dnd5e.limit-{key}", value=it)
            for key, it in limit.items()
            if it not in (None, "at-will", "recharge")
        ]
        terms += [message("text", text=it) for it in (self.details, self.affects) if it]
        texts = {key.capitalize(): getattr(self, key) for key in (*_TEXTS, "spell")}
        lines = [message("ability.result", result=k, text=it) for k, it in texts.items() if it]
        return Outline(terms, lines)

    def facts(self, fight: Fight) -> frozenset[str]:
        """What the rules should know about it."""
        spell, facts = self.casting(fight), {USING + self.name} if self.name else set()
        facts |= {"attack", "one-attack", self.reach} if self.rolls else set()
        facts |= {"forced-save"} if self.save or spell.save else set()
        facts |= {"spell", "magical"} if spell.magic else {self.spell} if self.spell else set()
        return d20.stated(self) | facts

    def run(self, fight: Fight) -> None:
        self.check(fight)
        user, targets = fight.find(self.who), commands.creatures.living(fight, self.targets)
        spell = self.casting(fight)
        if self.spell and (spell.personal or not (targets or spell.save)):
            if any(it is not user for it in targets):
                self.reject("targets", because="it is only for its user")
            targets = [user]
        if not targets and (self.rolls or self.save or self.makes or spell.save):
            raise InvalidCommand(f"{self.name or 'An attack'} needs targets.")
        if not (self.makes and self._steps_pay):
            self._resolve(fight, user, targets, spell)
        elif why := actions.obstacle(fight, user, "action", Situation(frozenset({"action"}))):
            fight.refuse(why)
        if self.makes:
            self._make_each(fight, user, targets)

    def _resolve(
        self, fight: Fight, user: Creature, targets: Sequence[Creature], spell: Spell
    ) -> None:
        names, facts = tuple([it.name for it in targets]), self.facts(fight)
        aimed = () if spell.personal else names
        with actions.take(
            fight, user, self.cost, self.as_action(), facts, targets=aimed, by=self.by
        ):
            for why in self._hindrances(fight, user, targets):
                fight.refuse(why)
            self._use_up(fight, user)
            kept = None
            if self.concentration or spell.concentration:
                label = (self.spell or "").replace("-", " ") or self.name
                kept = concentration.begin(fight, user, label, lingers=spell.lingers)
            with self.resolving(fight, [user], names, facts):
                imposed, fight.now.saves = fight.now.imposed, {}
                arrivals = []
                for place, target in enumerate(targets):
                    own = self.for_target(place, len(targets))
                    known = own.facts(fight) | hit_points.facts_of(target)
                    at = Situation(known, user.name, target.name, names)
                    blow = Blow(fight, user, target, at, average=self.average)
                    arrivals.append((blow, own._strike(blow) if self.rolls else own._force(blow)))
                if any(isinstance(it, Damage) for it in read_result(fight, self.success)):
                    # A failure's damage is printed first, and so is rolled first.
                    arrivals.sort(key=lambda it: "success" in it[0].at.facts)
                results.deliver(arrivals)
            save = (*self.save, *filter(None, [spell.save]), *facts & {"magical"})
            concentration.complete(fight, user.name, imposed, save, self.dc, kept)

    def _hindrances(
        self, fight: Fight, user: Creature, targets: Sequence[Creature]
    ) -> Iterator[Message]:
        """Each reason why it cannot be used on these targets, but for the action that it takes."""
        name, spell = self.name or "", self.casting(fight)
        if self.is_spent(user):
            period = "day" if self.daily else "recharge" if self.recharge else self.usage
            yield message(f"dnd5e.spent-{period}", user, name=name)
        if targets[1:] and re.match("one (?!or )", self.affects) and name not in user.muted:
            yield message("dnd5e.one-target", name=name, affects=self.affects)
        for place, target in enumerate(targets):
            own = self.for_target(place, len(targets))
            at = Situation(own.facts(fight), user.name, target.name)
            refusal = message("dnd5e.no-target", target)
            bans = fight.rules(Forbid, target, "be-targeted", at)
            must_see = (self.sight or self.opportunity or spell.sight) and target is not user
            if must_see and (blind := sight_bans(fight, user, target, at)[:1]):
                unseen = blind[0].bearer == user.name
                yield because(message("dnd5e.sees-none", user) if unseen else refusal, blind)
            if bans:
                yield because(refusal, bans)
            if spell.type not in (None, target.type) or not self._affects(fight, user, target, at):
                yield message("dnd5e.unfit", target, affects=self.affects or f"a {spell.type}")

    def _affects(self, fight: Fight, user: Creature, target: Creature, at: Situation) -> bool:
        if not self.affects or self.name in user.muted:
            return True
        prose: Any = fight.readings.prose
        rule = prose.aim(self.affects, fight.readings.speaker(user))
        applied = AppliedRule(rule, EVERYONE, user.name, None, self.name or "")
        return reaches(fight, applied, target, at)

    def is_spent(self, user: Creature) -> bool:
        """Whether it waits for a recharge, its user's next turn or a rest."""
        name = self.name or ""
        used_up = self.daily is not None and user.marks.get(_USES + name, 0) >= self.daily
        return used_up or RECHARGE.is_spent(user, name) or _THIS_ROUND + name in user.spent

    def _use_up(self, fight: Fight, user: Creature) -> None:
        if not (name := self.name):
            return
        if self.daily:
            user.marks[_USES + name] = user.marks.get(_USES + name, 0) + 1
        if self.recharge or self.usage == "rest":
            RECHARGE.spend(user, name, self.recharge)
        if self.usage == "round" and fight.scene.round:
            user.spent += (_THIS_ROUND + name,)

    def _strike(self, blow: Blow) -> Parts:
        """Roll to hit one target, and return what that does."""
        fight, user, target, at = blow.fight, blow.actor, blow.target, blow.at
        announced = fight.table.announces(d20.AttackRoll)
        if self.bonus is None and not announced:
            fight.assume(message("assumed.no-bonus", user), Flip("bonus"))
        rules, guards = (
            fight.roll_modifiers(user, target, at),
            fight.rules(Modify, target, "ac", at),
        )
        ac = int(modified(base := fight.need(target, "ac"), guards))
        test = d20.d20(d20.AttackRoll, user, message("dnd5e.attack"), self.bonus or 0, ac, rules)
        test.against, test.reasons, test.blind = target.name, [*rules, *guards], self.bonus is None
        test.critical, test.fixed = bool(counted(rules, "critical")), "crit" if self.crit else None
        fight.game.dice.prepare(fight, test)
        roll = test.read(fight.table.throw(fight, test))
        if parries := [it for it in guards if it.rule.once]:
            # What turns one blow is kept for the first blow that it would turn.
            bare = int(modified(base, [it for it in guards if it not in parries]))
            if not bare <= (roll.total or 0) < ac:
                roll = replace(roll, target=bare, why=[it for it in roll.why if it not in parries])
        fight.game.dice.report(fight, roll)
        found = {roll.result, *["had-advantage"] * (test.lean > 0)}
        blow.at, blow.doubled = replace(at, facts=at.facts | found), roll.result == "crit"
        if roll.result == "miss":
            return _or_half(blow, self.miss, self.hit)
        asked = message("ask.hit", user, target)
        return parts_of(blow, self.hit or ("" if self.effect else fight.ask_result("hit", asked)))

    def _force(self, blow: Blow) -> Parts:
        """Have one target make any save, and return what that does."""
        fight, at, spell = blow.fight, blow.at, self.casting(blow.fight)
        name = concentration.spell_named(fight, self.spell)[0] if self.spell else None
        amount = self.amount or spell.amount
        cast = (Impose((name,), amount=amount, text=self.ability),) if name else ()
        abilities = self.save or tuple(filter(None, [spell.save]))
        if not abilities or (
            name and fight.rules(Forbid, blow.target, "gain", Situation(gaining((name,))))
        ):
            return cast
        facts = (*abilities, *at.facts & d20.ON_SAVES)
        made = forced_saves.force(
            fight, blow.actor.name, self.name or "", blow.target, facts, self.dc or 0
        )
        halves = any(type(it) is HalfDamage for it in read_result(fight, self.success))
        found = {
            *abilities,
            *["halvable"] * halves,
            "failure" if made and made.short else "success",
        }
        blow.at = replace(at, facts=at.facts | found | ({"miss"} if "success" in found else set()))
        if made and made.short:
            return cast + parts_of(blow, self.fail)
        return _or_half(blow, self.success, self.fail) if made else ()

    def series(self, fight: Fight) -> Sequence["Attack"]:
        if not self.makes:
            return ()
        user, targets = fight.find(self.who), commands.creatures.living(fight, self.targets)
        steps = self._steps(fight, user, targets)
        return [it for it, aim in steps if not any(it._hindrances(fight, user, [aim]))]

    def _make_each(self, fight: Fight, user: Creature, targets: Sequence[Creature]) -> None:
        if fight.table.foresees and routines.ways(self.makes)[0][1:]:
            fight.assume(message("dnd5e.odds-apart", user))
        for place, (step, target) in enumerate(self._steps(fight, user, targets)):
            if place and (why := step._obstacle(fight, user, target)):
                fight.note(because(message("dnd5e.step-skipped", user, name=step.name), [why]))
            else:
                step.run(fight)

    def _steps(
        self, fight: Fight, user: Creature, targets: Sequence[Creature]
    ) -> Iterator[tuple["Attack", Creature]]:
        """Each ability that it makes: one for each target, and the rest for the last of them."""
        known, blank = sheets.abilities(fight, user), Attack(who="", targets=())
        picks: dict[routines.Step, str] = {}
        for place, step in enumerate(routines.ways(self.makes)[0]):
            if step[1:] and step not in picks:
                picks[step] = fight.choose("attack", message("dnd5e.ask-attack", user), step)
            name = pick(f"ability of {user.name}", picks.get(step, step[0]), known)
            aim = min(place, len(targets) - 1)
            own = self.for_target(aim, len(targets))
            fixed = {k: it for k in _HANDED_ON if (it := getattr(own, k)) != getattr(blank, k)}
            fixed |= {"who": user.name, "name": name, "targets": (targets[aim].name,)}
            fixed |= {} if self._steps_pay else {"action": "free"}
            one = attack_from(fight, known[name], None, **fixed)
            assert isinstance(one, Attack)
            if one.makes:
                raise InvalidCommand(f"{name} is made of other abilities, so it cannot be a step.")
            yield one, targets[aim]

    def _obstacle(self, fight: Fight, user: Creature, target: Creature) -> Message | None:
        at = Situation(self.facts(fight) | {self.cost}, user.name, target.name, (target.name,))
        if target.dead:
            return message("is-dead", target)
        why = actions.obstacle(fight, user, self.cost, at)
        return why or next(self._hindrances(fight, user, [target]), None)


_HANDED_ON = (
    *("average", "advantage", "disadvantage", "adjacent", "long_range", "cover", "source_seen"),
    *("sees", "half", "extra", "reach", "by", "given"),
)


def _or_half(blow: Blow, text: str, full: str) -> Parts:
    """What the lesser result does, which may be half of the full one's damage."""
    parts = parts_of(blow, text)
    if not any(type(it) is HalfDamage for it in parts):
        return parts
    blow.at = replace(blow.at, facts=blow.at.facts | {"half"})
    rest = tuple(it for it in parts if type(it) is not HalfDamage)
    if bans := blow.fight.rules(Forbid, blow.target, "half-damage", blow.at):
        blow.fight.note(because(message("no-damage", blow.target), bans))
        return rest
    return (*(it for it in parts_of(blow, full) if isinstance(it, Damage)), *rest)


def sight_bans(
    fight: Fight, viewer: Creature, other: Creature, at: Situation
) -> list[AppliedRule[Forbid]]:
    """The rules that keep one creature from seeing another, unless the table says that it does."""
    if "sees" in at.facts:
        return []
    return fight.rules(Forbid, viewer, "see") + fight.rules(Forbid, other, "be-seen")


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Make one attack of the open turn, with a result that the table worked out."""

    def facts(self) -> frozenset[str]:
        return frozenset({"attack", "one-attack"})
