"""The lesson /margins."""
