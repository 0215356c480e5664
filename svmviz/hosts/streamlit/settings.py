"""What the `svmviz` command tells the server, which Streamlit then starts in the same process."""

from dataclasses import dataclass
from pathlib import Path

from svmviz.hosts.course import HOME


@dataclass
class Settings:
    """The defaults are those of `streamlit run app.py`."""

    first_scene: str | None = None  # as JSON: what `svmviz FILE` puts in the playground
    lecture: Path | None = None
    origins: tuple[str, ...] = ()  # of the pages that may use the sockets, besides the server's own
    is_on_loopback: bool = True

    @property
    def first_page(self) -> str:
        """The one that the command opens."""
        return "lecture" if self.lecture else HOME

    @property
    def is_private(self) -> bool:
        """Whether it shows a file that was meant for this machine alone."""
        return self.is_on_loopback and bool(self.first_scene or self.lecture)


settings = Settings()
