"""Reading printed text as rules."""
