"""The playground in a notebook's cell, as an anywidget."""

from svmviz.hosts.notebook.playground import Playground
from svmviz.model.presets import THREE_CASES
from svmviz.model.scene import Scene

__all__ = ["Playground", "widget"]


def widget(scene: Scene = THREE_CASES, height: int = 620) -> Playground:
    """The live playground, for a notebook.

    Parameters
    ----------
    scene
        The points and the model to start with. By default, the playground's first example.
    height
        In pixels. The width is the cell's.

    Returns
    -------
    Playground
        A widget. Its `scene` and `solution` follow the picture, and setting `scene` changes the picture.

    Examples
    --------
    >>> playground = svmviz.widget(svmviz.Scene.from_arrays([[0, 0], [2, 0]], [-1, 1], C=1))
    >>> playground.scene = playground.scene.with_model(C=10)
    >>> playground.solution.w
    array([1., 0.])
    """
    return Playground(scene=scene, height=height)
