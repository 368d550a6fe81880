"""Rules in plain words, by which a game master can check a reading against the printed text."""

import re
import textwrap
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from saveends.basics.limits import EFFECTS
from saveends.basics.names import plural
from saveends.rules.language import (
    ENDS_IT,
    OWNER,
    SAME_TYPE,
    AnyRule,
    Area,
    Forbid,
    Imply,
    Limit,
    Modify,
    React,
    Situational,
    as_words,
)
from saveends.rules.vocabulary import COUNTER

_LONGEST_NAME = 80
_CUT_SHORT = "..."
_IS_COMPOUND = re.compile(r"^when |^the next time |; ")
_SPELT_OUT = "do apply in brackets"
"""An effect whose rules come after its duration, which would otherwise seem to be the last's."""
_AT_A_MOMENT = re.compile(r"when it (?P<moment>(?:[^:(]|\([^)]*\))*): (?P<deed>.*)")
_GOES_WITHOUT_SAYING = re.compile(r"^it (?:becomes |gets (?:an? )?)?| (?:to|on) it\b")

WORDING = {
    # Creatures
    "bearer": "it",
    "source": "its source",
    "actor": "the attacker",
    "target": "the target",
    "targets": "each target",
    "affected": "that creature",
    "triggerer": "the triggering creature",
    "everyone": "everyone",
    "anyone": "a creature",
    "named": "whoever you name",
    "everyone ally": "each ally",
    "everyone enemy": "each enemy",
    "everyone keyword": "each {}",
    "named ally": "any ally you name",
    "named enemy": "any enemy you name",
    "named keyword": "any {} you name",
    # What a modifier or a ban is on
    "own-roll": "on its rolls",
    "incoming-roll": "on rolls against it",
    "next own-roll": "on its next roll",
    "next incoming-roll": "on the next roll against it",
    "extra-damage": "damage dealt",
    "incoming-extra": "damage from blows against it",
    "damage-taken": "damage taken",
    "save": "on saves",
    "forced-distance": "to forced movement",
    "forced-move": "be force moved",
    "rise": "stand up",
    "effects": "suffer the blow's other effects",
    "gain": "gain a condition",
    # Events
    "turn-start": "starts a turn",
    "turn-end": "ends a turn",
    "round-start": "starts a round",
    "round-end": "ends a round",
    "acted": "acts",
    "declared": "acts",
    "failed-save": "fails a save",
    "stood": "stands up",
    "teleported": "teleports",
    "targeted": "is targeted",
    "hit": "hits",
    "by it was-hit": "hits a creature",
    "rolled-against": "is rolled against",
    "damaged": "takes damage",
    "dropping": "would die",
    "died": "dies",
    "killed": "drops a creature",
    "healed": "is healed",
    "force-moved": "is force moved",
    "imposed": "gains a condition",
    "entered": "enters",
    "became": "becomes",
    "changed": "has a change of state",
    # Facts
    "dealt": "the damage dealt",
    "taken": "the triggering damage",
    "most-targets": "targets",
    "count": "the number that you give",
    "squares": "the squares that you give",
    "for each count": "for each that you count",
    "for each squares": "for each square that you count",
    "for each distance": "for each square moved",
    "times targets": "the number of targets",
    "moved": "moves",
    "distance": "the squares moved",
    "has": "{}",
    "had": "already {}",
    "fact first-area": "",
    "fact among-targets": "even as one of several targets",
    "fact !given:farther-away": "adjacent",
    "fact given:elsewhere": "if you say that it is there",
    "fact !loss": "by damage",
    "fact !teleport": "but may teleport",
    "at-least": "at {1} {0} or more",
    "fresh": "made {} by this",
    "using": "with {}",
    "held": "{} by it",
    "has-any": "under a condition",
    "self": "itself",
    "is-source": "the source",
    "ally": "an ally",
    "enemy": "an enemy",
    "source-ally": "the source's ally",
    "source-enemy": "the source's enemy",
    "spent": "at 0",
    "just-spent": "brought to 0",
    "dealt-damage": "deals damage",
    "incoming-forced": "to forced movement against it",
    "went": "past its turn this round",
    "has-mark": "{}",
    "type": "{}",
    "gaining": "{}",
    "given": "if you say: {}",
    "not given": "unless you say: {}",
    "targets-source": "aimed at the source",
    # Durations
    "until save": "(save ends)",
    "until eot": "until the end of its turn",
    "until round": "for the round",
    "until next-round": "until the next round ends",
    "until encounter": "for the fight",
    "until start:source": "until the source's next turn",
    "until end:source": "until the end of the source's next turn",
    "until start:bearer": "until its next turn",
    "until down:source": "or until the source is down",
    "until end:bearer": "until the end of its next turn",
    # Reactions
    "do damage": "{amount} {type} damage to {to}",
    "do damage unreduced": "{amount} {type} damage to {to}, never reduced",
    "do lose": "{amount} health lost by {to}",
    "do heal": "heal {to} by {amount}",
    "do temp": "{amount} temporary health to {to}",
    "do apply": "{to} gets {what}",
    "do apply a condition": "{to} becomes {what}",
    _SPELT_OUT: "{to} gets an effect",
    "do apply a ban": "{to} {what}",
    "do attach": "while {to} is {what} from this",
    "do end": "end {what} on {to}",
    "do end-effect": "{to} sheds {amount} of its save-ends effects",
    "do end-effect any": "{to} sheds {amount} of its effects",
    "do end-effect eot": "{to} sheds {amount} of its save-ends or end-of-turn effects",
    "do end-effect sooner": "{amount} of the save-ends effects on {to} will last only",
    "do end-condition": "end the conditions on {to}",
    "amount end-condition": ", but only {amount}",
    "do force": "{what} {to} {amount}",
    "do survive": "leave {to} at {amount}",
    "do die": "{to} dies",
    "do teleport": "{to} teleports, with all that this ends",
    "do counter": "add {amount} to the {what} of {to}",
    "do mark": "note {what}",
    "do unmark": "forget {what}",
    "do area": "make an area",
    "do amend": "for this action, {to} has",
    "do refuse": "refuse it for {to}",
    "do ration": "only once a {what}",
    "do keep": "{to} keeps at most {amount} {what}",
    "do choose": "a choice for {to}",
    "do nothing": "none of these",
    "do take-back": "take the new {what} back from {to}",
    "do reduce": "bring {to} down to {amount}",
    "do summon": "add {amount} {what} to the fight",
    "do use": "{to} may use {what} on {role}",
    "amount use": ", at a cost of {amount}",
    "do redirect": "turn the triggering action on {to}",
}


