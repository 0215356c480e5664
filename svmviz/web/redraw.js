// Redrawing a plot in which only the traces' arrays have changed, as during a gesture.
//
// Plotly.react and Plotly.animate check every attribute again, which takes three times as long as drawing.
// So this runs just their last two stages, calculate and plot, on the traces that need them.
export function redrawTraces(graph, data) {
  const runs = []; // of neighbouring traces: Plotly restacks any others that it plots together
  data.forEach((trace, i) => {
    const [before, full] = [arrays(graph.data[i]), graph._fullData[i]];
    if (arrays(trace).every((array, k) => same(array, before[k]))) return;
    graph.data[i] = trace;
    Object.assign(full, { x: trace.x, y: trace.y, _length: trace.x.length });
    if (trace.text) full.text = trace.text;
    if (Array.isArray(trace.marker?.size)) full.marker.size = trace.marker.size;
    if (moveMarkers(graph, trace, graph.calcdata[i])) return;
    graph.calcdata[i] = full._module.calc(graph, full);
    Object.assign(graph.calcdata[i][0], { trace: full, t: {} });
    if (runs.at(-1)?.at(-1) === i - 1) runs.at(-1).push(i);
    else runs.push([i]);
  });
  for (const run of runs) graph._fullLayout._basePlotModules[0].plot(graph, run, { duration: 0 });
  graph.emit("plotly_afterplot");
}

// Markers that are all alike, and as many as before, need no new style. Says whether that was so.
function moveMarkers(graph, trace, points) {
  if (trace.mode !== "markers" || arrays(trace).length > 2 || points.length !== trace.x.length) return false;
  const { xaxis, yaxis } = graph._fullLayout;
  const nodes = points[0].node3?.node().querySelectorAll(".point") ?? [];
  const places = trace.x.map((x, k) => [xaxis.c2p(x), yaxis.c2p(trace.y[k])]);
  if (nodes.length !== points.length || ![trace.x, trace.y, ...places].flat().every(Number.isFinite))
    return false;
  nodes.forEach((node, k) => {
    if (points[k].x === trace.x[k] && points[k].y === trace.y[k]) return;
    Object.assign(points[k], { x: trace.x[k], y: trace.y[k] });
    node.setAttribute("transform", `translate(${places[k]})`);
  });
  return true;
}

function arrays(trace) {
  return [trace.x, trace.y, trace.text, trace.marker?.size].filter(Array.isArray);
}

function same(a, b) {
  return a.length === b.length && a.every((value, k) => value === b[k]);
}
