"""The grammar of Draw Steel's prose."""

import re
from importlib import import_module

from saveends.games.draw_steel.prose.hints import HINTS
from saveends.games.draw_steel.prose.keywords import KEYWORDS
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.reader import Prose

_RULE_WORDS = """
    stamina edge edges bane banes strike strikes ability abilities potency test tests tier malice
    maneuver maneuvers surge surges recovery recoveries weakness stability grab grabs charge
    signature distance burst cube keyword captain director eot
"""
_PARTS = (
    *("creatures", "actions", "rolls", "circumstances", "effects", "grants", "sight"),
    *("second_person", "heroic", "bargains", "limits", "losses", "mentions", "movement"),
    *("positions", "tests", "times"),
    *("answers", "arrivals", "cues", "follow_ups", "offers", "outcomes", "rescues", "shares"),
    *("turns", "occasions", "things", "hiding", "teleports", "captives", "next_strikes"),
    *("crowds", "options"),
)
_BY_KIND = re.compile(r"\b[Tt]he (?=((?:\w+ (?=elf|dog|giant|raider|talker))?\w+))")


class DrawSteelProse(Prose):
    """Reads edges and banes, potencies, Stamina and Malice."""

    rule_words = Prose.rule_words + _RULE_WORDS
    reported = ("potency",)
    hints = HINTS
    wording = {
        **Prose.wording,
        "incoming-potency": "potency against it",
        "max-stamina": "Stamina",
        "cover": "cover",
        "against-source": "against its source",
        "in-cover": "for its cover",
        "in-concealment": "for its concealment",
        "cannot be-hidden": "is not hidden",
        "edged": "with an edge",
        "baned": "with a bane",
        "keyword": "{}",
        "size-at-most": "size {} or less",
        "size-at-least": "size {} or more",
        "fact potency": "{} < {}",
        "cannot move shift": "cannot shift",
        "cannot act triggered or free-triggered": "cannot use triggered actions",
        "count edge 1": "an edge",
        "count edge 2": "a double edge",
        "count bane 1": "a bane",
        "count bane 2": "a double bane",
        "cannot edges": "gets no edges",
        "cannot banes": "ignores banes",
        "cannot one-bane": "ignores one bane",
        "yet-to-use": "yet to use {} on this turn",
        "do note-use": "note its use of {what}",
        "cannot cover": "ignores cover",
        "cannot invisibility": "ignores invisibility",
        "cannot hiding": "finds whoever hides",
        "cannot be-targeted": "cannot be targeted",
        "cannot be-invisible": "is not invisible",
        "invisible": "strikes, for being invisible",
        "cannot act minion": "cannot be used by a minion",
        "as-area +1": "it becomes an area that targets each enemy",
        "cannot concealment": "ignores concealment",
        "do temp": "{amount} temporary Stamina to {to}",
        "do malice": "gain {amount} Malice",
        "do malice to everyone": "gain {amount} Malice for each of {to}",
        "do free-strike": "a free strike by {to} at {role}",
        "do last-strike": "a last free strike at {to}",
        "amount last-strike": ", and if that drops them it lives on at {amount}",
        "do lose-recoveries": "take {amount} Recoveries from {to}",
        "do recovery": "a Recovery spent by {to}",
        "do give-recovery": "a Recovery spent, to heal {to}",
        "do mark-too": "mark {to}",
        "do gain": "{amount} of its resource to {to}",
        "do pay": "pay {amount} of its resource",
        "do stand": "stand {to} up",
        "do use signature": "{to} may use a signature ability on {role}",
        "do test": "{to} makes its {what} test",
        "do extra-action": "an extra {what} for {to}",
        "cannot gain-resource": "gains no heroic resource",
        "cannot surges": "cannot gain or use surges",
        "do drain": "{to} loses {amount} of its resource",
        "do spend": "spend {amount}",
        "amount-at-least": "{} or more",
        "has-moved": "{} or more in the turn",
        "has-temp": "with temporary Stamina",
        "first-round": "in the first round",
        "yet-to-go": "yet to have a turn",
        "ended": "loses it",
        "just-winded": "just made winded",
        "do pin": "{to} gets {what} that ability",
        "count least-tier": "at least tier {}",
        "count most-tier": "at most tier {}",
        "healing": "Stamina regained",
        "has-savable": "under a save-ends effect",
        "has-passing": "under a save-ends or end-of-turn effect",
        "immune-to": "immune to {}",
        "organized-as": "a {}",
        "can": "able to {}",
        "cannot restraint": "moves the restrained",
        "fact tested": "",
        "trait": "with the trait {}",
        "cannot reduce-damage": "cannot reduce the damage",
        "fact held-by": "{} by a {}",
        "until turn": "for this turn",
        "do amend-trigger": "the action answered has",
        "do amend-one": "one target has",
        "do retarget": "{to} picks a new target for the action answered",
        "do take-free-strike": "a free strike at {to}",
        "do ration two-rounds": "never in two rounds running",
        "rolled-tier": "at tier {}",
        "from": "{} from {}",
        "inflicted": "that damage",
        "imposes": "keeping someone {}",
        "do end ": "this ends",
        "do act": "{to} spends a {what} action",
        "do act free-maneuver": "{to} spends a free maneuver",
        "do act maneuver": "{to} spends a maneuver",
        "do transform": "turn {to} into a {what}",
        "amount transform": ", with {amount} left",
        "cannot transform": "cannot be transformed",
        "is-actor": "by itself",
        "do retract": "drop the offer to {what}",
        "do count-use": "count this use",
        "uses": "its uses so far",
        "other-half": "the other half",
        "do share": "pass {amount} on to {to}",
        "do pick": "you pick one creature",
        "tier-condition": "as the condition",
        "do cut-in": "{to} goes next",
        "do renew": "{to} regains a triggered action",
        "turns": "turns a round",
        "triggered-actions": "triggered actions a round",
        "cannot turn-again": "cannot take two turns in a row",
        "count tiers-up": "an outcome {} higher",
        "count tiers-down": "an outcome {} lower",
        "count dice-as": "dice that count as {}",
    }

    def name_in(self, text: str, name: str) -> str:
        """A Malice feature calls its user by its kind, unless it names another of that kind."""
        kinds = (it for it in _BY_KIND.findall(text) if it in KEYWORDS)
        others = r"\b(?:an?|any|each|one|another) (?:\S+ )?{}\b(?! acting this turn)"
        alone = (it for it in kinds if not re.search(others.format(it), text, re.IGNORECASE))
        return " ".join((name, *dict.fromkeys(alone)))

    def add_shorthand(self, phrases: Phrases) -> None:
        import_module(f"{__package__}.shorthand").add_phrases(phrases)

    def add_phrases(self, phrases: Phrases) -> None:
        # They are loaded only now, so that they cost nothing at start-up.
        for part in _PARTS:
            import_module(f"{__package__}.{part}").add_phrases(phrases)
