"""What could happen: previews, odds, what a game tells a simulation, and what one reports."""
