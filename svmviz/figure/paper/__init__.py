"""Figures on paper: `layout` sets them on a page once, and `matplotlib` and `tikz` each ink that page."""
