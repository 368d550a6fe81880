"""The heroes, monsters and encounters that Forge Steel exports."""
