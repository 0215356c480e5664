"""The lesson /kkt."""
