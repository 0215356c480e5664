"""Seeded exercises, and the marking of their answers."""
