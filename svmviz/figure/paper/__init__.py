"""Figures on paper: `layout` sets them on a page once, and `matplotlib` and `tikz` each ink that page.

`flat` lays out a plot with two axes, and `solid` one with three.
Only `page` and `tex` work without matplotlib.
"""
