// One mounted app: it draws the session's replies, and sends it the user's events.
import { commands, listenForShortcuts } from "./commands.js";
import { Desk } from "./desk.js";
import { element, setAttribute } from "./dom.js";
import { download, sendFiles } from "./files.js";
import { Labels } from "./labels.js";
import { Menus } from "./menus.js";
import { Corner } from "./navigation.js";
import { Session } from "./session.js";
import { countPlots, patch } from "./widgets.js";

const PARTS = ["stage", "side", "prose", "tools", "nav", "below"]; // in the order in which they are drawn
const MAX_TEXT_BYTES = 5_000_000;
const SAVE_EVERY_MS = 500; // during a gesture; browsers limit how often the address may change
const SLOW_SECONDS = 0.35; // a shorter wait is not worth a message

export class View {
  constructor(parent, host) {
    this.host = host;
    this.listening = new AbortController();
    this.labels = new Labels(host.libraries.katex);
    this.plots = new Map();
    this.turns = []; // actions that wait for the screen to catch up
    this.shown = null; // the draft whose frame is on screen
    this.belowLater = null; // widgets that are not drawn yet
    this.session = new Session(host.channel, this);
    this.desk = new Desk(this.session, host.address, host.store);
    const place = host.address.read();
    this.embed = place.embed;
    parent.append(this.build());
    this.listen();
    this.desk.arrive(place);
    host.channel.open(this.session);
    this.showPrerendered();
  }

  build() {
    const part = (name) => [name, element(`${name === "nav" ? "nav" : "div"}.${name}`)];
    this.parts = Object.fromEntries(PARTS.map(part));
    const { nav, tools, prose, stage, side, below } = this.parts;
    this.root = element("div.svm", { "data-theme": this.host.theme.get() });
    this.root.classList.toggle("embed", Boolean(this.embed));
    this.menus = new Menus(this.root, this.listening.signal);
    this.corner = new Corner(this);
    this.banner = element("div.banner", { role: "status" });
    this.toasts = element("div.toasts", { role: "alert" });
    this.fault = element("div.fault", { "aria-live": "assertive" });
    const top = element("div.top", {}, prose, element("div.bench", {}, stage, side));
    const screen = element(
      "div.screen",
      {},
      element("div.bar", {}, nav, this.corner.node),
      this.fault,
      tools,
      top,
    );
    this.scroller = element("div.scroller", { tabindex: -1 }, screen, below);
    this.root.append(this.scroller, this.banner, this.toasts);
    return this.root;
  }

  listen() {
    const { host, root, desk } = this;
    const { signal } = this.listening;
    listenForShortcuts(this, host.keys ?? root, signal);
    host.address.watch?.(() => {
      desk.show(desk.current(host.address.read().page));
      this.showPrerendered();
    }, signal);
    host.theme.watch(() => {
      root.dataset.theme = host.theme.get();
      this.session.refresh();
    }, signal);
    root.ownerDocument.defaultView.addEventListener("pagehide", () => desk.save(), { signal });
    root.ondragover = (event) => event.preventDefault();
    root.ondrop = (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      sendFiles(this, "open", event.dataTransfer.files);
    };
    this.seesBelow = false;
    const watch = (entries) => (this.seesBelow = entries.at(-1).isIntersecting);
    const margin = { root: this.scroller, rootMargin: "0px 0px -10px 0px" };
    new IntersectionObserver(watch, margin).observe(this.parts.below);
  }

  close() {
    this.desk.close();
    this.session.close();
    this.listening.abort();
    this.belowLater = null;
    [this.saving, this.ticking].forEach(clearTimeout);
    this.plots.forEach((plot) => plot.close());
    this.root.remove();
  }

  // An event is for the draft that the user sees. `gesture` ties those of one drag or slide together.
  send(event, gesture) {
    const { key, value } = event;
    if (Object.hasOwn(commands, key)) return commands[key](this, value);
    if (typeof value === "string" && new Blob([value]).size > MAX_TEXT_BYTES) {
      return this.say("That is larger than the limit of 5 MB. The scene is unchanged.", "error");
    }
    const reply = this.session.send({ events: [event], gesture, draft: this.shown ?? this.session.draft });
    if (gesture) for (const plot of this.plots.values()) plot.holdLegend(true); // while the engine works
    this.saveSoon();
    return reply;
  }

  // What a key means depends on what is on screen, so it waits for the frames of the edits before it.
  inTurn(action) {
    this.turns.push(action);
    this.takeTurns();
  }

  takeTurns() {
    while (this.turns.length && this.session.queue.every((edit) => edit.gesture)) this.turns.shift()();
  }

  situation(draft) {
    const sizes = draft.sizes ?? this.shown?.sizes ?? {};
    const sees = { sees_below: this.seesBelow, sees_menus: Boolean(this.menus.open) };
    const situation = { sizes, theme: this.host.theme.get(), ...sees };
    return this.embed ? { ...situation, embed: this.embed } : situation;
  }

  draw(reply, { draft, mode, events, keepsFile }) {
    if (reply.frame && draft === this.session.draft) this.drawFrame(reply, draft, mode === "gesture");
    // With no frame to a request that asked for nothing else, the page itself is at fault, as a lecture can be.
    const isFaulty = !reply.frame && (!events || draft !== this.shown);
    if (draft === this.session.draft) this.showFault(isFaulty ? reply.messages : []);
    if (!isFaulty) for (const [look, words] of reply.messages) this.say(words, look);
    if (reply.download && !keepsFile) download(this, reply.download);
    this.takeTurns();
    this.saveSoon(reply.settled && !this.session.inFlight && mode !== "gesture");
    this.showStatus();
  }

