// The live component: one page's session, drawn into one element.
import { download, pickFile, sendFile, copyLink, copyPicture } from "./files.js";
import { element } from "./dom.js";
import { Session } from "./session.js";
import { patch } from "./widgets.js";

const sessions = new Map(); // by page, so that undo outlives a page switch
const views = new WeakMap(); // by Streamlit's element

export function mount(component) {
  const { parentElement, data } = component;
  if (!sessions.has(data.page)) sessions.set(data.page, new Session(data.page, data.home));
  if (!views.has(parentElement)) views.set(parentElement, new View(component, sessions.get(data.page)));
  const view = views.get(parentElement);
  view.readTheme();
  view.session.refresh();
  return () => {
    views.delete(parentElement);
    view.close();
  };
}

class View {
  constructor(component, session) {
    this.component = component;
    this.session = session;
    this.plots = new Map();
    this.parts = Object.fromEntries(
      ["tools", "stage", "side", "below"].map((name) => [name, element(`div.${name}`)]),
    );
    const { tools, stage, side, below } = this.parts;
    this.banner = element("div.banner", { role: "status" });
    this.toasts = element("div.toasts", { role: "alert" });
    this.root = element(
      "div.svm",
      {},
      tools,
      element("div.top", {}, stage, side),
      below,
      this.banner,
      this.toasts,
    );
    component.parentElement.append(this.root);

    this.listening = new AbortController();
    const { signal } = this.listening;
    document.addEventListener("keydown", (event) => this.shortcut(event), { signal });
    this.root.ondragover = (event) => event.preventDefault();
    this.root.ondrop = (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      sendFile(this, event.dataTransfer.files[0]);
    };
    this.seesBelow = false;
    const watch = (entries) => (this.seesBelow = entries.at(-1).isIntersecting);
    new IntersectionObserver(watch, { rootMargin: "0px 0px -30px 0px" }).observe(below);
    this.readTheme();
    session.open(this);
  }

  readTheme() {
    const [red] = getComputedStyle(this.root).color.match(/\d+/);
    this.theme = red > 128 ? "dark" : "light";
  }

  close() {
    this.listening.abort();
    this.session.close(this);
    this.plots.forEach((plot) => plot.close());
    this.root.remove();
  }

  get sizes() {
    return Object.fromEntries(
      [...this.plots].filter(([, plot]) => plot.size).map(([key, plot]) => [key, plot.size]),
    );
  }

  // `gesture` ties the events of one drag or slide together.
  send(event, gesture) {
    const { session } = this;
    const local = {
      "@undo": () => session.travel("past"),
      "@redo": () => session.travel("future"),
      "@link": () => copyLink(this),
      "@picture": () => copyPicture(this, event.value),
      "@open": () => pickFile(this),
      "@fetch": () => session.fetchMine(),
      "@carry": () => session.makeMine().then(() => this.component.setTriggerValue("leave", true)),
    };
    if (event.key in local) local[event.key]();
    else session.send([event], { gesture });
  }

  shortcut(event) {
    if (!(event.ctrlKey || event.metaKey) || event.target.matches("input[type=text], textarea")) return;
    const key = { z: event.shiftKey ? "@redo" : "@undo", y: "@redo" }[event.key.toLowerCase()];
    if (!key) return;
    event.preventDefault();
    this.send({ key });
  }

  // While newer edits wait, the controls keep what the user gave them.
  draw(reply, isCurrent) {
    this.isCurrent = isCurrent;
    reply.messages.forEach(([look, words]) => this.say(words, look));
    if (!reply.frame) return;
    const { frame } = reply;
    this.root.classList.toggle("presenter", reply.lecture.presenter);
    for (const name of ["stage", "side", "tools", "below"]) {
      if (frame[name]) patch(this.parts[name], frame[name], this);
    }
  }

  status(words, look) {
    if (this.banner.textContent !== words) this.banner.textContent = words;
    this.root.dataset.status = look;
  }

  say(words, look = "note") {
    const toast = element(`div.toast.${look}`, { title: "Dismiss" }, words);
    toast.onclick = () => toast.remove();
    this.toasts.replaceChildren(toast);
    setTimeout(() => toast.remove(), 3000 + 80 * words.length);
    return toast;
  }

  save(file) {
    download(file);
  }
}
