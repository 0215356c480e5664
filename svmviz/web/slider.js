// The Slider widget: a native range input, with a box for an exact value.
import { textBox } from "./controls.js";
import { element, setAttribute } from "./dom.js";
import { plain } from "./labels.js";
import { Runs } from "./undo.js";

const SIDEWAYS = 8; // pixels that a finger must go along the track before it counts as sliding

export function slider({ view, send }) {
  const [label, detail] = [element("span.name"), element("span.detail")];
  const range = element("input", { type: "range" });
  const box = textBox("input", (text) => send(text, { typed: true }));
  const node = element("div.slider", {}, label, range, box, detail);
  const position = (value) => (node.widget.log ? Math.log10(value) : value);
  let sent = null;

  listen(range, (gesture) => {
    sent = node.widget.log ? Number((10 ** range.valueAsNumber).toPrecision(3)) : range.valueAsNumber;
    send(sent, { gesture });
  });

  const update = (w) => {
    const text = w.exact || String(Number(w.value.toPrecision(12)));
    const name = plain(w.label);
    const [from, to] = (w.allowed ?? [w.low, w.high]).map((v) => (100 * (v - w.low)) / (w.high - w.low));
    const track = { min: position(w.low), max: position(w.high), step: w.step };
    const look = { style: `--from: ${from}%; --to: ${to}%`, "aria-label": name, "aria-valuetext": text };
    for (const entry of Object.entries({ ...track, ...look })) setAttribute(range, ...entry);
    setAttribute(box, "aria-label", `exact ${name}`);
    view.labels.set(label, w.label);
    view.labels.set(detail, w.detail);
    if (view.isCurrent && w.value !== sent) {
      range.value = position(w.value);
      sent = null;
    }
    box.show(text);
  };
  return [node, update];
}

// Calls `report(gesture)` for each new position. A finger that lands on the track may be starting to scroll
// the page, so it reports nothing until it moves along the track or lifts.
function listen(range, report) {
  const runs = new Runs();
  let gesture = null;
  let landing = null;
  const commit = () => {
    const hasMoved = landing && landing.value !== range.value;
    landing = null;
    if (hasMoved) report(gesture);
  };
  range.onkeydown = (event) => {
    landing = null;
    gesture = runs.gesture("keys", event.timeStamp);
  };
  range.onpointerdown = ({ pointerType, clientX, clientY }) => {
    gesture = Math.random();
    landing = pointerType === "touch" ? { x: clientX, y: clientY, value: range.value } : null;
  };
  range.onpointermove = ({ clientX, clientY }) => {
    if (landing && Math.abs(clientX - landing.x) > Math.max(SIDEWAYS, Math.abs(clientY - landing.y)))
      commit();
  };
  range.onpointerup = commit;
  range.onpointercancel = () => {
    if (!landing) return;
    landing.isScrolling = true;
    range.value = landing.value;
  };
  range.oninput = () => {
    if (landing?.isScrolling) range.value = landing.value;
    else if (!landing) report(gesture ?? Math.random());
  };
}
