// Redrawing a plot in which only the traces' arrays have changed, as during a gesture.
//
// Plotly.react checks every attribute again, which takes several times as long as drawing. So lines and plain
// markers are moved where they are, in the SVG that Plotly made. For other traces this runs just Plotly's
// last two stages, calculate and plot.
const CHANGING = ["x", "y", "text", "textposition", "size"]; // the arrays that a frame may replace
const CROWD = 100; // markers in one trace
const FAR = 10; // plot sizes; Plotly itself cuts off a line that goes much farther out

// What must be the same in two frames, for the second to be drawn in this way.
export function skeleton(data) {
  const bare = (fields) => {
    const lists = CHANGING.filter((key) => Array.isArray(fields?.[key]));
    return { ...fields, ...Object.fromEntries(lists.map((key) => [key, []])) };
  };
  return JSON.stringify(data.map((trace) => [bare({ ...trace, marker: null }), bare(trace.marker)]));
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
  data.forEach((trace, i) => {
    if (trace.mode !== "markers" || arrays(trace).length > 2 || trace.x.length <= CROWD) return;
    graph.calcdata[i][0].node3?.node().querySelectorAll(".point[transform]").forEach(placeByPath);
  });
  graph.emit("plotly_afterplot");
}

// The browser sorts each element that has a transform into layers at every frame, which a crowd makes slow.
function placeByPath(node) {
  const numbers = (text) => text.match(/-?[\d.]+(e[-+]?\d+)?/g).map(Number);
  const [x, y] = numbers(node.getAttribute("transform"));
  const shifts = { M: [x, y], L: [x, y], H: [x], V: [y], A: [0, 0, 0, 0, 0, x, y] };
  const shifted = (_, command, text) =>
    command + numbers(text).map((number, k) => number + shifts[command][k % shifts[command].length]);
  node.shape = node.getAttribute("d");
  node.setAttribute("d", node.shape.replace(/([MLHVA])([-\d., ]+)/g, shifted));
  node.removeAttribute("transform");
}

// Says whether the trace was simple enough to be moved.
function move(graph, trace, group) {
  if (!group?.isConnected || arrays(trace).length > 2) return false;
  if (trace.mode === "lines") return moveLines(group, trace, graph._fullLayout);
  return trace.mode === "markers" && moveMarkers(group, trace, graph._fullLayout);
}

// A marker that is in the right place stays there, so a point that changes case moves no other.
function moveMarkers(group, trace, { xaxis, yaxis }) {
  const [parent, nodes] = [group.querySelector(".points"), group.querySelectorAll(".point")];
  group.pattern = nodes[0] ?? group.pattern;
  if (!parent || !group.pattern) return false;
  const spare = new Map(); // the markers at each x
  for (const node of nodes) {
    if (!spare.has(node.__data__.x)) spare.set(node.__data__.x, []);
    spare.get(node.__data__.x).push(node);
  }
  let last = null;
  trace.x.forEach((x, k) => {
    const [y, column] = [trace.y[k], spare.get(x) ?? []];
    const i = column.findIndex((node) => node.__data__.y === y);
    if (i >= 0) return ([last] = column.splice(i, 1));
    if (x === null || y === null) return;
    const node = Object.assign(group.pattern.cloneNode(), { __data__: { x, y } });
    if (!node.hasAttribute("transform")) node.setAttribute("d", group.pattern.shape);
    node.setAttribute("transform", `translate(${xaxis.c2p(x)},${yaxis.c2p(y)})`);
    last = parent.insertBefore(node, last ? last.nextSibling : parent.firstChild);
  });
  for (const column of spare.values()) for (const node of column) node.remove();
  return true;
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
