// One Plotly plot with its legend.
import { element, resize, setAttribute, setLabel } from "./dom.js";
import { Gestures } from "./gestures.js";
import { redrawTraces } from "./redraw.js";

const HEAVY_PLOT_MS = 200; // between redraws of a 3-D plot or a matrix, which would slow the whole gesture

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
      window.plotlyLoaded.then(() => view.session.refresh());
    });
    this.observer.observe(this.canvas);
  }

  close() {
    this.observer.disconnect();
    window.Plotly?.purge(this.graph);
    if (this.view.plots.get(this.key) === this) this.view.plots.delete(this.key);
  }

  update(widget) {
    this.widget = widget;
    setAttribute(this.canvas, "aria-label", widget.label);
    this.drawLegend(widget.legend);
    if (!widget.size || !this.size || !window.Plotly) return;
    this.draw(widget);
    this.gestures.update();
  }

  draw({ data, layout, size: [width, height] }) {
    const isFlat = !layout.scene;
    const withoutArrays = (key, value) => (key && Array.isArray(value) ? [] : value);
    const skeleton = JSON.stringify([layout, width, height]) + JSON.stringify(data, withoutArrays);
    const isLight = data.every((trace) => trace.type === "scatter");
    if (!isLight && !this.view.session.isSettled && performance.now() - this.drawnAt < HEAVY_PLOT_MS) return;
    if (isLight && skeleton === this.skeleton) {
      redrawTraces(this.graph, data);
    } else {
      const config = { staticPlot: isFlat, displayModeBar: false };
      Plotly.react(this.graph, data, { ...layout, width, height }, config);
    }
    this.skeleton = skeleton;
    this.drawnAt = performance.now();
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
