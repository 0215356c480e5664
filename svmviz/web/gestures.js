// What the pointer does in a plot, reported as the events that its widget names.
import { element } from "./dom.js";
import { Keys } from "./keys.js";
import { Runs } from "./undo.js";

// In pixels: how near a handle must be to be dragged, how near to be clicked, and how far a click may wander.
const POINTERS = {
  mouse: { reach: 14, aim: 14, slop: 4 },
  pen: { reach: 18, aim: 12, slop: 8 },
  touch: { reach: 24, aim: 13, slop: 12 },
};
const RADIANS_A_PIXEL = 0.008; // by which a drag turns a 3-D plot
const DOUBLE_CLICK_MS = 500;
const REST_MS = 40; // over two frames of a display

export class Gestures {
  constructor(plot) {
    this.plot = plot;
    this.pointers = new Map();
    this.runs = new Runs();
    const keys = new Keys(this);
    [this.ring, this.ghost, this.tip] = ["ring", "ghost", "tip"].map((name) =>
      element(`div.${name}`, { hidden: "" }),
    );
    const { canvas } = plot;
    canvas.append(this.ring, this.ghost, this.tip);
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    const on = (type, handle) =>
      canvas.addEventListener(type, (event) => plot.widget && plot.axes && handle(event), { passive: false });
    on("pointerdown", (event) => this.down(event));
    on("pointermove", (event) => this.move(event));
    // A browser holds a move back until its next frame. That paces a drag, but only delays one that resumes.
    on("pointerrawupdate", (event) => event.timeStamp - this.press?.movedAt > REST_MS && this.move(event));
    on("pointerup", (event) => this.up(event));
    on("pointercancel", (event) => this.up(event));
    on("pointerleave", () => this.hover(null));
    on("contextmenu", (event) => this.remove(event));
    on("wheel", (event) => this.wheel(event));
    on("keydown", (event) => keys.press(event));
    // A finger on empty space may scroll the page. One on a handle, or two, are the plot's.
    on(
      "touchstart",
      (event) => (this.press?.hit?.group.drag || event.touches.length > 1) && event.preventDefault(),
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
  hit(at, reach = POINTERS.mouse.reach) {
    let best = null;
    let nearest = reach;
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
    // On a Mac, Ctrl + click is a right click, and `contextmenu` follows.
    if (event.button !== 0 || event.ctrlKey || this.isRenumbering) return;
    const at = this.pixels(event);
    const pointer = POINTERS[event.pointerType] ?? POINTERS.mouse;
    this.pointers.set(event.pointerId, at);
    this.plot.canvas.setPointerCapture(event.pointerId);
    this.plot.canvas.focus({ preventScroll: true, focusVisible: false });
    const hasMoved = this.pointers.size > 1;
    const hit = hasMoved ? null : this.hit(at, pointer.reach);
    const isInside = distance(this.plot.clamp(at), at) === 0;
    const isFinger = pointer === POINTERS.touch;
    this.press = { hit, at, pointer, isFinger, isInside, hasMoved, gesture: Math.random(), ...this.grip() };
    this.press.movedAt = event.timeStamp;
    this.hover(null);
    if (!isFinger) this.begin(this.press); // a finger may only be starting to scroll
  }

  begin({ hit, at, isInside, gesture }) {
    if (hit) this.pick(hit.g, hit.index);
    else if (isInside) this.send(this.widget.scrub, this.plot.toData(at), gesture);
  }

  // Where the pointers are, and what the plot shows under them.
  grip() {
    const [a, b = a] = this.pointers.values();
    const centre = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { centre, spread: distance(a, b), box: this.box(), camera: this.widget.camera };
  }

  box() {
    const asked = this.plot.view.session.queue.length && this.askedBox;
    return asked || this.plot.axes.flatMap((axis) => axis.range);
  }

  move(event) {
    const at = this.pixels(event);
    const { press, plot } = this;
    if (!press || !this.pointers.has(event.pointerId)) return this.hover(at);
    if (distance(at, this.pointers.get(event.pointerId)) === 0) return;
    this.pointers.set(event.pointerId, at);
    if (!press.hasMoved) {
      const isUpOrDown = Math.abs(at[1] - press.at[1]) > Math.abs(at[0] - press.at[0]);
      const isScrolling = press.isFinger && isUpOrDown && !press.hit?.group.drag;
      if (distance(at, press.at) <= press.pointer.slop || isScrolling) return;
      press.hasMoved = true;
      if (press.isFinger && press.hit?.group.drag) this.pick(press.hit.g, press.hit.index);
    }
    press.movedAt = event.timeStamp;
    if (press.hit?.group.drag) {
      // The ghost is the browser's own, so the held point keeps up with the pointer whatever a frame takes.
      const to = plot.clamp(at.map((v, k) => v + press.hit.pixels[k] - press.at[k]));
      place(this.ghost, to);
      this.ring.hidden = true;
      this.send(press.hit.group.drag, [press.hit.index, ...plot.toData(to)], press.gesture);
    } else if (press.camera) {
      const [across, down] = at.map((v, k) => RADIANS_A_PIXEL * (v - press.at[k]));
      this.send("camera", [press.camera[0] - across, press.camera[1] + down], press.gesture);
    } else if (this.widget.scrub && this.pointers.size === 1) {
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
    const hasWandered = distance(this.pixels(event), press.at) > 2 * press.pointer.slop;
    if (!press.hasMoved && !hasWandered && event.type === "pointerup") this.click(press, event);
  }

  click(press, { shiftKey, timeStamp }) {
    const { at, pointer } = press;
    const hit = press.isFinger && this.widget.click ? this.hit(at, pointer.aim) : press.hit;
    if (press.isFinger) this.begin({ ...press, hit });
    if (hit) return this.hover(at, pointer.reach);
    const last = this.lastClick;
    const isDouble =
      last && timeStamp - last.timeStamp < DOUBLE_CLICK_MS && distance(at, last.at) <= pointer.aim;
    this.lastClick = { at, timeStamp };
    if (press.isInside && !isDouble) this.send(this.widget.click, [...this.plot.toData(at), shiftKey]);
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
    const factor = 1.005 ** Math.max(-50, Math.min(50, event.deltaY));
    this.pan(this.box(), at, at, factor, this.runs.gesture("wheel", event.timeStamp));
  }

  remove(event) {
    const at = this.pixels(event);
    if (!this.removal(at)) return;
    event.preventDefault();
    if (this.press) return; // a long touch also asks for the menu
    this.plot.view.inTurn(() => this.removal(at) && this.send(...this.removal(at)));
  }

  // The event that removes the handle at this pixel, and its value.
  removal(at) {
    const hit = this.widget && this.hit(at);
    const key = hit && this.removeKeys[hit.g];
    return key ? [key, hit.index] : null;
  }

  get removeKeys() {
    return this.widget.handles.map((group, g) => group.remove || (g === 0 && this.widget.remove));
  }

  // Until a removal's frame comes, the handles on screen have numbers that belong to others.
  get isRenumbering() {
    const { queue, isConnected } = this.plot.view.session;
    return isConnected && queue.some(({ events }) => this.removeKeys.includes(events[0]?.key));
  }

  pick(g, index) {
    this.active = { g, index };
    this.send(this.widget.handles[g].pick, index);
    this.update();
  }

  hover(at, reach) {
    this.hovering = at;
    const hit = at && this.hit(at, reach);
    const text = hit?.group.tips[hit.index];
    const overHandle = hit?.group.drag ? "grab" : "pointer";
    const elsewhere = (this.widget.click && "crosshair") || (this.widget.camera ? "grab" : "");
    this.plot.canvas.style.cursor = hit ? overHandle : elsewhere;
    this.tip.hidden = !text;
    if (!text) return;
    place(this.plot.view.labels.set(this.tip, text), hit.pixels);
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
