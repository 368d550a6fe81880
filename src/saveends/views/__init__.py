"""All wording, and what each audience may see of a fight."""
