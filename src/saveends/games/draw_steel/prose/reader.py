"""The grammar of Draw Steel's prose."""

from importlib import import_module

from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.reader import Prose

_RULE_WORDS = """
    stamina edge edges bane banes strike strikes ability abilities potency test tests tier malice
    maneuver maneuvers surge surges recovery recoveries weakness stability grab grabs charge
    signature distance burst cube keyword captain director eot
"""


class DrawSteelProse(Prose):
    """Reads edges and banes, potencies, Stamina and Malice."""

    rule_words = Prose.rule_words + _RULE_WORDS
    reported = ("potency",)
    wording = {
        **Prose.wording,
        "incoming-potency": "potency against it",
        "max-stamina": "Stamina",
        "cover": "cover",
        "edged": "with an edge",
        "baned": "with a bane",
        "keyword": "{}",
        "size-at-most": "size {} or less",
        "size-at-least": "size {} or more",
        "fact potency": "{} < {}",
        "cannot edges": "gets no edges",
        "cannot cover": "ignores cover",
        "cannot concealment": "ignores concealment",
        "do temp": "{amount} temporary Stamina to {to}",
        "do malice": "gain {amount} Malice",
        "do free-strike": "a free strike by {to} at {role}",
        "do last-strike": "a last free strike at {to}",
        "amount last-strike": ", and if that drops them it lives on at {amount}",
        "do lose-recoveries": "take {amount} Recoveries from {to}",
        "do stand": "stand {to} up",
        "do test": "{to} makes its {what} test",
        "do extra-action": "an extra {what} for {to}",
        "cannot restraint": "moves the restrained",
        "fact tested": "",
        "fact held-by": "{} by a {}",
    }

    def add_phrases(self, phrases: Phrases) -> None:
        # They are loaded only now, so that they cost nothing at start-up.
        for part in ("creatures", "rolls", "effects", "grants"):
            import_module(f"{__package__}.{part}").add_phrases(phrases)
