// A page's state, and the edits that the server has not answered yet.
//
// The state is text that only the server reads. Each request sends it with the next edit, and the reply
// replaces it. An edit leaves the queue only with its reply, so a lost socket or server loses nothing.
import { socket } from "./socket.js";

const SETTLE_AFTER_MS = 150;
const MAX_TEXT_BYTES = 5_000_000;
const UNDO_DEPTH = 200;
const REFUSED = [1008, 1009]; // close codes: sending that request again would fail again

let requests = 0;

// Each tab has its own storage, which outlives a reload.
const storage = {
  get: (key) => JSON.parse(sessionStorage.getItem(`svmviz:${key}`)),
  set(key, value) {
    try {
      sessionStorage.setItem(`svmviz:${key}`, JSON.stringify(value));
    } catch {
      // It is full. The page goes on from memory.
    }
  },
};

export class Session {
  constructor(page, home) {
    Object.assign(this, { page, home, state: null, link: null, seen: 0, queue: [], past: [], future: [] });
    Object.assign(this, storage.get(page));
    addEventListener("pagehide", () => this.view && this.store());
  }

  // Arrive by a link, or else with the user's scene and the lecturer's settings from the last page.
  open(view) {
    Object.assign(this, { view, inFlight: null, isStale: true });
    socket.listener = this;
    const link = new URLSearchParams(location.search).get("scene");
    const mine = storage.get("mine");
    if (link !== null && link !== this.link) {
      this.seen = mine?.version ?? 0;
      this.send([{ key: "link", value: link }], { isArrival: true, claims: this.page === this.home });
      return;
    }
    const lecture = link === null ? Object.entries(storage.get("lecture") ?? {}) : [];
    const events = lecture.map(([key, value]) => ({ key, value }));
    if (mine?.version > this.seen) events.unshift({ key: "carry", value: mine.state });
    this.seen = mine?.version ?? 0;
    if (events.length) this.send(events, { isArrival: true });
  }

  close(view) {
    if (this.view !== view) return;
    this.store();
    clearTimeout(this.settling);
    this.view = this.inFlight = null;
    if (socket.listener === this) socket.listener = null;
  }

  // Resolves with the reply. Of a gesture's waiting events, only the newest is worth answering.
  send(events, options = {}) {
    if (events.some(({ value }) => typeof value === "string" && new Blob([value]).size > MAX_TEXT_BYTES)) {
      return this.view.say("That is larger than the limit of 5 MB. The scene is unchanged.", "error");
    }
    const last = this.queue.at(-1);
    if (options.gesture && last?.gesture === options.gesture && last !== this.inFlight?.edit)
      this.queue.pop();
    return new Promise((resolve) => {
      this.queue.push({ events, ...options, resolve });
      this.pump();
    });
  }

  travel(to) {
    this.send([], { travel: to });
  }

  refresh() {
    this.isStale = true;
    this.pump();
  }

  fetchMine() {
    this.send([{ key: "carry", value: storage.get("mine")?.state ?? null }], { isArrival: true });
  }

  async makeMine() {
    await this.send([{ key: "mine", value: true }], { claims: true });
  }

  // One edit is in flight at a time. A request that holds no edit is simply overtaken.
  pump(settle = false) {
    if (!this.view) return;
    const edit = this.queue[0];
    if (socket.isOpen && !this.inFlight?.edit && (edit || this.isStale || settle)) {
      clearTimeout(this.settling);
      const state = edit?.travel ? (this[edit.travel].at(-1) ?? this.state) : this.state;
      const mode = settle && !edit ? "settle" : edit?.gesture ? "gesture" : "edit";
      this.inFlight = { id: ++requests, edit, since: performance.now() };
      this.isStale = false;
      const { sizes, theme, seesBelow } = this.view;
      const events = edit?.events ?? [];
      socket.send({
        id: requests,
        page: this.page,
        state,
        events,
        mode,
        sizes,
        theme,
        sees_below: seesBelow,
      });
    }
    this.showStatus();
  }

  receive(reply) {
    if (reply.id !== this.inFlight?.id) return;
    const { edit } = this.inFlight;
    this.inFlight = null;
    if (edit) this.queue.shift();
    if (reply.state) this.accept(reply, edit ?? {});
    this.isSettled = reply.settled;
    const isCurrent = !this.queue.length;
    this.pump(); // the server works on the next frame while this one is drawn
    this.view.draw(reply, isCurrent);
    if (reply.download && !edit?.keepsFile) this.view.save(reply.download);
    if (!this.inFlight && !reply.settled) this.settling = setTimeout(() => this.pump(true), SETTLE_AFTER_MS);
    if (reply.settled && isCurrent) this.store();
    else this.storing ??= setTimeout(() => this.store(), 300); // browsers limit how often the address may change
    edit?.resolve?.(reply);
  }

  accept(reply, edit) {
    const moved = edit.travel && this[edit.travel].pop();
    if (moved) {
      this[edit.travel === "past" ? "future" : "past"].push(this.state);
      this.gesture = null;
    } else if (reply.undoable && this.state && !(edit.gesture && edit.gesture === this.gesture)) {
      this.past = [...this.past.slice(1 - UNDO_DEPTH), this.state];
      this.future = [];
      this.gesture = edit.gesture;
    }
    const isHome = this.page === this.home;
    const changed = (reply.edited && !edit.isArrival) || edit.claims || (isHome && !this.state);
    if ((changed && reply.mine) || (moved && (reply.mine || isHome))) this.isMine = true;
    Object.assign(this, { state: reply.state, link: reply.link, lecture: reply.lecture });
  }

  store() {
    clearTimeout(this.storing);
    this.storing = null;
    if (!this.state) return;
    if (this.isMine) {
      this.seen = (storage.get("mine")?.version ?? 0) + 1;
      storage.set("mine", { version: this.seen, state: this.state });
      this.isMine = false;
    }
    const queue = this.queue.filter(
      (edit) => !edit.travel && !["open", "export"].includes(edit.events[0]?.key),
    );
    storage.set(this.page, { state: this.state, link: this.link, seen: this.seen, queue });
    storage.set("lecture", this.lecture);
    const url = `${location.pathname}?scene=${this.link}`;
    if (this.isShown && location.pathname + location.search !== url)
      history.replaceState(history.state, "", url);
  }

  // Streamlit changes the address before it takes the old page away.
  get isShown() {
    const base = new URL("..", import.meta.url).pathname;
    return this.view && (location.pathname.slice(base.length).replace(/\/+$/, "") || this.home) === this.page;
  }

  reconnected() {
    this.inFlight = null;
    this.refresh();
  }

  disconnected(code) {
    if (REFUSED.includes(code) && this.inFlight?.edit) {
      this.queue.shift();
      this.view.say("The server refused that. The scene is unchanged.", "error");
    }
    this.inFlight = null;
    this.showStatus();
  }

  showStatus() {
    clearTimeout(this.ticking);
    if (!this.view) return;
    const seconds = this.inFlight ? (performance.now() - this.inFlight.since) / 1000 : 0;
    if (!socket.isOpen && socket.hasFailed) {
      this.view.status("Offline. Your edits are kept, and this page will reconnect by itself.", "offline");
    } else if (seconds > 0.35) this.view.status(`Working… ${seconds.toFixed(0)} s`, "slow");
    else
      this.view.status(
        "",
        this.inFlight || this.queue.length || !this.isSettled || !window.Plotly ? "busy" : "settled",
      );
    if (this.inFlight) this.ticking = setTimeout(() => this.showStatus(), 400);
  }
}
