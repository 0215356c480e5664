"""The panels and handlers of single lessons."""
