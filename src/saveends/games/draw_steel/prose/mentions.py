"""Clauses about a creature that an earlier part of the passage has brought in."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.scenes import NO_SUBJECT
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    TARGET,
    THEY,
    Aside,
    Changes,
    Statement,
    Statements,
    Who,
    is_done_at_once,
    is_offer,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, Words, names_another

_THAT = Who("that")
_NO_STORY = frozenset({"can", "can't", "is", "are", "has", "have", "not", "no", "doesn't", "each"})


def add_phrases(phrases: Phrases) -> None:
    """Add to the clauses and the sentences."""
    add = phrases.add
    phrases.scan("lead_in", _lead_in(phrases.scanners["story_words"]))
    add("mention", "{start:here} {lead_in} {who} [{closing}] {end:here}", _mention)
    phrases.scan("closing", _closing(phrases.scanners["story_part"]), "with", "in", "like")
    add(
        "mention",
        "{start:here} (choose|{speaker} (chooses?|can choose|picks?|selects?|targets?)) {who:group}"
        " [{closing}] {end:here}",
        _mention,
    )
    add("of_it", "{causing}|{dealing}")
    add(
        "of_it",
        "dealing {harm} [to each [of them]] [and {causing}]",
        lambda harm, causing=(): (Statement(harm, _THAT), *causing),
    )
    add("of_it", "who {predicates}", lambda predicates: said_of(0, _THAT, 0, predicates))
    add("clauses", "{mention} {pause} {clauses:of_it}|{mention} and {clauses}", _about_it)
    add(
        "picking",
        "{mention} . {clauses} [. {more:clauses}]",
        lambda mention, clauses, more=(): _about_it(mention, clauses + more),
    )
    add("sentence", "{picking}")

    add(
        "carried_on",
        "{clauses} . [additionally|then] {more:clauses}",
        lambda clauses, more: (clauses, more),
    )
    add("trait", "{carried_on}", lambda carried_on: _at_the_same_moment(*carried_on))
    # What an ability's user does next is done now, whatever the sentence before waits for.
    add(
        "sentence",
        "{carried_on}",
        lambda carried_on: (
            _at_the_same_moment(*carried_on)
            if carried_on[1][0].who.role in ("that", "attacker")
            else None
        ),
    )
    add(
        "full_clause",
        "(the first time|each time|whenever) {passed} {during_it} {clauses}"
        "|the first time {during_it} that {passed} {clauses}",
        _in_passing,
    )
    add("passed", "{group} (comes?|moves?) adjacent to {person}", lambda group, person: group)
    add(
        "passed",
        "{person} ({through}|(comes?|moves?) adjacent to {through:group})",
        lambda person, through: through if person.role in ("speaker", "they") else None,
    )


def _lead_in(story: Scanner) -> Scanner:
    """Finds the start of a story, up to where it may name a creature: `a net drops on`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        words = sentence.words
        if start and words[start - 1] != "." and start not in sentence.commas:
            return
        first = "".join(words[start : start + 1])
        if first not in (SPEAKER, "a", "an", "the") and (start or first in NO_SUBJECT):
            return
        last = max((end for end, _ in story(sentence, start)), default=start)
        for end in range(start + 1, last + 1):
            word = words[end - 1]
            if names_another((word,)) or word in _NO_STORY or end in sentence.commas:
                return
            if end > start + 1 + (words[start] != SPEAKER):
                yield end, ()

    return scan


def _closing(story: Scanner) -> Scanner:
    """Finds the rest of such a story, which names nobody else: `with a rusty chain`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        for end, _ in story(sentence, start):
            if not names_another(sentence.words[start:end]):
                yield end, ()

    return scan


def _mention(start: int, who: Who, end: int, **_: object) -> Statement | None:
    """`A creature` is one that the table picks."""
    if who.role not in ("any", "each", "some", "target", "triggerer", "attacker"):
        return None
    return Statement(Aside((start, end)), replace(who, role="some") if who.role == "any" else who)


def _about_it(mention: Statement, clauses: Statements, pause: object = None) -> Statements | None:
    """Only `that creature`, `them` and `who` are sure to mean the one that was mentioned."""
    if all(
        isinstance(it.effect, Changes) and it.effect.action.scope == "trigger" for it in clauses
    ):
        return (replace(mention, who=ANYONE), *clauses) if pause is not None else None
    if not _opens_with_it(clauses[0]) or any(
        it.who.place or it.who.role == "some" for it in clauses
    ):
        return None
    if any(not (m.next_only and m.who == THEY) for it in clauses for m in it.moments):
        return None
    if pause is not None and mention.who.place == "elsewhere":
        return None  # In `an ally near the target, who`, either may be meant.
    if mention.who != TARGET and any(it.who.role == "target" for it in clauses):
        return None
    return (mention, *(replace(it, agent=None) if it.agent == ME else it for it in clauses))


def _opens_with_it(it: Statement) -> bool:
    named = [it.who, *(check.who for check in it.checks if it.who == THEY)]
    if isinstance(it.effect, Changes) and it.who == ME:
        named.append(it.effect.action.against)
    return any(who and who.role == "that" for who in named)


def _at_the_same_moment(clauses: Statements, more: Statements) -> Statements | None:
    """After a sentence with a trigger, one that has none goes on with what happens then."""
    first = clauses[0]
    alike = all((it.moments, it.during) == (first.moments, first.during) for it in clauses)
    if not (first.moments and alike) or any(it.checks or it.instead for it in clauses):
        return None
    if any(it.moments or it.during or not is_done_at_once(it) for it in more):
        return None
    if any(is_offer(it) or getattr(it.effect, "optional", False) for it in clauses):
        return None  # It may hang on whether the offer is taken.
    return (*clauses, *(replace(it, moments=first.moments, during=first.during) for it in more))


def _in_passing(passed: Who, during_it: object, clauses: Statements) -> Statements | None:
    """Whom a move passes is for the table to say."""
    met = Who("each", passed.tests, "elsewhere")
    if passed.role != "any" or any(it.moments or isinstance(it.effect, Aside) for it in clauses):
        return None
    if clauses[0].who.role != "that" or any(it.who.role not in ("that", "they") for it in clauses):
        return None
    return tuple(replace(it, who=met, setting=()) for it in clauses)
