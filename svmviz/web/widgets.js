// Each widget of svmviz/engine/widgets.py: a function that builds its element and returns how to update it.
import { controls, textBox } from "./controls.js";
import { element, plain, resize, setAttribute, setLabel } from "./dom.js";
import { Plot } from "./plot.js";

// Make the parent's children match the widgets. Elements are kept where they can be, and with them the focus.
export function patch(parent, widgets, view) {
  const spare = Map.groupBy(parent.children, (node) => node.identity);
  const nodes = widgets.map((widget) => {
    const identity = [widget.type, widget.look, widget.key, widget.index, widget.testid].join();
    return spare.get(identity)?.shift() ?? build(widget, identity, view);
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, i) => {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
    node.update((node.widget = widgets[i]));
  });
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

  group({ view }) {
    const node = element("div.group");
    return [node, (w) => patch(node, w.children, view)];
  },

  text({ widget }) {
    const node = element(widget.look === "heading" ? "h2.text" : "div.text");
    if (widget.look !== "formula") return [node, (w) => setLabel(node, w.text)];
    const inner = node.appendChild(element("span"));
    const shrink = new ResizeObserver(
      () => (inner.style.scale = Math.min(1, node.clientWidth / inner.offsetWidth)),
    );
    [node, inner].forEach((part) => shrink.observe(part));
    return [node, (w) => setLabel(inner, w.text, true)];
  },

  readout({ widget }) {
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
    return [node, (w) => parts.forEach(([name, part]) => setLabel(part, w[name]))];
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
      resize(head, w.header.length, () => element("th")).forEach((th, i) => setLabel(th, w.header[i]));
      resize(body, w.rows.length, () => element("tr")).forEach((row, r) => {
        row.rowId = w.ids[r];
        row.onclick = () =>
          w.pick && w.selected !== row.rowId && view.send({ key: w.pick, value: row.rowId });
        setAttribute(row, "aria-selected", w.pick !== "" && w.selected === row.rowId);
        setAttribute(row, "data-ink", w.inks[r] ?? "");
        resize(row, w.rows[r].length, (column) => cell(w, row, column)).forEach((td, c) => {
          const input = td.querySelector("input");
          if (!input) return setLabel(td, w.rows[r][c]);
          setAttribute(input, "aria-label", `${plain(w.header[c])} of point ${w.rows[r][0]}`);
          if (view.isCurrent) input.show(w.rows[r][c]);
        });
      });
    };
    return [node, update];
  },

  menu({ view }) {
    const [button, content] = [
      element("button.opens", { type: "button" }),
      element("div.popup", { popover: "" }),
    ];
    const node = element("div.menu", {}, button, content);
    const fill = () => patch(content, node.widget.children, view);
    button.popoverTargetElement = content;
    content.onbeforetoggle = (event) => {
      content.isOpen = event.newState === "open";
      if (!content.isOpen) return;
      fill();
      const { left, bottom } = button.getBoundingClientRect();
      const top = Math.max(8, Math.min(bottom + 6, innerHeight - 420));
      content.style.setProperty("--left", `${left}px`);
      content.style.setProperty("--top", `${top}px`);
    };
    const update = (w) => {
      setLabel(button, w.label);
      if (content.isOpen) fill();
    };
    return [node, update];
  },

  dialog({ view, send }) {
    const [title, content] = [element("h2.text.heading"), element("div.group.column")];
    const node = element("dialog", {}, title, content);
    node.oncancel = () => send(null);
    const update = (w) => {
      setLabel(title, w.label);
      patch(content, w.children, view);
      if (!node.open && view.isCurrent) node.showModal();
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
      patch(plot.corner, [w.menu], view);
    };
    return [plot.node, update];
  },
};
