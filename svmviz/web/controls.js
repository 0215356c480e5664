// The widgets that take input. They are native elements, so mouse, touch and keyboard all work.
import { element, plain, resize, setAttribute, setLabel } from "./dom.js";

const PAUSE_MS = 800; // a longer pause between key presses starts a new step of undo

export const controls = {
  slider({ view, send }) {
    const [label, detail] = [element("span.name"), element("span.detail")];
    const range = element("input", { type: "range" });
    const box = textBox("input", (text) => send(text, { typed: true }));
    const node = element("div.slider", {}, label, range, box, detail);
    let gesture = null;
    let last = 0;
    range.onpointerdown = () => (gesture = Math.random());
    range.onkeydown = (event) => {
      if (!gesture || event.timeStamp - last > PAUSE_MS) gesture = Math.random();
      last = event.timeStamp;
    };
    range.oninput = () => {
      const position = range.valueAsNumber;
      node.sent = node.widget.log ? Number((10 ** position).toPrecision(3)) : position;
      send(node.sent, { gesture: (gesture ??= Math.random()) });
    };
    const update = (w) => {
      const position = w.log ? Math.log10 : Number;
      const text = String(Number(w.value.toPrecision(12)));
      setLabel(label, w.label);
      setLabel(detail, w.detail);
      const name = plain(w.label);
      const attributes = { min: position(w.low), max: position(w.high), step: w.step, "aria-label": name };
      for (const entry of Object.entries({ ...attributes, "aria-valuetext": text }))
        setAttribute(range, ...entry);
      setAttribute(box, "aria-label", `exact ${name}`);
      const [from, to] = (w.allowed ?? [w.low, w.high]).map((v) => (100 * (v - w.low)) / (w.high - w.low));
      setAttribute(range, "style", `--from: ${from}%; --to: ${to}%`);
      if (view.isCurrent && w.value !== node.sent) {
        range.value = position(w.value);
        node.sent = null;
      }
      box.show(text);
    };
    return [node, update];
  },

  choice({ widget, view, send }) {
    const label = element("span.name");
    const isList = widget.look === "list";
    const options = isList ? element("select") : element("div.options", { role: "radiogroup" });
    const node = element(isList ? "label.choice" : "div.choice", {}, label, options);
    options.onchange = () => send(node.widget.options[options.selectedIndex][0]);
    const make = (i) => {
      if (isList) return element("option");
      const button = element("button", { type: "button", role: "radio" });
      button.onclick = () => send(node.widget.options[i][0]);
      return button;
    };
    const update = (w) => {
      setLabel(label, w.label);
      setAttribute(options, "aria-label", plain(w.label));
      resize(options, w.options.length, make).forEach((option, i) => {
        const [value, text] = w.options[i];
        const isChosen = JSON.stringify(value) === JSON.stringify(w.value);
        if (isList) option.textContent = plain(text);
        else setAttribute(setLabel(option, text), "aria-checked", isChosen);
        if (isList && view.isCurrent) option.selected = isChosen;
      });
    };
    return [node, update];
  },

  switch({ view, send }) {
    const [input, label] = [element("input", { type: "checkbox" }), element("span")];
    input.onchange = () => send(input.checked);
    const update = (w) => {
      setLabel(label, w.label);
      if (view.isCurrent) input.checked = w.value;
    };
    return [element("label.switch", {}, input, label), update];
  },

  button({ send }) {
    const node = element("button", { type: "button" });
    node.onclick = () => {
      send(node.widget.value);
      node.closest("[popover]")?.hidePopover();
    };
    const update = (w) => {
      setLabel(node, w.label);
      if (w.title) for (const name of ["title", "aria-label"]) setAttribute(node, name, w.title);
      if (node.disabled !== w.disabled) node.disabled = w.disabled;
    };
    return [node, update];
  },

  field({ widget, view, send }) {
    const label = element("span.name");
    const box = textBox(widget.lines > 1 ? "textarea" : "input", send);
    if (widget.lines > 1) {
      box.rows = widget.lines;
      box.onpaste = () => setTimeout(() => box.blur());
    }
    const update = (w) => {
      setLabel(label, w.label);
      if (view.isCurrent) box.show(w.value);
    };
    return [element("label.field", {}, label, box), update];
  },
};

// A box that reports finished text, and that no frame overwrites while the user types in it.
export function textBox(tag, report) {
  const box = element(tag, { type: "text", autocomplete: "off", spellcheck: "false" });
  let isTyping = false;
  box.oninput = () => (isTyping = true);
  box.onblur = () => (isTyping = false);
  box.onchange = () => {
    isTyping = false;
    report(box.value);
  };
  box.show = (text) => {
    if (!isTyping && box.value !== text) box.value = text;
  };
  return box;
}
