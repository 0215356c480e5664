// What the pointer and the keyboard do in a plot, reported as the events that its widget names.
import { element, setLabel } from "./dom.js";

const REACH = { mouse: 14, pen: 18, touch: 26 }; // pixels within which a handle is hit
const SLOP = 4; // pixels that a click may wander
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Gestures {
  constructor(plot) {
    this.plot = plot;
    this.pointers = new Map();
    [this.ring, this.ghost, this.tip] = ["ring", "ghost", "tip"].map((name) =>
      element(`div.${name}`, { hidden: "" }),
    );
    const { canvas } = plot;
    canvas.append(this.ring, this.ghost, this.tip);
    Object.assign(canvas, { tabIndex: 0, role: "application" });
    const on = (type, handle) =>
      canvas.addEventListener(type, (event) => plot.axes && handle(event), { passive: false });
    on("pointerdown", (event) => this.down(event));
    on("pointermove", (event) => this.move(event));
    on("pointerup", (event) => this.up(event));
    on("pointercancel", (event) => this.up(event));
    on("pointerleave", () => this.hover(null));
    on("contextmenu", (event) => this.remove(event));
    on("wheel", (event) => this.wheel(event));
    on("keydown", (event) => this.key(event));
    // A finger on empty space may scroll the page. One on a handle, or two, are the plot's.
    on(
      "touchstart",
      (event) => (this.press?.hit || this.widget.scrub || event.touches.length > 1) && event.preventDefault(),
    );
  }

  get widget() {
    return this.plot.widget;
  }

  send(key, value, gesture) {
    if (key) this.plot.view.send({ key, value }, gesture);
  }

  pixels(event) {
    // Measuring forces a layout, so a drag measures once.
    if (!this.press) this.corner = this.plot.canvas.getBoundingClientRect();
    const { left, top } = this.corner;
    return [event.clientX - left, event.clientY - top];
  }

  // The nearest handle in reach; of equally near ones, the one on top.
  hit(at, pointerType) {
    let best = null;
    let nearest = REACH[pointerType] ?? REACH.mouse;
    this.widget.handles.forEach((group, g) =>
      group.xy.forEach((point, index) => {
        const pixels = this.plot.toPixels(point);
        const away = distance(pixels, at);
        if (away <= nearest) [best, nearest] = [{ group, g, index, pixels }, away];
      }),
    );
    return best;
  }

  down(event) {
    if (event.button !== 0) return;
    const at = this.pixels(event);
    const isInside = distance(this.plot.clamp(at), at) === 0;
    this.pointers.set(event.pointerId, at);
    this.plot.canvas.setPointerCapture(event.pointerId);
    this.plot.canvas.focus({ preventScroll: true });
    const hit = this.pointers.size === 1 ? this.hit(at, event.pointerType) : null;
    this.press = {
      hit,
      at,
      isInside,
      gesture: Math.random(),
      hasMoved: this.pointers.size > 1,
      ...this.grip(),
    };
    if (hit) this.pick(hit.g, hit.index);
    else if (isInside) this.send(this.widget.scrub, this.plot.toData(at), this.press.gesture);
    this.hover(null);
  }

  // Where the pointers are, and what the plot shows under them.
  grip() {
    const [a, b = a] = this.pointers.values();
    const centre = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { centre, spread: distance(a, b), box: this.box() };
  }

  box() {
    const asked = this.plot.view.session.queue.length && this.askedBox;
    return asked || this.plot.axes.flatMap((axis) => axis.range);
  }

  move(event) {
    const at = this.pixels(event);
    const { press, plot } = this;
    if (!press || !this.pointers.has(event.pointerId)) return this.hover(at);
    this.pointers.set(event.pointerId, at);
    press.hasMoved ||= distance(at, press.at) > SLOP;
    if (!press.hasMoved) return;
    if (press.hit?.group.drag) {
      // The ghost is the browser's own, so the held point keeps up with the pointer whatever a frame takes.
      const to = plot.clamp(at.map((v, k) => v + press.hit.pixels[k] - press.at[k]));
      place(this.ghost, to);
      this.ring.hidden = true;
      this.send(press.hit.group.drag, [press.hit.index, ...plot.toData(to)], press.gesture);
    } else if (this.widget.scrub) {
      this.send(this.widget.scrub, plot.toData(plot.clamp(at)), press.gesture);
    } else {
      const now = this.grip();
      this.pan(
        press.box,
        press.centre,
        now.centre,
        press.spread && now.spread ? press.spread / now.spread : 1,
        press.gesture,
      );
    }
  }

  up(event) {
    const { press } = this;
    if (!this.pointers.delete(event.pointerId) || !press) return;
    this.press = null;
    this.pointers.clear();
    this.ghost.hidden = true;
    this.update();
    if (press.hasMoved || event.type === "pointercancel") return;
    if (!press.hit && press.isInside)
      this.send(this.widget.click, [...this.plot.toData(press.at), event.shiftKey]);
    if (press.hit) this.hover(press.at, event.pointerType);
  }

  // Report the box in which what was under the pixel `from` is under `to`, `factor` times as far out.
  pan(box, from, to, factor, gesture) {
    this.askedBox = this.plot.axes.flatMap((axis, k) => {
      const share = (pixel) => Math.abs(k - (pixel[k] - axis._offset) / axis._length);
      const [low, span] = [box[2 * k], box[2 * k + 1] - box[2 * k]];
      const start = low + span * (share(this.plot.clamp(from)) - factor * share(this.plot.clamp(to)));
      return [start, start + factor * span];
    });
    this.send(this.widget.pan, this.askedBox, gesture);
  }

  wheel(event) {
    if (!this.widget.pan || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const at = this.pixels(event);
    this.pan(this.box(), at, at, 1.005 ** Math.max(-50, Math.min(50, event.deltaY)), "wheel");
  }

  remove(event) {
    const hit = this.widget.remove && this.hit(this.pixels(event), "mouse");
    if (!hit || hit.g) return;
    event.preventDefault();
    if (!this.press) this.send(this.widget.remove, hit.index); // a long touch also asks for the menu
  }

  pick(g, index) {
    this.active = { g, index };
    this.nudged = null;
    this.send(this.widget.handles[g].pick, index);
    this.update();
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { keys, handles } = this.widget;
    const command =
      (event.shiftKey && keys[`Shift+${event.key}`]) || keys[event.key] || keys[event.key.toLowerCase()];
    const turn = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (command) {
      this.nudged = null;
      this.send(...command);
    } else if (turn) {
      const all = handles.flatMap((group, g) => group.xy.map((_, index) => [g, index]));
      const now = all.findIndex(([g, index]) => g === this.active?.g && index === this.active.index);
      if (all.length) this.pick(...all.at((now < 0 && turn < 0 ? -1 : now + turn) % all.length));
    } else if (event.key in ARROWS) {
      this.nudge(ARROWS[event.key].map((v) => v * (event.shiftKey ? 5 : 1)));
    } else return;
    event.preventDefault();
  }

  // An arrow key moves the active handle, or else the view. Presses may come faster than frames.
  nudge(direction) {
    const { plot, active } = this;
    const group = this.widget.handles[active?.g];
    if (!group?.drag) {
      const centre = plot.axes.map((axis) => axis._offset + axis._length / 2);
      return this.pan(
        this.box(),
        centre,
        [centre[0] - 30 * direction[0], centre[1] + 30 * direction[1]],
        1,
        "keys",
      );
    }
    const from = (plot.view.session.queue.length && this.nudged) || group.xy[active.index];
    const [x, y] = plot.toPixels(from);
    const to = group.step
      ? from.map((v, k) => v + group.step * direction[k])
      : plot.toData([x + 5 * direction[0], y - 5 * direction[1]]);
    this.nudged = to.map((v, k) => (direction[k] ? v : from[k]));
    this.send(group.drag, [active.index, ...this.nudged], `keys ${active.g} ${active.index}`);
  }

  hover(at, pointerType = "mouse") {
    this.hovering = at;
    const hit = at && this.hit(at, pointerType);
    const text = hit?.group.tips[hit.index];
    this.plot.canvas.style.cursor = hit
      ? hit.group.drag
        ? "grab"
        : "pointer"
      : this.widget.click
        ? "crosshair"
        : "";
    this.tip.hidden = !text;
    if (!text) return;
    place(setLabel(this.tip, text), hit.pixels);
    this.tip.classList.toggle("left", hit.pixels[0] > this.plot.size[0] - 220);
    this.tip.classList.toggle("above", hit.pixels[1] > this.plot.size[1] - 170);
  }

  // After each frame: the ring follows the selection, and the tip the numbers.
  update() {
    const { handles } = this.widget;
    if (!this.plot.axes) return void (this.ring.hidden = true);
    const held = handles[this.active?.g];
    if (this.plot.view.isCurrent && !(held && !held.pick && held.xy[this.active.index])) {
      const g = handles.findIndex((group) => group.selected !== null);
      this.active = g < 0 ? null : { g, index: handles[g].selected };
    }
    const point = handles[this.active?.g]?.xy[this.active.index];
    const at = point && this.plot.toPixels(point);
    if (at && this.ghost.hidden && distance(this.plot.clamp(at), at) < 1) place(this.ring, at);
    else this.ring.hidden = true;
    if (this.hovering) this.hover(this.hovering);
  }
}

function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

function place(node, [x, y]) {
  node.style.transform = `translate(${x}px, ${y}px)`;
  node.hidden = false;
}