  drawFrame({ id, frame, presenter }, draft, isGesture) {
    if (draft.page !== this.shown?.page) this.turnPage();
    Object.assign(this, { shown: draft, shownId: id });
    this.isCurrent = !this.session.queue.length; // while newer edits wait, controls keep what the user gave
    this.root.classList.toggle("presenter", presenter);
    // Classes say what the frame holds. CSS's :has() could, but would be matched anew at each frame.
    this.root.classList.toggle("lesson", frame.prose.length > 0);
    this.root.classList.toggle("bare", frame.side.length === 0);
    setAttribute(this.parts.stage, "data-plots", Math.min(countPlots(frame.stage), 2));
    const now = this.belowLater ? { ...frame, below: null } : frame;
    if (this.belowLater) this.belowLater = frame.below ?? this.belowLater;
    for (const name of PARTS) if (now[name]) patch(this.parts[name], now[name], this);
    if (this.menus.open?.opener.isConnected === false) this.menus.close();
    if (!this.toasts.isConnected) this.root.append(this.toasts);
    for (const plot of this.plots.values()) if (!plot.node.isConnected) plot.close();
    // Measuring forces a layout, which a gesture has no time for.
    for (const plot of this.plots.values()) plot.holdLegend(isGesture);
    if (!isGesture) this.measure();
    for (const plot of this.plots.values()) plot.draw(isGesture);
  }

  // The picture does not wait for the two objectives. They follow it, and replace the stale ones.
  followUp({ id, values }) {
    if (id !== this.shownId) return;
    for (const node of this.root.querySelectorAll(".readout")) {
      const fields = values.find(({ testid }) => testid && testid === node.widget.testid);
      if (!fields) continue;
      const { text, stale } = fields;
      node.update(Object.assign(node.widget, node.widget.look === "large" ? fields : { text, stale }));
    }
  }

  showFault(messages) {
    const words = messages.map(([, sentence]) => sentence).join(" ");
    if (this.fault.textContent !== words) this.fault.textContent = words;
    if (!words || this.shown === this.session.draft) return;
    for (const name of PARTS) if (name !== "nav") this.parts[name].replaceChildren(); // another page's
    this.belowLater = null;
  }

  go(page, edit) {
    this.desk.go(page, edit);
    this.showPrerendered();
  }

  turnPage() {
    this.menus.close();
    for (const name of ["prose", "side", "below"]) this.parts[name].replaceChildren();
    this.belowLater = [];
    this.scrollToTop();
  }

  // On a new page, what lies under the window waits until the browser has rendered the pictures.
  async drawBelow() {
    const widgets = this.belowLater;
    await new Promise((rendered) => requestAnimationFrame(() => setTimeout(rendered)));
    if (this.belowLater !== widgets) return;
    this.belowLater = null;
    for (const plot of this.plots.values()) plot.draw();
    patch(this.parts.below, widgets, this);
    this.showStatus();
  }

  scrollToTop() {
    for (const node of [this.scroller, this.parts.side, ...this.parts.prose.children]) node.scrollTop = 0;
  }

  // The engine lays a figure out for its size, so a new size needs a new frame.
  measure() {
    const plots = [...this.plots.values()].filter((plot) => plot.measure());
    const sizes = Object.fromEntries(plots.map((plot) => [plot.key, plot.size]));
    const isNew = JSON.stringify(sizes) !== JSON.stringify(this.shown.sizes);
    this.shown.sizes = sizes;
    if (plots.some((plot) => !plot.fits) && (isNew || !this.session.inFlight)) this.session.refresh();
  }

  async showPrerendered() {
    const { session } = this;
    const { draft } = session;
    if (!this.host.prerendered || session.isConnected || draft === this.shown) return;
    if (draft.work !== null || session.switches !== null || session.queue.length) return;
    const reply = await this.host.prerendered(draft.page);
    if (reply && draft === session.draft && draft !== this.shown) this.drawFrame(reply, draft, false);
  }

  save() {
    clearTimeout(this.saving);
    this.saving = null;
    this.desk.save();
    this.corner.update();
    this.showStatus();
  }

  saveSoon(isAtRest = false) {
    if (isAtRest) clearTimeout(this.saving);
    if (isAtRest || !this.saving) this.saving = setTimeout(() => this.save(), isAtRest ? 0 : SAVE_EVERY_MS);
  }

  showStatus() {
    const { absence, inFlight, queue, isSettled, isStale } = this.session;
    const seconds = inFlight ? (performance.now() - inFlight.since) / 1000 : 0;
    const isDrawing = [...this.plots.values()].some((plot) => plot.isWaiting);
    if (this.belowLater && !isDrawing) this.drawBelow();
    const isUnfinished = isDrawing || this.belowLater || this.saving;
    const isBusy = inFlight || queue.length || isStale || !isSettled || isUnfinished;
    let [status, words] = [isBusy ? "busy" : "settled", ""];
    if (absence) [status, words] = ["offline", absence];
    else if (seconds > SLOW_SECONDS) [status, words] = ["slow", `Working… ${seconds.toFixed(0)} s`];
    if (this.banner.textContent !== words) this.banner.textContent = words;
    setAttribute(this.root, "data-status", status);
    clearTimeout(this.ticking);
    if (inFlight) this.ticking = setTimeout(() => this.showStatus(), 400);
  }

  say(words, look = "note") {
    const toast = element(`div.toast.${look}`, { title: "Dismiss" }, words);
    toast.onclick = () => toast.remove();
    (this.openDialog ?? this.root).append(this.toasts); // nothing outside a dialog shows over it
    this.toasts.replaceChildren(toast);
    setTimeout(() => toast.remove(), 3000 + 80 * words.length);
    return toast;
  }

  get openDialog() {
    return this.root.querySelector("dialog[open]");
  }
}
