// What the keyboard does in a plot.
import { Runs } from "./undo.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TURNS = { n: 1, p: -1 };
const [NUDGE, PAN] = [5, 30]; // pixels for each press
const WITH_SHIFT = 5; // presses

export class Keys {
  constructor(gestures) {
    this.gestures = gestures;
    this.plot = gestures.plot;
    this.runs = new Runs();
  }

  press(event) {
    const action = event.ctrlKey || event.metaKey || event.altKey ? null : this.meaning(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    this.plot.view.inTurn(() => this.plot.widget && action());
  }

  meaning({ key, shiftKey, timeStamp }) {
    const { keys } = this.plot.widget;
    const command = (shiftKey && keys[`Shift+${key}`]) || keys[key] || keys[key.toLowerCase()];
    const turn = TURNS[key.toLowerCase()];
    const direction = ARROWS[key]?.map((v) => (shiftKey ? WITH_SHIFT * v : v));
    if (command) return () => this.gestures.send(...command);
    if (turn) return () => this.pickNeighbour(turn);
    return direction ? () => this.nudge(direction, timeStamp) : null;
  }

  pickNeighbour(turn) {
    const { active } = this.gestures;
    const all = this.plot.widget.handles.flatMap((group, g) => group.xy.map((_, index) => [g, index]));
    const now = all.findIndex(([g, index]) => g === active?.g && index === active.index);
    if (all.length) this.gestures.pick(...all.at((now < 0 && turn < 0 ? -1 : now + turn) % all.length));
  }

  // An arrow key moves the active handle, or else the view. Presses may come faster than frames.
  nudge(direction, time) {
    const { plot, gestures } = this;
    const { active } = gestures;
    const group = plot.widget.handles[active?.g];
    if (!group?.drag) return this.pan(direction, time);
    const gesture = this.runs.gesture(`${active.g} ${active.index}`, time);
    const waiting = plot.view.session.queue.findLast((edit) => edit.gesture === gesture);
    const from = waiting?.events[0].value.slice(1) ?? group.xy[active.index];
    const [x, y] = plot.toPixels(from);
    const to = group.step
      ? from.map((v, k) => v + (group.step[k] ?? group.step) * direction[k])
      : plot.toData([x + NUDGE * direction[0], y - NUDGE * direction[1]]);
    gestures.send(group.drag, [active.index, ...to.map((v, k) => (direction[k] ? v : from[k]))], gesture);
  }

  pan(direction, time) {
    const centre = this.plot.axes.map((axis) => axis._offset + axis._length / 2);
    const to = [centre[0] - PAN * direction[0], centre[1] + PAN * direction[1]];
    this.gestures.pan(this.gestures.box(), centre, to, 1, this.runs.gesture("pan", time));
  }
}
