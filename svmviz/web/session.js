// The edits that the engine has not answered yet, and the turns of request and reply.
//
// A draft is one piece of work on one page. Its `work` and `view` are text that only the engine reads. Each
// request sends them with the next edit, and the reply replaces them. An edit leaves the queue only with its
// reply, so a lost socket or server loses nothing.
import { Undo } from "./undo.js";

const SETTLE_AFTER_MS = 150;

export function newDraft(page, fields = {}) {
  const blank = { id: newId(), work: null, view: null, link: null, title: "", source: null, editedAt: 0 };
  return { ...blank, ...fields, page, undo: new Undo() };
}

export function newId() {
  return Math.random().toString(36).slice(2);
}

// The screen has `situation(draft)`, which gives the rest of a request; `draw(reply, edit)`; `showStatus()`;
// `followUp(message)`; and `say(words, look)`.
export class Session {
  constructor(channel, screen) {
    Object.assign(this, { channel, screen });
    this.draft = null; // the one that is to be on screen
    this.switches = null;
    this.queue = [];
    this.inFlight = null;
    this.requests = 0;
    this.isConnected = false;
    this.absence = ""; // why it is not connected
    this.isStale = false;
    this.isSettled = false;
  }

  show(draft) {
    this.draft = draft;
    this.isStale = true;
  }

  // Resolves with the reply, or with null if none is needed. An edit has `events`, and may have:
  //   draft      the one to edit, if not the current one
  //   gesture    what ties the edits of one drag or slide together
  //   travel     "past" or "future", to undo or redo
  //   takes      a draft whose work, as it is when this edit's turn comes, is the first event's value
  //   isArrival  not the user's own change, so there is nothing to undo or to keep
  send(edit) {
    const last = this.queue.at(-1);
    const isOvertaken = edit.gesture && last?.gesture === edit.gesture && last !== this.inFlight?.edit;
    if (isOvertaken) this.queue.pop().resolve(null);
    return new Promise((resolve) => {
      this.queue.push({ draft: this.draft, ...edit, resolve });
      this.pump();
    });
  }

  travel(to, draft = this.draft) {
    return this.send({ events: [{ key: "restored" }], travel: to, draft });
  }

  // One edit is in flight at a time. A request that holds no edit is simply overtaken.
  pump(settle = false) {
    if (this.isConnected && !this.inFlight?.edit) {
      while (leadsNowhere(this.queue[0])) this.queue.shift().resolve(null);
      if (this.queue.length || this.isStale || settle) this.request(this.queue[0], settle);
    }
    this.screen.showStatus();
  }

  request(edit, settle) {
    clearTimeout(this.settling);
    const draft = edit?.draft ?? this.draft;
    const work = edit?.travel ? draft.undo.peek(edit.travel) : draft.work;
    const events = edit?.takes ? [{ ...edit.events[0], value: edit.takes.work }] : (edit?.events ?? []);
    let mode = edit?.gesture ? "gesture" : "edit";
    if (settle && !edit) mode = "settle";
    if (draft === this.draft) this.isStale = false;
    this.inFlight = { id: ++this.requests, edit, draft, mode, since: performance.now() };
    const state = { work, view: draft.view, switches: this.switches };
    const { id } = this.inFlight;
    this.channel.send({ id, page: draft.page, state, events, mode, ...this.screen.situation(draft) });
  }

  receive(reply) {
    if (reply.values) return this.screen.followUp(reply); // no reply, but numbers for the frame of that id
    if (reply.id !== this.inFlight?.id) return;
    const { edit, draft, mode } = this.inFlight;
    this.inFlight = null;
    if (edit) this.queue.shift();
    if (reply.state) this.accept(reply, draft, edit ?? {});
    this.isSettled = reply.settled;
    // The engine works on the next frame while this one is drawn. A long run goes on at once.
    this.pump(mode === "settle" && !reply.settled);
    if (!this.inFlight && !reply.settled) this.settling = setTimeout(() => this.pump(true), SETTLE_AFTER_MS);
    edit?.resolve(reply);
    this.screen.draw(reply, { ...edit, draft, mode });
  }

  accept({ state, link, title, undoable }, draft, edit) {
    if (edit.travel) draft.undo.travel(edit.travel, draft.work);
    else if (undoable && !edit.isArrival) draft.undo.record(draft.work, edit.gesture);
    if (edit.travel || (undoable && !edit.isArrival)) draft.editedAt = Date.now();
    Object.assign(draft, { work: state.work, view: state.view, link, title });
    this.switches = state.switches;
  }

  refresh() {
    this.isStale = true;
    this.pump();
  }

  connected() {
    Object.assign(this, { isConnected: true, absence: "", inFlight: null });
    this.refresh();
  }

  disconnected(words, wasRefused = false) {
    if (wasRefused && this.inFlight?.edit) {
      this.queue.shift().resolve(null); // sending it again would fail again
      this.screen.say("The server refused that. The scene is unchanged.", "error");
    }
    Object.assign(this, { isConnected: false, absence: words, inFlight: null });
    this.screen.showStatus();
  }

  close() {
    clearTimeout(this.settling);
    Object.assign(this, { isConnected: false, inFlight: null });
    this.channel.close();
  }
}

function leadsNowhere(edit) {
  return edit?.travel && edit.draft.undo.peek(edit.travel) === undefined;
}
