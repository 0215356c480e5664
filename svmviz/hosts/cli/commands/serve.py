"""Serve the app. This is what `svmviz [FILE]` does."""

from argparse import ArgumentParser, Namespace

from svmviz.hosts.cli.flags import add_scene_flags


def add_arguments(parser: ArgumentParser) -> None:
    add_server_flags(parser)
    add_scene_flags(parser, needs_file=False)


def add_server_flags(parser: ArgumentParser) -> None:
    """Where to listen, and whether to open a browser."""
    add = parser.add_argument
    add("--port", type=int, metavar="N", help="default: 8501, or the next that is free")
    add("--host", metavar="H", default="127.0.0.1", help="default: 127.0.0.1; 0.0.0.0 serves a room")
    add("--base-path", metavar="P", default="", help="serve under /P, behind a proxy")
    add("--no-browser", action="store_true", help="do not open a browser")


def run(args: Namespace) -> None:
    from svmviz.hosts.cli.source import scene_from, with_flags
    from svmviz.hosts.streamlit.launch import launch
    from svmviz.model.presets import THREE_CASES

    scene = scene_from(args) if args.file else with_flags(THREE_CASES, args)
    launch(None if scene == THREE_CASES else scene, args.host, args.port, args.base_path, not args.no_browser)
