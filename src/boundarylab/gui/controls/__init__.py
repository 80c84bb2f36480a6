"""The controls around the canvas."""
