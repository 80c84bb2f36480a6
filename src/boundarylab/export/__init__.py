"""Figures, animations, decks and scripts as files."""
