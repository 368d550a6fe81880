"""Playing a fight out many times, on the same rule code as live play."""

from saveends.analysis.reports import Comparison, Report
from saveends.simulation.arena import replay
from saveends.simulation.runs import compare, simulate
from saveends.simulation.variants import Variant

__all__ = ["Comparison", "Report", "Variant", "compare", "replay", "simulate"]
