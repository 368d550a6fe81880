"""Reading the sentences of one passage, each in the light of those around it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product, takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from saveends.rules.language import React
from saveends.rules.prose import doubts, links, reminders
from saveends.rules.prose.assembly import Assembler, merge
from saveends.rules.prose.compiler import Compiled, compile_statement, left_at_death
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    TARGET,
    Aside,
    Changes,
    Do,
    Moment,
    Rules,
    Statement,
    Statements,
    UnclearError,
    Who,
    alternatives,
    do,
    is_done_at_once,
    is_scenery,
)
from saveends.rules.prose.pronouns import Mentions
from saveends.rules.prose.quoting import quoted
from saveends.rules.prose.readings import Kind, Sentence
from saveends.rules.prose.timing import Times, borrowing
from saveends.rules.prose.words import Span, names_another, sentences
from saveends.rules.prose.writing import Context, is_standing

_TO_A_PLAYER = re.compile(r"\byour?\b", re.IGNORECASE)
_EACH_TARGET = {"acted": "hit", "power-rolled": "hit", "dealt-damage": "dealt-damage"}
"""For a moment of the speaker's action, the one that comes for each of its targets."""
_MOST_SEQUELS = 2
_ONE_THING = re.compile(r"before or after|creatures? or objects?")


class Parsed(NamedTuple):
    """The meanings that a text has, and the characters that each of its words takes up."""

    meanings: Sequence[Any]
    places: Sequence[Span]


class Grammar(NamedTuple):
    """What a passage needs of its game and its speaker."""

    parse: Callable[[str, str], Parsed]
    """Takes a text and the category of phrase that all of it should be."""
    conditions: frozenset[str]
    state_rules: Callable[[str], Rules]
    assembler: Assembler
    hints: Sequence[reminders.Hint] = ()
    passages: Sequence[str] = ()
    """All of the speaker's text."""


