"""Print the link that opens the scene."""

from argparse import ArgumentParser, Namespace

from svmviz.hosts.cli.flags import add_scene_flags


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--base", metavar="URL", help="the server and page; default: http://127.0.0.1:8501/")
    add_scene_flags(parser)


def run(args: Namespace) -> None:
    from svmviz.hosts.cli.source import scene_from
    from svmviz.io import links

    print(links.to_link(scene_from(args), args.base or links.DEFAULT_BASE))
