"""Serve the app. This is what `svmviz [FILE]` does."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from svmviz.hosts.cli.flags import MODEL_FLAGS, add_scene_flags


def add_arguments(parser: ArgumentParser) -> None:
    add_server_flags(parser)
    add_scene_flags(parser, needs_file=False)


def add_server_flags(parser: ArgumentParser) -> None:
    """Where to listen, and whether to open a browser."""
    add = parser.add_argument
    add("--port", type=int, metavar="N", help="default: 8501, or the next that is free")
    add("--host", metavar="H", default="127.0.0.1", help="default: 127.0.0.1; 0.0.0.0 serves a room")
    add("--base-path", metavar="P", default="", help="serve under /P, behind a proxy")
    add(
        "--allow-origin",
        metavar="URL",
        action="append",
        default=[],
        help="the address that browsers use behind a proxy, such as https://example.org; may be repeated",
    )
    add("--no-browser", action="store_true", help="do not open a browser")


def run(args: Namespace) -> None:
    names_a_scene = args.file or any(getattr(args, flag) is not None for flag in MODEL_FLAGS)
    serve(args, _first_scene(args) if names_a_scene else None)  # without one, it need not wait for numpy


def _first_scene(args: Namespace) -> str | None:
    from svmviz.hosts.cli.overriding import with_flags
    from svmviz.hosts.cli.source import scene_from
    from svmviz.model.presets import THREE_CASES

    scene = scene_from(args) if args.file else with_flags(THREE_CASES, args)
    return None if scene == THREE_CASES else scene.to_json()


def serve(args: Namespace, first_scene: str | None = None, lecture: Path | None = None) -> None:
    """Serve as the server's flags say, until interrupted."""
    from svmviz.hosts.streamlit.launch import launch

    where = {"host": args.host, "port": args.port, "base_path": args.base_path}
    launch(first_scene, lecture, **where, origins=args.allow_origin, open_browser=not args.no_browser)
