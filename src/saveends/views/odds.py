"""A preview in words, with a bar for each chance."""

from collections.abc import Iterator

from saveends.analysis.previews import Preview
from saveends.engine.play.dice import Chance
from saveends.engine.state.messages import words
from saveends.views.narration import roll_title


@words.register
def _preview(preview: Preview) -> str:
    if preview.refusal:
        return f"It would be refused: {preview.refusal}"
    lines = [*preview.notes, *preview.reasons, *preview.assumptions]
    if roll := preview.first_roll:
        lines += [f"{roll_title(roll)}:", *_bars(preview.odds, preview.baseline)]
    for what, chance in preview.lands.items():
        saves = (
            f", and takes {float(preview.lasts[what]):.1f} saves" if what in preview.lasts else ""
        )
        lines.append(f"{what} lands {float(chance):.1%}{saves}.")
    lines += [f"{who} can expect {float(it):.1f} damage." for who, it in preview.damage.items()]
    return "\n".join(lines or ["Nothing here is left to chance."])


def _bars(odds: dict[str, Chance], baseline: dict[str, Chance]) -> Iterator[str]:
    if len(odds) > 20:
        mean = sum(int(total) * chance for total, chance in odds.items())
        yield f"  {min(odds, key=int)} to {max(odds, key=int)}, {float(mean):.1f} on average"
        return
    width = max(map(len, odds))
    for word, chance in odds.items():
        row = f"  {word:<{width}} {float(chance):6.1%} {'█' * round(20 * chance):<20}"
        plain = f"  ({float(baseline.get(word, 0)):.1%} without conditions)"
        yield row.rstrip() if baseline == odds else row + plain
