"""A browser tab without the browser: it sends events to a page and keeps the reply."""

import json

from svmviz import Scene
from svmviz.engine.protocol import Event, Request
from svmviz.engine.respond import respond


class Tab:
    def __init__(self, page="playground", scene=None):
        self.page, self.memory, self.reply = page, None, {}
        self._ask([Event("carry", scene.to_json())] if scene is not None else [])

    def _ask(self, events, mode="edit"):
        request = Request(0, self.page, self.reply.get("state"), events, mode, {"main": (800, 560)})
        reply, self.memory = respond(request, self.memory)
        self.reply = json.loads(reply)
        return self

    def send(self, key, value=None, mode="edit", **fields):
        """One event, as JSON would carry it."""
        return self._ask([Event(key, json.loads(json.dumps(value)), **fields)], mode)

    def settle(self):
        return self._ask([], "settle")

    @property
    def state(self):
        return json.loads(self.reply["state"])

    @property
    def scene(self):
        return Scene.from_dict(self.state)

    @property
    def errors(self):
        return [words for look, words in self.reply["messages"] if look == "error"]

    def widgets(self, kind=None):
        """The frame's widgets of one type, or all."""

        def walk(children):
            for child in children:
                yield child
                yield from walk(child.get("children", []))

        found = walk(widget for part in self.reply["frame"].values() for widget in part)
        return [widget for widget in found if kind in (None, widget["type"])]

    @property
    def words(self):
        """All the frame's prose and read-outs."""
        parts = ("label", "text", "aside", "detail")
        return "\n".join(" ".join(w.get(part, "") for part in parts) for w in self.widgets() if "text" in w)
