"""The grammar of Gamma World's prose."""

import re
from functools import lru_cache

from msgspec.structs import replace

from saveends.games.gamma_world.prose import attacks, clauses, modifiers, stacking, unstated
from saveends.games.gamma_world.sheet import DEFENSE_NAMES
from saveends.rules.index import Rulebook
from saveends.rules.language import AnyRule, React
from saveends.rules.prose.english import bans, shorthand
from saveends.rules.prose.parts import Becomes, Do, Effect, Has, Statement, Statements
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.reader import Prose
from saveends.rules.prose.readings import Kind, Reading, Sentence, Speaker

_RULE_WORDS = """
    ac fortitude reflex will defense defenses hit hits miss misses hp points ongoing regeneration
    advantage grant grants knock knocks mark marks aftereffect failed recharge recharges sustain
    cover concealment secondary
"""
_PRINTED = re.compile(
    r"(?i)(?:(?:the \w+|you|it) )?(?:(?:gains?|takes?|has|have) (?:an? )?)?"
    r"((?:[-+−–]\d|resist|vulnerable|regeneration|grant).*?)(?: until .*| \(save ends.*)?\.?"
)
"""A clause that is one effect, and the words of it that go on a chip."""


class GammaProse(Prose):
    """Reads bonuses and penalties, combat advantage, resistance and ongoing damage."""

    rule_words = Prose.rule_words + _RULE_WORDS
    invents_states = False
    wording = {
        **Prose.wording,
        **DEFENSE_NAMES,
        "count advantage": "combat advantage",
        "count concealment": "concealment (-{})",
        "own-roll attack": "on attack rolls",
        "incoming-roll attack": "for attacks against it",
        "extra-damage attack": "on damage rolls",
        "next own-roll attack": "on its next attack roll",
        "damage-taken no": "immunity to damage",
        "cannot act opportunity": "cannot take opportunity actions",
        **{f"{it} +N": it + " {}" for it in ("resist", "vulnerable", "regeneration")},
        "do amend to affected": "against the triggering attack, its target has",
        "cannot move shift": "cannot shift",
        "cannot act attack": "cannot attack",
        "do refuse": "refused to {to}",
        "fact !check": "but may make checks",
        "fact !cover": "",
        "fact !superior-cover": "",
        "cannot be-flanked": "cannot be flanked",
        "crit": "on a critical hit",
        "had-advantage": "with combat advantage",
        "count critical": "a critical range wider by {}",
        "incoming-forced": "forced movement",
        "do use": "{to} uses {what} on {role}",
        "amount use": ", {amount} in all",
        "do ready": "{what} recharges",
        "do extra-save": "a saving throw for {to}",
        "do extra-save latest": "a saving throw for {to}, against its newest effect",
        "amount extra-save": ", at +{amount}",
        "was-hit": "is hit",
        "missed": "misses",
        "do temp": "{amount} temporary hit points to {to}",
    }

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._by_clause = lru_cache(4096)(self._read_by_clause)

    def add_shorthand(self, phrases: Phrases) -> None:
        shorthand.add_speeds(phrases)
        shorthand.add_damage(phrases)
        shorthand.add_senses(phrases)
        phrases.add("effect", "no actions", shorthand.cannot_act(but=("check",)))
        for name in DEFENSE_NAMES:
            phrases.add("stat", name, name)
        phrases.add("predicates", "{effect} at the {edge} of each of their turns", _each_turn)
        modifiers.add_shorthand(phrases)
        phrases.add("ban", "flank", bans.forbid("flank"))
        phrases.add("deed", "encounter powers?", ("encounter",))
        phrases.add("ban", "attack", shorthand.cannot_act("attack"))
        phrases.add("ban", "act|take [any] actions", shorthand.cannot_act(but=("check",)))

    def add_phrases(self, phrases: Phrases) -> None:
        attacks.add_phrases(phrases, frozenset((*self.rule_words.split(), *self.book.names)))
        modifiers.add_phrases(phrases)
        phrases.add("elided", "{first:having} and {rest:elided}", _sharing_a_duration)
        phrases.add(
            "bare", "({first:having}|{first:status}) and {rest:predicates}", _sharing_a_duration
        )
        unstated.add_phrases(phrases)

    def read(self, text: str, kind: Kind, speaker: Speaker) -> Reading:
        return self._by_clause(text, kind, speaker)

    def book_phrase(self, text: str, speaker: Speaker) -> Sentence:
        reading = self.read(text, "result", speaker)
        if reading.shown:
            return Sentence(text, shown=text)
        return Sentence(text, reading.rules, understood=reading.understood)

    def _read_by_clause(self, text: str, kind: Kind, speaker: Speaker) -> Reading:
        reading = super().read("\n".join(clauses.split(text)), kind, speaker)
        sentences = [_settled(it, kind) for it in reading.sentences]
        for place in [n for n, it in enumerate(sentences) if it.shown][:-1]:
            stopped = sentences[place].shown.removesuffix(".") + "."
            sentences[place] = replace(sentences[place], shown=stopped)
        return Reading(tuple(sentences))


def _each_turn(effect: Effect, edge: str) -> Statements | None:
    """Unlike ongoing damage, it brings no save of its own."""
    if not isinstance(effect, Do) or effect.reaction.do not in ("damage", "heal"):
        return None
    return (Statement(Has((replace(effect.reaction, on=f"turn-{edge}"),))),)


def _sharing_a_duration(first: Effect, rest: Statements) -> Statements | None:
    if rest[0].checks or rest[0].moments:
        return None
    timeless = isinstance(first, Becomes) and first.timeless
    return (Statement(first, until=None if timeless else rest[0].until), *rest)


def _settled(sentence: Sentence, kind: Kind) -> Sentence:
    rules = [
        stacking.stacked(unstated.untimed(it), in_area=kind == "area") for it in sentence.rules
    ]
    if len(rules) == 1 and not sentence.shown:
        rules = [_labelled(rules[0], sentence.text)]
    understood = sentence.understood.replace(" until unstated", "")
    if "encounter" not in sentence.text:
        understood = understood.replace(" for the fight", "")
    return replace(sentence, rules=tuple(rules), understood=understood)


def _labelled(rule: AnyRule, text: str) -> AnyRule:
    """An effect with no name goes by its printed words."""
    printed = _PRINTED.fullmatch(text)
    if printed and isinstance(rule, React) and rule.do == "apply" and not rule.condition:
        return replace(rule, text=printed[1])
    return rule
