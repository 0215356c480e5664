"""Voting on a claim."""

from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Children, Choice, Group, Text
from svmviz.lessons.kkt.claims import CLAIMS, Claim
from svmviz.lessons.kkt.options import KktState
from svmviz.model.limits import InputError
from svmviz.solver import Solution

QUICK_UP_TO = 20  # points; two of the claims take exact solves to test


def ballot(state: KktState, screen: Screen, solution: Solution) -> Children:
    """The claims by number, as a name would hint at the answer. The verdict waits for a vote."""
    key, vote = chosen(state), state.options.vote
    claim, numbers = CLAIMS[key], [(name, str(k)) for k, name in enumerate(CLAIMS, 1)]
    card = [
        Text(f"“{claim.statement}”", "heading"),
        Choice("vote", "Your vote", vote, [(True, "true"), (False, "false")]),
    ]
    if vote is not None and solution.status != "hidden":
        verdict = f"{'Right' if vote == claim.is_true else 'No'}: it is {str(claim.is_true).lower()}."
        card.append(Text(f"{verdict} {claim.reason}", "good" if vote == claim.is_true else "warning"))
        card.append(Text(_on_this_scene(claim, screen, solution), "small"))
    return [Choice("claim", "Statement", key, numbers, "bare"), Group(card, "card")]


def chosen(state: KktState) -> str:
    """The claim that the options name. An old link names none, but has its scene."""
    if state.options.claim in CLAIMS:
        return state.options.claim
    false = {key: claim for key, claim in CLAIMS.items() if not claim.is_true}
    return next((key for key in false if false[key].scene.problem == state.scene.problem), next(iter(CLAIMS)))


def _on_this_scene(claim: Claim, screen: Screen, solution: Solution) -> str:
    scene, o = solution.scene, solution.proved
    if not (scene.model.has_cap and scene.model.b_is_free) or scene.model.has_rho or scene.is_weighted:
        return "The statements are about the plain soft margin, and your model is another."
    if o is None or not screen.settled:
        return ""
    is_slow = scene.n > QUICK_UP_TO
    fails = screen.remember("claim", (claim.statement, scene.problem), lambda: claim.fails(scene, o), is_slow)
    if fails:
        return "The scene on screen refutes it."
    if claim.is_true or fails is None:
        return ""
    return "The scene on screen does not refute it. Choose the statement again for one that does."


def choose(state: KktState, key: str, screen: Screen) -> KktState:
    """Another claim, on its own scene."""
    if key not in CLAIMS:
        raise InputError("There is no such statement.")
    claim, vote = CLAIMS[key], state.options.vote if key == chosen(state) else None
    state = state.with_new_scene(claim.scene, mine=False).with_selected(claim.point)
    return state.with_options(claim=key, vote=vote)
