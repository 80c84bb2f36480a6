"""Figures onto a QPainter."""
