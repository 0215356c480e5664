"""From the words on the command line to a command and its flags."""

import argparse
import pkgutil
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from svmviz.hosts.cli import commands
from svmviz.hosts.cli.flags import unambiguous

DEFAULT = "serve"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The flags, with the command's name as `command`, its function as `run`, and all `words` as typed."""
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    name, rest = (argv[0], argv[1:]) if argv and argv[0] in names else (DEFAULT, argv)
    command = _command(name)
    prog, (description, epilog) = f"svmviz {name}", _help(command)
    if name == DEFAULT:
        others = [f"  svmviz {other:10}{_help(_command(other))[0]}" for other in names if other != DEFAULT]
        prog, description = "svmviz", "See SVM duality. With no command, serve the app."
        epilog = "\n".join(["commands, each with its own --help:", *others])
    parser = _Parser(
        prog=prog,
        description=description,
        epilog=epilog,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command=name, run=command.run, words=list(argv))
    command.add_arguments(parser)
    return parser.parse_args(unambiguous(rest))


def _command(name: str) -> ModuleType:
    return import_module(f"{commands.__name__}.{name}")


def _help(command: ModuleType) -> tuple[str, str]:
    """The first paragraph of the command's docstring, and the rest."""
    summary, _, more = (command.__doc__ or "").partition("\n\n")
    return summary, more
