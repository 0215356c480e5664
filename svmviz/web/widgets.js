// Each widget of svmviz/engine/widgets.py: a function that builds its element and returns how to update it.
import { controls, textBox } from "./controls.js";
import { button, element, resize, setAttribute, shrinkToFit } from "./dom.js";
import { copyText } from "./files.js";
import { plain } from "./labels.js";
import { pages } from "./navigation.js";
import { Plot } from "./plot.js";
import { prose } from "./prose.js";
import { slider } from "./slider.js";

const DIM_AFTER_MS = 60; // a stale value is usually replaced sooner, and dimming it at once would flicker

// Make the parent's children match the widgets. Elements are kept where they can be, and with them the focus.
export function patch(parent, widgets, view) {
  const spare = [...parent.children];
  const nodes = widgets.map((widget) => {
    const identity = [
      widget.type,
      widget.look,
      widget.shortcut || widget.key,
      widget.index,
      widget.testid,
    ].join();
    const i = spare.findIndex((node) => node.identity === identity);
    return i < 0 ? build(widget, identity, view) : spare.splice(i, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, i) => {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
    node.update((node.widget = widgets[i]));
  });
}

export function countPlots(widgets) {
  const count = (w) => (w.type === "group" ? countPlots(w.children) : Number(w.type === "plot"));
  return widgets.reduce((sum, w) => sum + count(w), 0);
}

function build(widget, identity, view) {
  const send = (value, { gesture, typed } = {}) =>
    view.send({ key: node.widget.key, value, index: node.widget.index, typed }, gesture);
  const [node, update] = builders[widget.type]({ widget, view, send });
  if (widget.look) node.classList.add(widget.look);
  return Object.assign(node, { identity, update });
}

const builders = {
  ...controls,
  pages,
  prose,
  slider,

  group({ view }) {
    const node = element("div.group");
    const update = (w) => {
      const has = (isWanted) => w.children.some(isWanted);
      const kinds = {
        plots: countPlots(w.children) > 0,
        pair: w.children.length === 2 && countPlots(w.children) === 2,
        turning: has(({ shortcut }) => shortcut === "PageUp"),
        inline: has(({ type }) => type === "readout" || type === "field"),
      };
      for (const kind of Object.entries(kinds)) node.classList.toggle(...kind);
      patch(node, w.children, view);
    };
    return [node, update];
  },

  text({ widget, view }) {
    const node = element(widget.look === "heading" ? "h2.text" : "div.text");
    if (widget.look !== "formula") return [node, (w) => view.labels.set(node, w.text)];
    const inner = node.appendChild(element("span"));
    shrinkToFit(node, inner);
    return [node, (w) => view.labels.set(inner, w.text, true)];
  },

  readout({ widget, view }) {
    const [label, text, aside, detail] = ["name", "number", "aside", "detail"].map((name) =>
      element(`span.${name}`),
    );
    const value = element(
      "span.value",
      widget.testid ? { "data-testid": widget.testid } : {},
      text,
      " ",
      aside,
    );
    const node = element("div.readout", {}, label, value, detail);
    const parts = Object.entries({ label, text, aside, detail });
    let dimming;
    const update = (w) => {
      for (const [name, part] of parts) view.labels.set(part, w[name]);
      node.classList.toggle("stale", w.stale);
      if (w.stale) {
        dimming ??= setTimeout(() => node.classList.add("dim"), DIM_AFTER_MS);
      } else {
        dimming = clearTimeout(dimming);
        node.classList.toggle("dim", false);
      }
    };
    return [node, update];
  },

  table({ view }) {
    const [head, body] = [element("tr"), element("tbody")];
    const node = element("div.table", {}, element("table", {}, element("thead", {}, head), body));
    const cell = (w, row, column) => {
      if (!w.editable.includes(column)) return element("td");
      const report = (text) => view.send({ key: w.edit, value: [row.rowId, column, text] });
      return element("td", {}, textBox("input", report));
    };
    const update = (w) => {
      resize(head, w.header.length, () => element("th")).forEach((th, i) => view.labels.set(th, w.header[i]));
      resize(body, w.rows.length, () => element("tr")).forEach((row, r) => {
        row.rowId = w.ids[r];
        row.onclick = () =>
          w.pick && w.selected !== row.rowId && view.send({ key: w.pick, value: row.rowId });
        setAttribute(row, "aria-selected", w.pick !== "" && w.selected === row.rowId);
        setAttribute(row, "data-ink", w.inks[r] ?? "");
        resize(row, w.rows[r].length, (column) => cell(w, row, column)).forEach((td, c) => {
          const input = td.querySelector("input");
          if (!input) return view.labels.set(td, w.rows[r][c]);
          setAttribute(input, "aria-label", `${plain(w.header[c])} of point ${w.rows[r][0]}`);
          if (view.isCurrent) input.show(w.rows[r][c]);
        });
      });
    };
    return [node, update];
  },

  code({ view }) {
    const text = element("pre", { tabindex: 0 });
    const node = element(
      "div.code",
      {},
      text,
      button("Copy", () => copyText(view, node.widget.code, "Text")),
    );
    return [node, (w) => text.textContent !== w.code && (text.textContent = w.code)];
  },

  progress({ view }) {
    const [label, bar] = [element("span.name"), element("progress")];
    const update = (w) => {
      view.labels.set(label, w.label);
      Object.assign(bar, { max: w.total || 1, value: w.done });
    };
    return [element("label.progress", {}, label, bar), update];
  },

  menu({ view }) {
    let children = [];
    const node = view.menus.make((panel) => patch(panel, children, view));
    const update = (w) => {
      children = w.children ?? children;
      view.labels.set(node, w.label);
      node.refill();
    };
    return [node, update];
  },

  dialog({ view, send }) {
    const [title, content] = [element("h2.text.heading"), element("div.group.column")];
    const dismiss = button("×", () => send(null), { "aria-label": "Dismiss", title: "Dismiss" });
    const node = element("dialog", {}, element("div.head", {}, title, dismiss), content);
    node.oncancel = () => send(null);
    const update = (w) => {
      view.labels.set(title, w.label);
      setAttribute(node, "aria-label", plain(w.label));
      patch(content, w.children, view);
      if (node.open || !view.isCurrent) return;
      view.menus.close();
      node.showModal();
    };
    return [node, update];
  },

  timer({ send }) {
    const node = element("span", { hidden: "" });
    const gesture = Math.random();
    const update = (w) => {
      clearTimeout(node.timer);
      node.timer = setTimeout(() => node.isConnected && send(null, { gesture }), w.milliseconds);
    };
    return [node, update];
  },

  plot({ widget, view }) {
    const plot = new Plot(widget.key, view);
    const update = (w) => {
      plot.update(w);
      if (w.menu) patch(plot.corner, [w.menu], view);
    };
    return [plot.node, update];
  },
};
