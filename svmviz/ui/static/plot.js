// One Plotly plot with its legend.
import { element, resize, setAttribute, setLabel } from "./dom.js";
import { Gestures } from "./gestures.js";

export const plotlyLoaded = new Promise((resolve) => {
  const script = element("script", { src: new URL("plotly.min.js", import.meta.url) });
  script.onload = resolve;
  document.head.append(script);
});

export class Plot {
  constructor(key, view) {
    Object.assign(this, { key, view });
    this.graph = element("div.graph");
    this.canvas = element(
      "div.canvas",
      { "data-testid": key === "main" ? "svm-canvas" : `${key}-canvas` },
      this.graph,
    );
    this.legend = element("div.legend");
    this.corner = element("div.corner");
    this.node = element("div.plot", {}, element("div.caption", {}, this.legend, this.corner), this.canvas);
    this.gestures = new Gestures(this);
    view.plots.get(key)?.close();
    view.plots.set(key, this);
    // The server lays a figure out for its size, so a new size needs a new frame.
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      if (!this.node.isConnected) return this.close();
      this.size = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      view.session.refresh();
    });
    this.observer.observe(this.canvas);
  }

  close() {
    this.observer.disconnect();
    Plotly.purge(this.graph);
    if (this.view.plots.get(this.key) === this) this.view.plots.delete(this.key);
  }

  update(widget) {
    this.widget = widget;
    setAttribute(this.canvas, "aria-label", widget.label);
    this.drawLegend(widget.legend);
    if (!widget.size || !this.size) return;
    this.draw(widget);
    this.gestures.update();
  }

  draw({ data, layout, size: [width, height] }) {
    const isFlat = !layout.scene;
    const withoutArrays = (key, value) => (key && Array.isArray(value) ? [] : value);
    const skeleton = JSON.stringify([layout, width, height]) + JSON.stringify(data, withoutArrays);
    if (skeleton === this.skeleton && data.every((trace) => trace.type === "scatter")) {
      redrawTraces(this.graph, data);
    } else {
      const config = { staticPlot: isFlat, displayModeBar: false };
      Plotly.react(this.graph, data, { ...layout, width, height }, config);
    }
    this.skeleton = skeleton;
    this.canvas.classList.toggle("flat", isFlat);
  }

  drawLegend(keys) {
    const make = () => element("span.key", {}, element("i"), element("span"));
    resize(this.legend, keys.length, make).forEach((key, i) => {
      const [swatch, label] = key.children;
      const { shape, fill, edge, minor } = keys[i];
      key.classList.toggle("minor", minor);
      setAttribute(swatch, "class", shape);
      setAttribute(swatch, "style", `--fill: ${fill ?? "transparent"}; --edge: ${edge ?? "transparent"}`);
      setLabel(label, keys[i].label);
    });
  }

  // The two Plotly axes, which convert between data and pixels. A 3-D plot has none.
  get axes() {
    const layout = this.graph._fullLayout;
    return layout?.xaxis && !layout.scene ? [layout.xaxis, layout.yaxis] : null;
  }

  toPixels(point) {
    return this.axes.map((axis, k) => axis._offset + axis.c2p(point[k]));
  }

  toData(pixels) {
    return this.axes.map((axis, k) => axis.p2c(pixels[k] - axis._offset));
  }

  // The nearest pixel inside the axes.
  clamp(pixels) {
    return this.axes.map((axis, k) =>
      Math.min(Math.max(pixels[k], axis._offset), axis._offset + axis._length),
    );
  }
}

// During a gesture only the traces' arrays change. Plotly.react and Plotly.animate would check every
// attribute again, which takes three times as long as drawing; so run just their last two stages.
function redrawTraces(graph, data) {
  const arrays = (trace) => [trace.x, trace.y, trace.text, trace.marker?.size].filter(Array.isArray);
  const same = (a, b) => a.length === b.length && a.every((value, k) => value === b[k]);
  const changed = [...data.keys()].filter((i) => {
    const before = arrays(graph.data[i]);
    return !arrays(data[i]).every((array, k) => same(array, before[k]));
  });
  for (const i of changed) {
    const [trace, full] = [data[i], graph._fullData[i]];
    graph.data[i] = trace;
    Object.assign(full, { x: trace.x, y: trace.y, _length: trace.x.length });
    if (trace.text) full.text = trace.text;
    if (Array.isArray(trace.marker?.size)) full.marker.size = trace.marker.size;
    graph.calcdata[i] = full._module.calc(graph, full);
    Object.assign(graph.calcdata[i][0], { trace: full, t: {} });
  }
  if (changed.length) graph._fullLayout._basePlotModules[0].plot(graph, changed, { duration: 0 });
  graph.emit("plotly_afterplot");
}