class Paraphraser:
    """Words rules. A word that has no wording stands for itself."""

    def __init__(self, wording: Mapping[str, str]) -> None:
        self._wording = wording

    def sentence(self, rules: Iterable[AnyRule]) -> str:
        """The rules as a sentence."""
        text = self.phrase(rules)
        return text and f"{text[0].upper()}{text[1:]}."

    def phrase(self, rules: Iterable[AnyRule]) -> str:
        """The rules as part of a sentence."""
        return " ".join("; ".join(_merged(filter(None, map(self._rule, rules)))).split())

    def name(self, rules: Iterable[AnyRule]) -> str:
        """What to call an effect that has these rules and no name of its own."""
        return textwrap.shorten(
            self.phrase(rules) or next(iter(rules)).says, _LONGEST_NAME, placeholder=_CUT_SHORT
        )

    def option(self, rule: AnyRule) -> str:
        """What to call one of the things that a creature chooses among."""
        if isinstance(rule, React) and any(it.do == "amend" for it in rule.then):
            return ", then ".join(map(self.option, (replace(rule, then=()), *rule.then)))
        if isinstance(rule, React) and rule.do == "amend":
            return self.name(rule.rules)
        return _GOES_WITHOUT_SAYING.sub("", self.name((rule,)))

    def _word(self, word: str) -> str:
        return self._wording.get(word, word.replace("-", " "))

    def _until(self, word: str) -> str:
        if word.startswith("rounds:"):
            return f"for {plural(int(word.removeprefix('rounds:')), 'round')}"
        return f"for {word}" if word[0].isdigit() else self._word(f"until {word}")

    def _measure(self, times: str) -> str:
        if times.startswith(COUNTER):
            return f"its {times.removeprefix(COUNTER)}"
        if times.startswith(OWNER):
            return f"the user's {times.removeprefix(OWNER)}"
        return self._wording.get(f"times {times}") or self._word(times)

    def _for_each(self, times: str | None) -> str | None:
        return self._wording.get(f"for each {times}")

    def _whom(self, rule: React) -> str:
        """`each enemy (prone)`: whom a reaction reaches, with a fact for its noun if one fits."""
        most = _at_most(rule.up_to)
        for fact in rule.only:
            name, _, argument = fact.partition(":")
            if noun := self._wording.get(f"{rule.to} {name}"):
                others = (self._fact(it) for it in rule.only if it != fact)
                return noun.format(argument.replace("-", " ")) + _bracketed((most, *others))
        return self._word(rule.to) + _bracketed((most, *map(self._fact, rule.only)))

    def _rule(self, rule: AnyRule) -> str:
        match rule:
            case Modify():
                return self._modifier(rule)
            case Forbid():
                return self._ban(rule)
            case Limit():
                return f"just {rule.most} of {' and '.join(map(self._word, rule.any))} in a turn"
            case React(do="refuse", to="bearer", when=(fact,)) if fact.startswith("using:"):
                name = fact.removeprefix("using:").replace("-", " ")
                return f"cannot use {name}{self._facts(replace(rule, when=rule.only))}"
            case React(do="amend", on="answer", to="everyone"):
                changes = self.phrase(rule.rules).replace(" on rolls against it", "")
                return f"{self._occasion(rule)}the triggering action has {changes}"
            case React(do="refuse", on="declared", only=(_, *_), then=()) if not self._facts(rule):
                verb = "by" if rule.to == "bearer" else "on"
                return f"cannot be used {verb} a creature{_bracketed(map(self._fact, rule.only))}"
            case React() if rule.do not in ("use-up", "remind"):
                return self._occasion(rule) + self._reaction(rule)
            case React(do="use-up") if rule.id == ENDS_IT:
                return f"{self._occasion(rule)}this ends"
            case Area():
                return f"for those inside: {self._inside(rule.rules)}"
            case Imply():
                return f"also {rule.condition}"
        return ""

    def _inside(self, rules: tuple[AnyRule, ...]) -> str:
        """The rules of an effect or an area. One that is left at once only tells of a deed."""
        text = self.phrase(rules)
        if any(isinstance(it, React) and (it.do, it.on) == ("use-up", "entered") for it in rules):
            return text.replace("when it enters", "when you put it inside to say that this happens")
        return text

    def _ban(self, rule: Forbid) -> str:
        """`cannot heal`. A game may word a ban together with its first fact: `cannot shift`."""
        if len(rule.any) == 1 or f"cannot {rule.on} {' or '.join(rule.any)}" in self._wording:
            rule = replace(rule, when=(" or ".join(rule.any), *rule.when), any=())
        if rule.when and (whole := self._wording.get(f"cannot {rule.on} {rule.when[0]}")):
            return whole + self._facts(replace(rule, when=rule.when[1:]))
        attempts = " or ".join(map(self._word, rule.subjects))
        return self._wording.get(f"cannot {rule.on}", f"cannot {attempts}") + self._facts(rule)

    def _modifier(self, rule: Modify) -> str:
        """`+2 on its next roll (melee)`. A game may word it together with a fact, or its change."""
        if rule.add and (each := self._for_each(rule.times)):
            return f"{self._modifier(replace(rule, times=None))} {each}"
        if rule.add == 1 and (quality := self._wording.get(f"quality {rule.on}")):
            return quality + self._facts(rule)
        subject = ", ".join(map(self._word, rule.subjects))
        if rule.uses_up:
            subject = self._wording.get(f"next {rule.on}", f"{subject} next time")
        lead = f"next {rule.on}" if rule.uses_up else rule.on
        if fact := next((it for it in rule.when if f"{lead} {it}" in self._wording), None):
            subject = self._wording[f"{lead} {fact}"]
            rule = replace(rule, when=tuple(it for it in rule.when if it != fact))
        elif "strike" in rule.when and "roll" in subject:
            subject = subject.replace("roll", "strike")
            rule = replace(rule, when=tuple(it for it in rule.when if it != "strike"))
        change = self._change(rule)
        if change[1:].isdecimal() and (rated := self._wording.get(f"{rule.on} {change[0]}N")):
            return rated.format(change[1:]) + self._facts(rule)
        return self._wording.get(f"{rule.on} {change}", f"{change} {subject}") + self._facts(rule)

    def _change(self, rule: Modify) -> str:
        if rule.type and not (rule.add or rule.dice):
            return rule.type
        if rule.cap is not None and rule.add == rule.cap:
            return "no" if rule.on == "immunity" and not rule.cap else f"exactly {rule.cap}"
        parts = (
            *(self._count(name, count) for name, count in rule.counts.items()),
            "+amount" if rule.add == "amount" else f"{rule.add:+}" if rule.add else "",
            f"+{rule.dice}".replace("+-", "-") if rule.dice else "",
            f"times {self._measure(rule.times)}" if rule.times else "",
            {0: "no", 1: "", 0.5: "half", 2: "double"}.get(rule.scale, f"{rule.scale} times"),
            "" if rule.cap is None else f"at most {rule.cap}",
            rule.type or "",
            rule.result or "",
        )
        return " ".join(filter(None, parts))

    def _count(self, name: str, count: int) -> str:
        if wording := self._wording.get(f"count {name} {count}"):
            return wording
        plain = f"double {name}" if count > 1 else name
        return self._wording.get(f"count {name}", plain).format(count)

    def _facts(self, rule: Situational) -> str:
        facts = [
            *map(self._fact, rule.when),
            " or ".join(map(self._fact, rule.any)),
            *(self._fact(f"!{fact}") for fact in rule.unless),
        ]
        if rule.once:
            facts.append("once an action" if rule.once == "action" else f"once a {rule.once}")
        return _bracketed(facts)

    def _fact(self, fact: str) -> str:
        if fact.startswith(("!", "given:")) and f"fact {fact}" in self._wording:
            return self._wording[f"fact {fact}"]
        role, _, probe = fact.removeprefix("!").rpartition(".")
        name, *arguments = probe.split(":")
        if not (wording := self._wording.get(f"fact {name}", self._word(name))):
            return ""
        denial = "not " if fact.startswith("!") else ""
        if denial and (denied := self._wording.get(f"not {name}")):
            wording, denial = denied, ""
        words = wording.format(*(it.replace("-", " ") for it in arguments))
        return f"{self._word(role)} is {denial}{words}" if role else denial + words

    def _occasion(self, rule: React) -> str:
        if rule.on == "declared" and rule.id != ENDS_IT:
            return f"before the roll{self._facts(rule)}: "
        if rule.on in ("used", "answer", ()):
            facts = self._facts(rule)
            return facts and f"if{facts}: ".replace("if (if ", "if (")
        when = "the next time" if rule.uses_up else "when"
        if "actor.self" in rule.when and (deed := self._wording.get(f"by it {rule.on}")):
            others = tuple(it for it in rule.when if it != "actor.self")
            return f"{when} it {deed}{self._facts(replace(rule, when=others))}: "
        return f"{when} {self._word(rule.of)} {self._word(rule.subjects[0])}{self._facts(rule)}: "

    def _key(self, rule: React) -> str:
        """An effect with no name is called by its rules, which need the verb that fits them."""
        if rule.do == "apply" and rule.rules and rule.text == self.name(rule.rules):
            if rule.text.endswith(_CUT_SHORT) or _IS_COMPOUND.search(rule.text):
                return _SPELT_OUT
            if rule.text.startswith("cannot "):
                return "do apply a ban"
        if rule.do == "apply" and rule.condition:
            return "do apply a condition"
        if rule.do == "end-effect" and rule.until:
            return "do end-effect sooner"
        aimed = f"do {rule.do} to {rule.to}"
        return aimed if aimed in self._wording else f"do {rule.do}"

    def _reaction(self, rule: React) -> str:
        named = rule.condition or rule.text or ""
        amount = "all" if rule.do == "end-effect" and rule.amount == EFFECTS else str(rule.amount)
        each = self._for_each(rule.times)
        if rule.times and not each:
            amount = f"{amount} x {self._measure(rule.times)}".removeprefix("1 x ")
        if rule.plus:
            amount += f" + {self._measure(rule.plus)}"
        key = self._key(rule)
        wording = self._wording.get(f"do {rule.do} {named}") or self._word(key)
        only = _bracketed(map(self._fact, rule.only))
        aims = None if rule.against_up_to == 1 else rule.against_up_to  # That goes without saying.
        text = (wording if "{to}" in wording else wording + only).format(
            amount=amount if rule.scale == 1 else f"half {amount}",
            type="as" if rule.type == SAME_TYPE else rule.type or "",
            to=self._whom(rule),
            what=named.replace(",", " or ") if rule.do == "test" else named,
            save=" ".join(as_words(rule.save)),
            role=self._word(rule.against or "named") + _bracketed([_at_most(aims)]),
        )
        lasts = (self._until(it) for it in as_words(rule.until) if it != "removed")
        text = " ".join(filter(None, (text, each, *lasts)))
        if rule.dc is not None:
            text += f" (DC {rule.dc})"
        if rule.amount is not None and (more := self._wording.get(f"amount {rule.do}")):
            text += more.format(amount=amount)
        if rule.do == "amend":
            change = self.phrase(rule.rules)
            change = change if rule.amount is None else change.replace("+amount", f"+{amount}")
            text += f" [{change}]" if rule.rules[1:] or rule.then else f" {change}"
        elif rule.do == "choose":
            text += f" [{' / '.join(map(self.option, rule.rules))}]"
        elif (inner := self._inside(rule.rules)) and (inner != named or key == _SPELT_OUT):
            text += f" [{inner}]"
        if rule.optional:
            text = f"offer: {text}"
        return ", then ".join((text, *map(self._reaction, rule.then)))


def _merged(phrases: Iterable[str]) -> list[str]:
    """`when it enters or starts a turn: ...`, for neighbours that do the same at two moments."""
    merged: list[str] = []
    for phrase in phrases:
        old, new = _AT_A_MOMENT.fullmatch("".join(merged[-1:])), _AT_A_MOMENT.fullmatch(phrase)
        if old and new and old["deed"] == new["deed"]:
            merged[-1] = f"when it {old['moment']} or {new['moment']}: {new['deed']}"
        else:
            merged.append(phrase)
    return merged


def _at_most(count: int | None) -> str:
    return {None: "", 1: "just one"}.get(count, f"up to {count}")


def _bracketed(facts: Iterable[str]) -> str:
    listed = ", ".join(filter(None, facts))
    return listed and f" ({listed})"
