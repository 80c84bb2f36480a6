"""Lessons: data files and their loader."""
