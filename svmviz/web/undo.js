// Undo and redo, one gesture at a time.
const DEPTH = 200;
const PAUSE_MS = 800; // a longer pause between key presses starts a new gesture

export class Undo {
  constructor() {
    this.works = { past: [], future: [] };
    this.gesture = null;
  }

  // Note the work as it was before an edit. Further edits of the same gesture add nothing.
  record(work, gesture) {
    if (gesture && gesture === this.gesture) return;
    this.works = { past: [...this.works.past.slice(1 - DEPTH), work], future: [] };
    this.gesture = gesture;
  }

  // The nearest work in the "past" or the "future", or undefined.
  peek(to) {
    return this.works[to].at(-1);
  }

  travel(to, present) {
    this.works[to].pop();
    this.works[to === "past" ? "future" : "past"].push(present);
    this.gesture = null;
  }
}

// Key presses and turns of the wheel have no beginning or end. A run of like ones counts as one gesture.
export class Runs {
  gesture(kind, time) {
    if (kind !== this.kind || time - this.time > PAUSE_MS) this.current = Math.random();
    Object.assign(this, { kind, time });
    return this.current;
  }
}
