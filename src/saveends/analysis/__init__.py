"""What could happen: previews and odds, simulated tactics, and what many fights come to."""
