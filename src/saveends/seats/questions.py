"""Questions and refusals as a player is told them: in words, with nothing behind the words."""

from collections.abc import Iterable

from msgspec.structs import replace

from saveends.basics.forms import form_of
from saveends.engine.state.messages import AppliedRule, Message, Reason, message
from saveends.engine.state.questions import Question
from saveends.engine.state.records import Creature
from saveends.rules.language import EVERYONE
from saveends.views.audience import Screen
from saveends.views.display import display_of
from saveends.views.wording import reason_text, sentence


def in_words(said: Message) -> Message:
    """A message that is its sentence and no more."""
    return message("text", text=sentence(said, tips=False))


def is_theirs_to_say(hero: Creature, question: Question) -> bool:
    """False if it is about a hero, but for the game master: who caused this, or how hard it is."""
    if question.prompt.code == "ask.stat":
        return question.key in form_of(type(hero)).fields
    return question.several or not question.names_creature


def is_against_a_foe(screen: Screen, question: Question) -> bool:
    """Whether it is a roll whose number to reach may be one of a foe's."""
    others = filter(screen.fight.creatures.has, question.prompt.others)
    return not all(screen.shows_numbers(screen.fight.creatures.peek(it)) for it in others)


def as_asked(screen: Screen, question: Question, *, tells_target: bool) -> Question | None:
    """A question for the audience. None if it cannot be put without a secret."""
    who, options = screen.name(question.who), screen.names(question.options)
    if question.picks:  # Its own prompt has the number to reach in it.
        prompt: Message | None = message("seat.ask-keep", who, most=question.most)
    else:
        prompt = screen.message(question.prompt)
    if not (who and prompt) or len(options) < len(question.options):
        return None
    tells_target = tells_target and display_of(screen.fight.game).open_targets
    return replace(
        question,
        who=who,
        key=question.key.partition("/")[0],  # the rest may hold the id of an effect
        prompt=in_words(prompt),
        options=options,
        among=screen.names(question.among),
        default=screen.name(question.default) if options else question.default,
        why=tuple(message("text", text=it) for it in reasons(screen, question.why)),
        target=question.target if tells_target else None,
    )


def refusal_text(screen: Screen, refusal: Message) -> str:
    """Why the rules forbid something, as far as the audience may know."""
    seen = screen.message(refusal) or message("cannot.act", screen.name(screen.audience.hero))
    return " ".join([sentence(seen, tips=False), *reasons(screen, refusal.why)])


def reasons(screen: Screen, why: Iterable[Reason]) -> list[str]:
    """The reasons that the audience may know. Of a foe's rules, those of its conditions."""
    return [reason_text(seen, tips=False) for it in why if (seen := _reason(screen, it))]


def is_plain_rule(screen: Screen, reason: Reason) -> bool:
    """False for a homebrew rule whose own sentence speaks of someone unseen."""
    if not isinstance(reason, AppliedRule) or reason.condition == EVERYONE:
        return True
    return screen.wording(reason.condition, reason.rule.says) is not None


def _reason(screen: Screen, reason: Reason) -> Reason | None:
    creatures = screen.fight.creatures
    if isinstance(reason, AppliedRule):
        bearer = creatures.peek(reason.bearer)
        is_plain_to_see = reason.condition != EVERYONE and screen.shows(bearer)
        return screen.rule(reason) if is_plain_to_see or screen.shows_numbers(bearer) else None
    if isinstance(inner := reason.details.get("reason"), AppliedRule | Message):
        seen, who = _reason(screen, inner), screen.name(reason.who)
        return replace(reason, who=who, details={"reason": seen}) if seen and who else None
    has_numbers = any(type(it) in (int, float) for it in reason.details.values())
    about = filter(creatures.has, (reason.who, *reason.others))
    if has_numbers and not all(screen.shows_numbers(creatures.peek(it or "")) for it in about):
        return None
    return screen.message(reason)
