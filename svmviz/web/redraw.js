// Redrawing a plot in which only the traces' arrays have changed, as during a gesture.
//
// Plotly.react checks every attribute again, which takes several times as long as drawing. So lines and plain
// markers are moved where they are, in the SVG that Plotly made. For other traces this runs just Plotly's
// last two stages, calculate and plot.
import { setAttribute } from "./dom.js";

const CHANGING = ["x", "y", "text", "textposition", "size"]; // the arrays that a frame may replace
const CROWD = 100; // markers in one trace
const FAR = 10; // plot sizes; Plotly itself cuts off a line that goes much farther out

const shapes = new WeakMap(); // by trace, until Plotly draws it anew

// What must be the same in two frames, for the second to be drawn in this way.
export function skeleton(data) {
  const bare = (fields) => {
    const lists = CHANGING.filter((key) => Array.isArray(fields?.[key]));
    return { ...fields, ...Object.fromEntries(lists.map((key) => [key, []])) };
  };
  return JSON.stringify(data.map((trace) => [bare({ ...trace, marker: null }), bare(trace.marker)]));
}

// The traces with only one marker of each plain set. `redrawTraces` makes the rest sooner than Plotly would.
export function thinned(data) {
  const isPlain = (trace) => trace.mode === "markers" && arrays(trace).length === 2;
  const first = ({ x, y }) => ({ x: x.slice(0, 1), y: y.slice(0, 1) });
  return data.map((trace) => (isPlain(trace) ? { ...trace, ...first(trace) } : trace));
}

export function redrawTraces(graph, data) {
  const runs = []; // of neighbouring traces: Plotly restacks any others that it plots together
  data.forEach((trace, i) => {
    const [before, full] = [arrays(graph.data[i]), graph._fullData[i]];
    if (arrays(trace).every((array, k) => same(array, before[k]))) return;
    graph.data[i] = trace;
    Object.assign(full, { x: trace.x, y: trace.y, _length: trace.x.length });
    for (const name of ["text", "textposition"]) if (trace[name]) full[name] = trace[name];
    if (Array.isArray(trace.marker?.size)) full.marker.size = trace.marker.size;
    if (move(graph, trace, full, graph.calcdata[i][0].node3?.node())) return;
    graph.calcdata[i] = full._module.calc(graph, full);
    Object.assign(graph.calcdata[i][0], { trace: full, t: {} });
    if (runs.at(-1)?.at(-1) === i - 1) runs.at(-1).push(i);
    else runs.push([i]);
  });
  for (const run of runs) graph._fullLayout._basePlotModules[0].plot(graph, run, { duration: 0 });
  graph.emit("plotly_afterplot");
}

// Says whether the trace was simple enough to be moved.
function move(graph, trace, full, group) {
  if (!group?.isConnected || arrays(trace).length > 2) return false;
  if (trace.mode === "lines") return moveLines(group, trace, graph._fullLayout);
  return trace.mode === "markers" && moveMarkers(group, full, graph._fullLayout);
}

// A marker that is in the right place stays there, so a point that changes case moves no other.
function moveMarkers(group, full, axes) {
  const { x, y } = full;
  const [parent, nodes] = [group.querySelector(".points"), [...group.querySelectorAll(".point")]];
  if (!shapes.has(full) && nodes.length) shapes.set(full, new Shape(nodes[0]));
  const shape = shapes.get(full);
  if (!parent || !shape) return false;
  const wanted = x.map((_, k) => ({ x: x[k], y: y[k] })).filter(({ x, y }) => x !== null && y !== null);
  const there = new Map(); // the markers at each x
  for (const node of nodes) {
    if (!there.has(node.__data__.x)) there.set(node.__data__.x, []);
    there.get(node.__data__.x).push(node);
  }
  const staying = wanted.map(({ x, y }) => {
    const i = there.get(x)?.findIndex((node) => node.__data__.y === y) ?? -1;
    return i < 0 ? null : there.get(x).splice(i, 1)[0];
  });
  const stays = new Set(staying);
  const spare = nodes.filter((node) => !stays.has(node)).reverse();
  const isCrowd = wanted.length > CROWD;
  let last = null;
  wanted.forEach((place, k) => {
    const node = staying[k] ?? spare.pop() ?? shape.pattern.cloneNode();
    const next = last ? last.nextSibling : parent.firstChild;
    if (!staying[k] && node !== next) parent.insertBefore(node, next);
    if (!staying[k] || (isCrowd && node.hasAttribute("transform"))) shape.put(node, place, axes, isCrowd);
    last = node;
  });
  for (const node of spare) node.remove();
  return true;
}

// A trace's marker, as Plotly drew it around the origin.
class Shape {
  constructor(node) {
    this.pattern = node.cloneNode();
    this.path = node.getAttribute("d");
    this.steps = [...this.path.matchAll(/([A-Za-z])([^A-Za-z]*)/g)].map(([, command, text]) => ({
      command,
      numbers: (text.match(/-?[\d.]+/g) ?? []).map(Number),
    }));
  }

  // The browser sorts each element that has a transform into layers at every frame, which a crowd makes slow.
  put(node, place, { xaxis, yaxis }, isCrowd) {
    const [x, y] = [xaxis.c2p(place.x), yaxis.c2p(place.y)];
    node.__data__ = place;
    setAttribute(node, "d", isCrowd ? this.pathAt(x, y) : this.path);
    if (isCrowd) node.removeAttribute("transform");
    else node.setAttribute("transform", `translate(${x},${y})`);
  }

  pathAt(x, y) {
    const shifts = { M: [x, y], L: [x, y], H: [x], V: [y], A: [0, 0, 0, 0, 0, x, y] };
    let path = "";
    for (const { command, numbers } of this.steps) {
      const shift = shifts[command] ?? [0];
      path +=
        command + numbers.map((number, k) => Math.round(100 * (number + shift[k % shift.length])) / 100);
    }
    return path;
  }
}

// One path draws all the pieces between the gaps, or fills them: an area has no outline.
function moveLines(group, { x, y }, { xaxis, yaxis }) {
  const [line, ...others] = group.querySelectorAll(".js-fill, .js-line");
  if (!line) return false;
  let [path, pen] = ["", "M"];
  for (let k = 0; k < x.length; k++) {
    if (x[k] === null || y[k] === null) {
      pen = "M";
      continue;
    }
    const [across, up] = [xaxis.c2p(x[k]), yaxis.c2p(y[k])];
    if (!(Math.abs(across) < FAR * xaxis._length && Math.abs(up) < FAR * yaxis._length)) return false;
    path += `${pen}${across},${up}`;
    pen = "L";
  }
  for (const node of others) node.remove();
  line.setAttribute("d", path);
  return true;
}

function arrays(trace) {
  return [trace.x, trace.y, trace.text, trace.textposition, trace.marker?.size].filter(Array.isArray);
}

function same(a, b) {
  return a.length === b.length && a.every((value, k) => value === b[k]);
}
