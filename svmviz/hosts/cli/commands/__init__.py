"""One module a command. Its docstring is its help, `add_arguments` gives its flags, and `run` does it.

A command imports what is slow inside `run`, so that `--help` is instant.
"""