class Passage:
    """One passage, read from first to last."""

    def __init__(self, text: str, kind: Kind, grammar: Grammar) -> None:
        self._grammar = grammar
        self._text = text
        self._units = _units(text)
        self._context = Context(kind, grammar.conditions, grammar.state_rules, self._area)
        self._subject: Who | None = TARGET if kind == "result" else None
        self._reading = ""
        """The sentence that is being read."""
        self._another_action = False
        """A sentence has brought in another action, which `the strike` might then mean."""
        self._elsewhere = False
        """An unread sentence has brought in another action, with targets of its own."""
        self.sentences: list[Sentence] = []
        self.states: dict[str, Rules] = {}
        """What the passage says that each invented state does."""

    def read(self, category: str = "sentence") -> "Passage":
        """Fill in `sentences` and `states`."""
        listing, units = False, list(self._units)
        while units:
            text, last = units.pop(0), self.sentences[-1].text if self.sentences else ""
            sentence = None
            if not (listing or links.may_share_a_condition(text, last)):
                sentence = self._longest(text, units, category)
            elif not listing and self._context.kind == "trait" and links.recurs(last):
                sentence = self._always_so(text, category)
            self._add(sentence or self._shown(text))
            listing = listing or links.opens_a_list(text)
        if (hints := self._grammar.hints) and self._context.kind in ("rider", "answer"):
            reminders.keep_what_lasts(self.sentences, self._times(), hints)
        elif self._context.kind == "trait" and not _TO_A_PLAYER.search(self._text):
            self.sentences = [reminders.beside(it, hints) for it in self.sentences]
        return self

    def _longest(self, text: str, following: list[str], category: str) -> Sentence | None:
        """Read a sentence with as many as go on from it, and take those from `following`."""
        most = len(list(takewhile(links.may_go_on, following[:_MOST_SEQUELS])))
        for count in range(most, -1, -1):
            if sentence := self._understand(" ".join((text, *following[:count])), category):
                del following[:count]
                return sentence
        return None

    def _always_so(self, text: str, category: str) -> Sentence | None:
        """What holds with no end cannot be part of what a trigger before it does each time."""
        meanings = self._grammar.parse(text, category).meanings
        lasts = all(is_standing(it) and not it.moments for each in meanings for it in each)
        return self._understand(text, category) if lasts else None

    def _understand(self, text: str, category: str) -> Sentence | None:
        parsed, self._reading = self._grammar.parse(text, category), text
        for statements in self._meanings(text, category):
            with suppress(UnclearError):
                return self._compile(text, statements, parsed.places)
        return None

    def _meanings(self, text: str, category: str) -> Iterator[Statements]:
        """What a sentence may mean: by itself, then with a borrowed duration, then in part."""
        meanings = self._grammar.parse(text, category).meanings
        yield from sorted(meanings, key=_left_to_the_table)
        if self._context.kind not in ("rider", "answer"):
            return
        if meanings and (duration := self._times().of_the_scene()):
            for statements in meanings:
                yield tuple(borrowing(it, duration) for it in statements)
        if not meanings and self._context.kind == "rider":
            yield from self._grammar.parse(text, "first_part").meanings

    def _compile(self, text: str, statements: Statements, places: Sequence[Span]) -> Sentence:
        kind = self._context.kind
        if (
            doubts.names_two_crowds(statements)
            or doubts.may_add_to_the_last(statements, self.sentences)
            or doubts.may_mean_a_later_target(text, statements)
            or doubts.may_be_touched_later(text, statements, self.sentences)
            or doubts.may_mean_a_landmark(text, statements)
            or doubts.may_be_for_later(text, statements)
            or doubts.may_count_the_roll(text, statements)
            or doubts.has_every_turn(text, statements)
            or doubts.may_mean_a_later_turn(text, statements)
            or doubts.may_mean_those_nearby(statements, self.sentences)
            or doubts.may_limit_only_the_last(text, statements)
            or doubts.would_waste_its_chance(text, statements)
            or doubts.may_have_its_potency_raised(text, self.sentences)
            or (kind == "answer" and doubts.may_mean_the_trigger(text, statements))
            or (statements[0].repeats and kind not in ("rider", "answer"))
        ):
            raise UnclearError
        statements = self._times().settle(self._continued(statements))
        if self._context.kind == "trait":
            opens = not self.sentences
            statements = tuple(_with_its_target(_always(it, opens=opens)) for it in statements)
        if links.raises_a_count(self._text):
            statements = tuple(replace(it, who=replace(it.who, up_to=None)) for it in statements)
        subject = self._subject or self._only_one_named(text)
        statements = Mentions(subject, self._unnamed(text), self._topic()).resolve(statements)
        if any(map(self._may_be_of_another_action, statements)):
            raise UnclearError
        asides = [it for it in statements if isinstance(it.effect, Aside)]
        running = [it for it in statements if it not in asides]
        compiled = (running and self._left_behind(running)) or [
            compile_statement(it, self._context) for it in running
        ]
        compiled[:0] = self._consequences(text, asides, places)
        if not compiled or doubts.shares_a_passing_area(compiled, self.sentences):
            raise UnclearError
        if doubts.takes_both_branches(compiled) or doubts.halves_twice(compiled):
            raise UnclearError
        if any(
            doubts.misses_its_effect(it, self.sentences)
            or doubts.may_mean_others_hurt(text, it, self.sentences)
            or doubts.may_wait_on_the_last(text, it, self.sentences)
            or doubts.hangs_on_the_last(it, self.sentences)
            or doubts.counts_squares(text, it)
            or doubts.needs_a_second_aura(text, it, self.sentences)
            for it in compiled
        ):
            raise UnclearError
        assembler = self._grammar.assembler
        words = assembler.paraphraser
        understood = []
        by_state = {
            state: assembler.assemble(
                (rule for it in compiled if it.state == state for rule in it.rules), text
            )
            for state in dict.fromkeys(it.state for it in compiled)
        }
        for state, rules in by_state.items():
            if state:
                self.states[state] = self.states.get(state, ()) + rules
            understood.append(
                f"While {state}: {words.phrase(rules)}." if state else words.sentence(rules)
            )
        last = statements[-1]
        self._note_actions(text)
        unsure = last.checks or last.moments or last.agent or last.who == ANYONE
        self._subject = None if unsure else last.who
        shown = quoted(text, asides, places)
        return Sentence(
            text,
            by_state.get(None, ()),
            shown,
            " ".join(understood),
            only_scenery=all(map(is_scenery, asides)) and not links.bears_on_the_fight(shown),
            repeats=last.repeats,
        )

    def _consequences(
        self, text: str, asides: Sequence[Statement], places: Sequence[Span]
    ) -> list[Compiled]:
        """What a teleport does besides moving its subject, unless it is one of two choices."""
        found: list[Compiled] = []
        for it in asides if "teleport" in text and " or " not in _ONE_THING.sub("", text) else ():
            assert isinstance(it.effect, Aside)
            words = text[places[it.effect.span[0]][0] : places[it.effect.span[1] - 1][1]]
            for bring in self._meanings_of(words, "consequence")[:1]:
                with suppress(UnclearError):
                    if not (it.during or it.until or self._elsewhere) and (done := bring(it)):
                        found.append(compile_statement(done, self._context))
        return found

    def _note_actions(self, text: str) -> None:
        self._another_action = self._another_action or links.brings_another_action(text)
        self._elsewhere = self._elsewhere or links.brings_other_targets(text)

    def _may_be_of_another_action(self, it: Statement) -> bool:
        if isinstance(it.effect, Changes) and it.effect.action.scope in ("this", "trigger"):
            return self._another_action
        if any(check.after_the_roll for check in it.checks):
            return self._another_action
        each = "each target" in self._reading.lower() and "the target" not in self._reading.lower()
        if each and not any(links.may_retarget_each(one.text) for one in self.sentences):
            return any(links.moves_the_blow(one.text) for one in self.sentences)
        return self._elsewhere and it.who.role == "target" and not it.who.tests

    def _unnamed(self, text: str) -> Who | None:
        """Whom `that creature` means in this sentence, if it names nobody else."""
        kind = self._context.kind
        if self._elsewhere:
            return None
        if kind == "answer" and doubts.may_mean_the_attacker(text):
            return Who("some")  # The table says who that was.
        return TARGET if kind in ("answer", "result") else None

    def _only_one_named(self, text: str) -> Who | None:
        """A trait that has named nobody else goes on about its creature, at another occasion."""
        said = [word for it in self.sentences for word in it.text.lower().split()]
        alone = said and not names_another(said) and links.has_its_own_occasion(text)
        return ME if self._context.kind == "trait" and alone else None

    def _topic(self) -> Who | None:
        """The only creature that the sentence before was about, if there is one."""
        category = {ME: "about_speaker", TARGET: "about_target"}.get(self._subject or ANYONE)
        alone = category and self.sentences and self._meanings_of(self.sentences[-1].text, category)
        return self._subject if alone else None

    def _continued(self, statements: Statements) -> Statements:
        """After `When it dies, it bursts`, what is done next is done at the same moment."""
        if self._context.kind not in ("trait", "rider") or not self.sentences:
            return statements
        category = "prelude" if self._context.kind == "trait" else "fuse"
        preludes = self._grammar.parse(self.sentences[-1].text, category).meanings
        if category == "fuse" and not all(it.who.place or is_scenery(it) for it in statements):
            return statements
        running = [it for it in statements if not is_scenery(it)]
        if not preludes or any(it.moments or not is_done_at_once(it) for it in running):
            return statements
        return tuple(replace(it, moments=preludes[0]) for it in statements)

    def _left_behind(self, statements: Sequence[Statement]) -> list[Compiled]:
        """After `When it dies, it leaves a pool`, rules about an area are for one made then."""
        if self._context.kind != "trait" or len(self.sentences) != 1:
            return []
        match self._meanings_of(self.sentences[0].text, "prelude")[:1]:
            case [(Moment(event="dropping" | "died", terms=(), who=Who(role="speaker")),)]:
                if all(it.who.place == "area" and is_standing(it) for it in statements):
                    return [left_at_death(it, self._context) for it in statements]
        return []

    def _shown(self, text: str) -> Sentence:
        """A sentence that is left to the table, at its own moment if that much is understood."""
        parse = self._grammar.parse
        meanings = parse(text, "sentence").meanings
        moves = [m for m in meanings if all(map(is_scenery, m))]
        scenery = bool(moves or parse(text, "scene").meanings) and not links.hides_a_rule(text)
        scenery = scenery or self._times().only_ends_a_thing(text)
        plain = [it for m in moves[:1] for it in m if not (it.checks or it.moments)]
        named = plain and plain[-1].who.role in ("speaker", "target", "each")
        self._subject = plain[-1].who if named else None
        if scenery and not moves and parse(text, "about_speaker").meanings:
            self._subject = ME
        elif scenery and not named and parse(text, "only_the_target").meanings:
            self._subject = TARGET
        self._note_actions(text)
        if links.moves_the_blow(text):
            self._another_action = self._elsewhere = True
        harmless = scenery and not links.bears_on_the_fight(text)
        return Sentence(text, self._reminders(text, scenery), text, only_scenery=harmless)

    def _reminders(self, text: str, scenery: bool) -> Rules:
        grammar = self._grammar
        is_trait = self._context.kind == "trait"
        if not is_trait and (self._context.kind not in ("rider", "answer") or not grammar.hints):
            return ()
        for moments in grammar.parse(text, "opening").meanings:
            if not (is_trait or all(it.next_only for it in moments)):
                continue
            with suppress(UnclearError):
                reminder = Statement(do("remind"), ME, moments=moments)
                (reminder,) = Mentions(None, None).resolve((reminder,))
                compiled = compile_statement(reminder, self._context)
                if compiled.state is None and not any(map(doubts.is_area, compiled.rules)):
                    rules = grammar.assembler.assemble(compiled.rules, text)
                    return (reminders.at_its_trigger if is_trait else reminders.awaiting)(rules)
        if not is_trait:
            return () if scenery else reminders.riding(text, grammar.conditions, grammar.hints)
        if _TO_A_PLAYER.search(self._text):
            return ()  # Its player has the sheet.
        earlier = self.sentences[-1].rules if self.sentences else ()
        return reminders.of_a_trait(text, grammar.hints, earlier, scenery=scenery)

    def _add(self, sentence: Sentence) -> None:
        """Keep a sentence. A feature has one area, so what it says of that joins the first."""
        for place, earlier in enumerate(self.sentences):
            rules = list(earlier.rules)
            for (index, old), new in product(
                enumerate(rules), filter(doubts.is_area, sentence.rules)
            ):
                both = None if earlier.reminds or sentence.reminds else merge(old, new)
                if both and new in sentence.rules:
                    rules[index] = both
                    sentence = replace(
                        sentence, rules=tuple(it for it in sentence.rules if it != new)
                    )
            self.sentences[place] = replace(earlier, rules=tuple(rules))
        self.sentences.append(sentence)

    def _times(self) -> Times:
        own = (self.sentences, self._reading, self._units, self._subject)
        return Times(self._meanings_of, *own, self._grammar.passages)

    def _meanings_of(self, text: str, category: str) -> Sequence[Any]:
        return self._grammar.parse(text, category).meanings

    def _area(self) -> React:
        return self._times().area()


