"""The lesson /lagrange."""
