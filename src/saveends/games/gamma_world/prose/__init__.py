"""Gamma World's own phrases, for the grammar that reads traits and riders."""
