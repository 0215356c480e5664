"""Scenes, their JSON and their links."""

import json
import zlib
from base64 import urlsafe_b64encode
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz import InputError, Scene, solve
from svmviz.io import links
from svmviz.io.files import read_file
from svmviz.model import presets
from svmviz.model.datasets import GENERATORS, generate
from svmviz.model.scene import Source

MINIMAL = {
    "version": 1,
    "points": [[0, 0], [2, 0]],
    "labels": [-1, 1],
    "model": {"form": "C", "C": 0.1, "offset": True, "kernel": {"name": "linear"}},
}
FULL = presets.MOONS.with_display(title="$5 <b>", axes=("é", "y"), view=(-1, 1, -2, 2), overlays=("w",))

json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["C", "poly", 10**400]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["name", "C", "view", "x"]), inner)
    ),
    max_leaves=6,
)


def changed(**fields):
    return json.dumps(MINIMAL | fields)


def as_code(data):
    return "1." + urlsafe_b64encode(zlib.compress(data)).decode()


def test_numbers_mean_the_decimals_as_written():
    assert Scene.from_json(changed()).template.cap == Fraction(1, 10)


def test_json_and_links_keep_the_whole_scene():
    assert Scene.from_json(FULL.to_json()) == FULL
    assert links.from_link(links.to_link(FULL, "https://example.org/svm/kkt")) == FULL


def test_a_link_of_version_1_still_opens():
    link = (
        "http://127.0.0.1:8501/?scene="
        "1.eJwljDsKAzEMRO8ytbLYKdXuMcwWDpHBxJ8gO2kW3z1aUszAPB5z4is6cm9gT3j33OYAh-DIHRTu1g"
        "ehxIeUC988edu1P6WAT6SuFYwdZGG32UVPacgET_0I4SXa_mqLVUwtuUlUrLV-6ZMlzQ"
    )
    assert links.from_link(link) == Scene.from_json(changed())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scene_file_in_any_unicode_encoding(encoding):
    assert read_file(("\r\n" + FULL.to_json()).encode(encoding)) == FULL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ("[]", "must be a JSON object"),
        ("[" * 100_000, "nested more than"),
        (changed(note=json.loads("[" * 20 + "]" * 20)), "nested more than"),
        (" " * 5_000_001, "limit of 5 MB"),
        (changed(version=2), "not version 2"),
        (changed(labels=[1]), "2 points but 1 labels"),
        (changed(labels=[0, 1]), "1 or -1, not 0"),
        (changed(points=[[0, 0], [1]]), "Point 2 does not have as many"),
        (changed(points=[[0, 0], [1, float("nan")]]), "Coordinate 2 of point 2"),
        (changed(points=[[0, 0], [1e10, 0]]), "Coordinate 1 of point 2"),
        (changed(points=[[0, 0]] * 10_001, labels=[1] * 10_001), "limit of 10,000"),
        (changed(model={"form": "C"}), 'no "C"'),
        (changed(model={"form": "C", "C": 0}), "C must be between"),
        (changed(model={"form": "nu", "nu": 1.5}), "nu must be between"),
        (changed(model={"form": "hard", "ofset": False}), 'unknown key "ofset"'),
        (changed(model={"form": "hard", "kernel": {"name": "rbf"}}), 'no "gamma"'),
        (changed(model={"form": "hard", "kernel": {"name": "sigmoid"}}), "sigmoid"),
        (changed(model={"form": "hard", "kernel": {"name": "poly", "degree": 11}}), "between 1 and 10"),
        (changed(display={"view": [1, 1, 0, 2]}), "The view"),
        (changed(display={"title": "\ud800"}), "not valid"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_scene_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Scene.from_json(text)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (links.encode(MINIMAL)[:-3], "damaged"),
        (links.encode(MINIMAL).replace("A", "B").replace("M", "N"), "damaged"),
        ("", "damaged"),
        ("1.é", "damaged"),
        ("2.abc", "newer svmviz"),
        ("1." + "A" * 9000, "limit of 8,000"),
        (as_code(b" " * 5_500_000), "damaged"),
        (links.TOO_LARGE, "Open its file"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_link_gets_its_cause(code, cause):
    with pytest.raises(InputError, match=cause):
        links.decode(code)


def test_a_large_scene_has_no_link():
    with pytest.raises(InputError, match="too large for a link"):
        links.to_link(presets.generated(Source("moons", 5000)))


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.data())
def test_any_change_to_a_scene_gives_a_scene_or_a_message(data):
    document = part = json.loads(FULL.with_points(FULL.X[:2], FULL.y[:2]).to_json())
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not isinstance(part[key], dict | list) or data.draw(st.booleans()):
            break
        part = part[key]
    part[key] = data.draw(json_values)
    try:
        scene = Scene.from_dict(links.decode(as_code(json.dumps(document).encode())))
    except InputError as error:
        assert 10 < len(str(error)) < 700
    else:
        assert links.from_link(links.to_link(scene)) == scene


def test_arrays_may_have_labels_0_and_1_and_a_parameter_chooses_its_form():
    scene = Scene.from_arrays(np.eye(2), np.array([0, 1]), nu=np.float64(0.25), kernel="rbf")
    assert (scene.labels, scene.model.form, scene.model.parameters) == (
        (-1, 1),
        "nu",
        {"nu": 0.25, "gamma": 1},
    )
    with pytest.raises(InputError, match="n × 2"):
        Scene.from_arrays(np.eye(3), [1, 1, -1])


@pytest.mark.parametrize("name", GENERATORS)
def test_generators_are_seeded_and_give_short_decimals(name):
    (X, y), (again, _), (other, _) = (generate(name, 30, 0.4, seed) for seed in (1, 1, 2))
    assert X.shape == (30, 2) and set(y) == {1, -1}
    assert (again == X).all() and (other != X).any() and (X.round(2) == X).all()


def test_the_separable_generator_is_separable_at_any_noise():
    for noise in (0, 1):
        assert solve(Scene.from_arrays(*generate("separable", 300, noise), form="hard")).status == "optimal"
