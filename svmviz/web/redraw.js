// Redrawing a plot in which only the traces' arrays have changed, as during a gesture.
//
// Plotly.react checks every attribute again, which takes several times as long as drawing. So lines and plain
// markers are moved where they are, in the SVG that Plotly made. For other traces this runs just Plotly's
// last two stages, calculate and plot.
const CHANGING = ["x", "y", "text", "textposition", "size"]; // the arrays that a frame may replace
const FAR = 10; // plot sizes; Plotly itself cuts off a line that goes much farther out

// What must be the same in two frames, for the second to be drawn in this way.
export function skeleton(data) {
  return JSON.stringify(data, (key, value) => (CHANGING.includes(key) && Array.isArray(value) ? [] : value));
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
    if (move(graph, trace, graph.calcdata[i][0].node3?.node())) return;
    graph.calcdata[i] = full._module.calc(graph, full);
    Object.assign(graph.calcdata[i][0], { trace: full, t: {} });
    if (runs.at(-1)?.at(-1) === i - 1) runs.at(-1).push(i);
    else runs.push([i]);
  });
  for (const run of runs) graph._fullLayout._basePlotModules[0].plot(graph, run, { duration: 0 });
  graph.emit("plotly_afterplot");
}

// Says whether the trace was simple enough to be moved.
function move(graph, trace, group) {
  if (!group?.isConnected || arrays(trace).length > 2) return false;
  const { xaxis, yaxis } = graph._fullLayout;
  const isGap = (k) => trace.x[k] === null || trace.y[k] === null;
  const pixels = trace.x.map((x, k) => (isGap(k) ? null : [xaxis.c2p(x), yaxis.c2p(trace.y[k])]));
  const isNear = ([x, y]) => Math.abs(x) < FAR * xaxis._length && Math.abs(y) < FAR * yaxis._length;
  if (!pixels.every((at) => !at || isNear(at))) return false;
  if (trace.mode === "lines") return moveLines(group, pixels);
  return trace.mode === "markers" && !pixels.includes(null) && moveMarkers(group, trace, pixels);
}

function moveMarkers(group, trace, pixels) {
  const nodes = copies(group, ".point", pixels.length);
  nodes?.forEach((node, k) => {
    const [x, y] = [trace.x[k], trace.y[k]];
    if (node.__data__?.x === x && node.__data__.y === y) return;
    node.__data__ = { x, y };
    node.setAttribute("transform", `translate(${pixels[k]})`);
  });
  return Boolean(nodes);
}

// Each piece between two gaps is a path of its own, and one more path fills them all.
function moveLines(group, pixels) {
  const pieces = [[]];
  for (const at of pixels) {
    if (at) pieces.at(-1).push(at);
    else pieces.push([]);
  }
  const paths = pieces.filter((piece) => piece.length).map((piece) => `M${piece.join("L")}`);
  const nodes = paths.length ? copies(group, ".js-line", paths.length) : null;
  nodes?.forEach((node, k) => node.setAttribute("d", paths[k]));
  if (nodes) group.querySelector(".js-fill")?.setAttribute("d", `${paths.join("Z")}Z`);
  return Boolean(nodes);
}

// The group's elements of this kind, copied or dropped until there are `count`. Null if it has none to copy.
function copies(group, selector, count) {
  const nodes = [...group.querySelectorAll(selector)];
  if (!nodes.length) return null;
  while (nodes.length > count) nodes.pop().remove();
  while (nodes.length < count) nodes.push(nodes[0].parentNode.appendChild(nodes[0].cloneNode()));
  return nodes;
}

function arrays(trace) {
  return [trace.x, trace.y, trace.text, trace.textposition, trace.marker?.size].filter(Array.isArray);
}

function same(a, b) {
  return a.length === b.length && a.every((value, k) => value === b[k]);
}