def _units(passage: str) -> list[str]:
    """The sentences. One that changes the one before it is read with it, or shown with it."""
    units: list[str] = []
    for text in sentences(passage):
        if links.changes_them_all(text):
            units = [" ".join((*units, text))]
        elif units and links.changes_the_last(text, " ".join(units)):
            units[-1] += f" {text}"
        else:
            units.append(text)
    return units


def _always(it: Statement, *, opens: bool) -> Statement:
    """In a trait, `while winded, it deals an extra 2 damage` is about all that it does."""
    ongoing = (opens or any(check.ongoing for check in it.checks)) and not it.moments
    if not (ongoing and isinstance(it.effect, Changes) and it.effect.may_last):
        return it
    return replace(it, effect=replace(it.effect, action=replace(it.effect.action, scope="any")))


def _with_its_target(it: Statement) -> Statement:
    """In `Whenever the ogre damages a creature, the target is slowed`, that is the creature."""
    own = all(m.event in _EACH_TARGET and m.who == ME and not m.other for m in it.moments)
    if it.who == TARGET and it.moments and own:
        hits = (
            replace(
                m,
                event=_EACH_TARGET[m.event],
                once=None if m.once == "action" else m.once,
                other=ANYONE,
                other_role="target",
            )
            for m in it.moments
        )
        return replace(it, who=Who("that"), moments=tuple(hits)) if is_done_at_once(it) else it
    struck = it.moments and all(m.other == ME and m.other_first for m in it.moments)
    return replace(it, who=Who("that")) if struck and it.who == TARGET else it


def _is_counted(it: Statement) -> bool:
    return isinstance(it.effect, Do) and it.effect.reaction.times == "count"


def _left_to_the_table(statements: Statements) -> tuple[int, ...]:
    """How many rules a meaning leaves the table, and how many facts it would ask of it.

    After those, the fewest words are taken for scenery, and words that are one known deed are not
    taken for several.
    """
    rules = sum(isinstance(it.effect, Aside) and not it.effect.scenery for it in statements)
    facts = (
        fact for check in statements[0].checks for it in check.terms for fact in alternatives(it)
    )
    one_deed = len(statements) == 1 and isinstance(statements[0].effect, Do)
    return (
        rules,
        sum("given:" in fact for fact in facts) + sum(map(_is_counted, statements)),
        sum(map(is_scenery, statements)),
        sum(
            it.who.place == "elsewhere" or any(m.fleeting for m in it.moments) for it in statements
        ),
        not one_deed,
    )
