"""The lesson /nu."""
