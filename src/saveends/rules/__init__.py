"""The rule language: what a rules file may say, reading one, and finding rules quickly."""
