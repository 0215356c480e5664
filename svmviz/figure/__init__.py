"""Figures: plain marks that say what to draw, and the renderers that draw them."""
