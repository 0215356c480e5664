// The widgets that take input. They are native elements, so mouse, touch and keyboard all work.
import { element, resize, setAttribute } from "./dom.js";
import { plain } from "./labels.js";

export const controls = {
  choice({ widget, view, send }) {
    if (widget.look === "steps") return steps(view, send);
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
      view.labels.set(label, w.label);
      setAttribute(options, "aria-label", plain(w.label));
      resize(options, w.options.length, make).forEach((option, i) => {
        const [value, text] = w.options[i];
        const isChosen = JSON.stringify(value) === JSON.stringify(w.value);
        if (isList) option.textContent = plain(text);
        else setAttribute(view.labels.set(option, text), "aria-checked", isChosen);
        if (isList && view.isCurrent) option.selected = isChosen;
      });
    };
    return [node, update];
  },

  switch({ view, send }) {
    const [input, label] = [element("input", { type: "checkbox" }), element("span")];
    input.onchange = () => send(input.checked);
    const update = (w) => {
      view.labels.set(label, w.label);
      if (view.isCurrent) input.checked = w.value;
    };
    return [element("label.switch", {}, input, label), update];
  },

  button({ view, send }) {
    const node = element("button.closes", { type: "button" });
    node.onclick = () => send(node.widget.value);
    const update = (w) => {
      view.labels.set(node, w.label);
      if (w.title) for (const name of ["title", "aria-label"]) setAttribute(node, name, w.title);
      if (w.shortcut) setAttribute(node, "aria-keyshortcuts", w.shortcut);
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
    } else {
      box.onkeydown = (event) => {
        if (event.key !== "Enter" || event.isComposing || !node.widget.submit) return;
        box.finish();
        view.send({ key: node.widget.submit });
      };
    }
    const node = element("label.field", {}, label, box);
    const update = (w) => {
      view.labels.set(label, w.label);
      if (view.isCurrent) box.show(w.value);
    };
    return [node, update];
  },
};

// A lesson's steps: a row of numbers, and under it the title of the one that shows.
function steps(view, send) {
  const [options, title] = [element("div.options", { role: "radiogroup" }), element("h1.title")];
  const node = element("div.choice", {}, options, title);
  const make = (i) => {
    const button = element("button", { type: "button", role: "radio" }, i + 1);
    button.onclick = () => send(node.widget.options[i][0]);
    return button;
  };
  let shown = null;
  const update = (w) => {
    setAttribute(options, "aria-label", plain(w.label));
    resize(options, w.options.length, make).forEach((button, i) => {
      const [value, text] = w.options[i];
      for (const name of ["title", "aria-label"]) setAttribute(button, name, plain(text));
      setAttribute(button, "aria-checked", value === w.value);
      if (value === w.value) view.labels.set(title, text);
    });
    if (shown !== null && shown !== w.value) view.scrollToTop();
    shown = w.value;
  };
  return [node, update];
}

// A box that reports finished text, and that no frame overwrites while the user types in it.
export function textBox(tag, report) {
  const box = element(tag, { type: "text", autocomplete: "off", spellcheck: "false" });
  let isTyping = false;
  box.oninput = () => (isTyping = true);
  box.onblur = () => (isTyping = false); // after `change`, or with the text as it was
  box.onchange = box.finish = () => {
    if (isTyping) report(box.value);
    isTyping = false;
  };
  box.show = (text) => {
    if (!isTyping && box.value !== text) box.value = text;
  };
  return box;
}
