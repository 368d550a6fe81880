"""An import's report skims, since it only counts how much runs."""

from msgspec.structs import replace

from saveends.encounter import Encounter
from saveends.rules.prose.readings import Speaker

RESULT = "the target is sodden (save ends)"
WARDEN = Speaker("Bog Warden", (RESULT, "A sodden creature takes a bane on strikes."))


def test_a_skim_puts_a_state_on_without_reading_what_it_does():
    prose = Encounter("draw-steel")._fight.readings.prose
    skim = prose.read(RESULT, "result", replace(WARDEN, skimmed=True))
    whole = prose.read(RESULT, "result", WARDEN)
    assert skim.runs_whole and whole.runs_whole
    assert [(it.text, it.rules) for it in skim.rules] == [("sodden", ())]
    assert [inner.counts for it in whole.rules for inner in it.rules] == [{"bane": 1}]
