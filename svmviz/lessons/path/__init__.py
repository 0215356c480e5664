"""The lesson /path."""
