// A tab with no browser, and an engine small enough to read: its work is a string of letters.
import { Desk } from "../../svmviz/web/desk.js";
import { Session } from "../../svmviz/web/session.js";

export function memoryStore(entries = new Map()) {
  return {
    entries,
    get: (key) => entries.get(key) ?? null,
    set: (key, text) => (text === null ? entries.delete(key) : entries.set(key, text)),
    keys: () => [...entries.keys()],
  };
}

function respond({ id, state, events, mode }) {
  let { work, view, switches } = { ...state, work: state.work ?? "" };
  const [before, messages] = [work, []];
  for (const { key, value } of events) {
    if (key === "add") work += value;
    if (key === "move") work = work.slice(0, -1) + value;
    if (key === "take") work = value ?? "";
    if (key === "pan") view = value;
    if (key === "hide") switches = value;
    if (key === "link" && value.startsWith("#")) work = value.slice(1);
    else if (key === "link") messages.push(["error", "damaged"]);
  }
  const [undoable, settled] = [work !== before, mode !== "gesture"];
  return { id, state: { work, view, switches }, link: `#${work}`, undoable, settled, messages };
}

export class Tab {
  constructor({ shared = memoryStore(), tab = memoryStore(), code = null, offer = null } = {}) {
    Object.assign(this, { store: { shared, tab }, sent: [], unanswered: [], said: [] });
    this.place = { page: "home", code, offer };
    const send = (request) => [this.sent, this.unanswered].forEach((list) => list.push(request));
    const screen = {
      situation: () => ({}),
      draw() {},
      showStatus() {},
      say: (words) => this.said.push(words),
    };
    const write = (page, code) => this.refusesAddress || (this.place = { page, code, offer });
    this.session = new Session({ send, close() {} }, screen);
    this.desk = new Desk(this.session, { home: "home", read: () => this.place, write }, this.store);
    this.desk.arrive(this.place);
    this.session.connected();
  }

  get work() {
    return this.session.draft.work;
  }

  edit(key, value, gesture) {
    this.session.send({ events: [{ key, value }], gesture });
    return this;
  }

  answer() {
    this.session.receive(respond(this.unanswered.shift()));
  }

  async rest() {
    while (this.unanswered.length) await this.answer();
    this.desk.save();
    return this;
  }

  close() {
    this.desk.close();
    this.session.close();
  }

  // The same tab after a reload, or after going to a link.
  load(code = this.place.code) {
    this.close();
    return new Tab({ ...this.store, code, offer: this.place.offer }).rest();
  }
}
