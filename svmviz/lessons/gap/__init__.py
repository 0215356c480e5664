"""The lesson /gap."""
