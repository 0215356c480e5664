"""The lesson /practice."""
