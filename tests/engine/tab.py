"""A browser tab without the browser: it sends events to a page and keeps the reply."""

import json

from svmviz import Scene
from svmviz.engine.protocol import Event, Parts, Request
from svmviz.engine.respond import respond
from svmviz.hosts.course import course as built_in
from svmviz.io import links

STEPS = [(page, step.name) for page in built_in().order for step in built_in().page(page).steps]


class Tab:
    def __init__(self, page="playground", scene=None, course=None, embed=None, follows_up=False):
        self.course, self.page, self.embed = course or built_in(), page, embed
        self.memory, self.parts, self.reply, self.follows_up = None, {}, {}, follows_up
        self._ask([Event("take", scene.to_json())] if scene is not None else [])

    def _ask(self, events, mode="edit", sees_all=True):
        request = Request(
            0,
            self.page,
            Parts(**self.parts),
            events,
            mode,
            {"main": (800, 560)},
            sees_all,
            embed=self.embed,
            sees_menus=sees_all,
        )
        reply, self.memory = respond(self.course, request, self.memory, follows_up=self.follows_up)
        self.reply = json.loads(reply)
        self.parts = self.reply.get("state", self.parts)
        return self

    def send(self, key, value=None, mode="edit", **fields):
        """One event, as JSON would carry it. A step may be given by its number in release 0.1."""
        if key == "step" and isinstance(value, int) and (step := self.course.page(self.page).find(value)):
            value = step.name
        return self._ask([Event(key, json.loads(json.dumps(value)), **fields)], mode)

    def drag(self, i, x, y):
        """One frame of a drag, with the table and the menus out of sight, as the browser asks for it."""
        return self._ask([Event("move", [i, float(x), float(y)])], "gesture", sees_all=False)

    def restore(self, work):
        """What undo does."""
        self.parts = self.parts | {"work": work}
        return self.send("restored")

    def settle(self):
        """Ask for the settled frame, until any long run has ended."""
        while not self._ask([], "settle").reply["settled"]:
            pass
        return self

    @property
    def state(self):
        """The work with the view and the switches, as a link holds them."""
        link = self.reply["link"]
        return json.loads(self.parts["work"]) if link == links.TOO_LARGE else links.decode(link)

    @property
    def prose(self):
        return "\n".join(widget["html"] for widget in self.widgets("prose"))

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
        """All the frame's sentences and read-outs, but for the page's own prose."""
        parts = ("label", "text", "aside", "detail")
        return "\n".join(" ".join(w.get(part, "") for part in parts) for w in self.widgets() if "text" in w)
