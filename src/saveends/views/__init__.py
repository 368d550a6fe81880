"""All wording, and what each audience may see of a fight.

Importing this is what lets `str()` put the engine's values into words.
"""

from saveends.views import narration, odds, reports, wording

__all__ = ["narration", "odds", "reports", "wording"]
