// One Plotly plot with its legend.
import { hideCutTicks, Titles } from "./axes.js";
import { Backdrop } from "./backdrop.js";
import { element, resize, setAttribute } from "./dom.js";
import { Gestures } from "./gestures.js";
import { plain } from "./labels.js";
import { redrawTraces, skeleton, thinned } from "./redraw.js";

const SMALLEST = 20; // pixels; a plot with less room is hidden, or not laid out yet

export class Plot {
  constructor(key, view) {
    Object.assign(this, { key, view });
    this.backdrop = new Backdrop();
    this.titles = new Titles(view.labels);
    this.graph = element("div.graph", {}, this.backdrop.node, ...this.titles.nodes);
    const testid = key === "main" ? "svm-canvas" : `${key}-canvas`;
    this.canvas = element("div.canvas", { "data-testid": testid }, this.graph);
    this.legend = element("div.legend");
    this.corner = element("div.corner");
    this.caption = element("div.caption", {}, this.legend, this.corner);
    this.node = element("div.plot", {}, this.caption, this.canvas);
    this.node.toggleAttribute("data-main", key === "main");
    this.gestures = new Gestures(this);
    view.plots.get(key)?.close();
    view.plots.set(key, this);
    this.observer = new ResizeObserver(() => {
      if (String(this.size) === String(this.room)) return;
      view.measure();
      view.plots.forEach((plot) => plot.draw());
    });
    this.observer.observe(this.canvas);
  }

  close() {
    this.observer.disconnect();
    this.Plotly?.purge(this.graph);
    this.widget = null;
    if (this.view.plots.get(this.key) === this) this.view.plots.delete(this.key);
  }

  update(widget) {
    this.widget = widget;
    setAttribute(this.canvas, "aria-label", plain(widget.label));
    this.node.classList.toggle("minor", widget.minor);
    this.drawLegend(widget.legend);
  }

  // A long legend wraps. During a gesture its height is held, or the plot would move under the pointer.
  holdLegend(isGesture) {
    const isHeld = (isGesture || this.gestures.press) && this.captionHeight;
    setAttribute(this.caption, "style", isHeld ? `height: ${this.captionHeight}px` : "");
  }

  get room() {
    const room = [this.canvas.clientWidth, this.canvas.clientHeight];
    return Math.min(...room) < SMALLEST ? null : room;
  }

  measure() {
    this.captionHeight = this.caption.getBoundingClientRect().height;
    return (this.size = this.room);
  }

  // Whether the figure was laid out for the size that the plot has.
  get fits() {
    return String(this.size) === String(this.widget.size);
  }

  get isWaiting() {
    return Boolean(this.size) && this.drawn !== this.widget;
  }

  // A figure for another size is soon followed by the right one. If none can come yet, it is fitted.
  draw(isGesture = false) {
    const { widget, view } = this;
    if (!widget) return;
    const { Plotly } = this;
    if (!Plotly) return this.loadPlotly();
    if (!this.size || (!this.fits && view.session.isConnected)) return;
    // An empty trace keeps its place for a gesture. A new page's first picture does not wait for those.
    const { layout } = widget;
    const data = view.belowLater ? widget.data.filter(({ x }) => x.some((at) => at !== null)) : widget.data;
    const [width, height] = fitted(widget, this.size);
    const frame = JSON.stringify([layout, width, height]) + skeleton(data);
    if (frame !== this.frame) {
      const sized = { ...structuredClone(layout), width, height };
      Plotly.react(this.graph, isGesture ? thinned(data) : data, sized, { staticPlot: true });
      hideCutTicks(this.graph);
    }
    if (frame === this.frame || isGesture) redrawTraces(this.graph, data);
    this.titles.draw(widget.titles, this.graph._fullLayout);
    Object.assign(this, { frame, drawn: widget });
    this.backdrop.draw(widget.backdrop, this.axes);
    this.gestures.update();
  }

  // The plot is drawn when it has come. After a failure, the next frame tries again.
  loadPlotly() {
    const loaded = (Plotly) => {
      this.Plotly = Plotly;
      this.draw();
      this.view.showStatus();
    };
    this.loading ??= this.view.host.libraries.plotly().then(loaded, () => (this.loading = null));
  }

  drawLegend(keys) {
    const make = () => element("span.key", {}, element("i"), element("span"));
    this.legend.classList.toggle("long", keys.length > 3);
    resize(this.legend, keys.length, make).forEach((key, i) => {
      const [swatch, label] = key.children;
      const { shape, fill, edge, minor } = keys[i];
      key.classList.toggle("minor", minor);
      setAttribute(swatch, "class", shape);
      setAttribute(swatch, "style", `--fill: ${fill ?? "transparent"}; --edge: ${edge ?? "transparent"}`);
      this.view.labels.set(label, keys[i].label);
    });
  }

  // The two Plotly axes, which convert between data and pixels.
  get axes() {
    const layout = this.graph._fullLayout;
    return layout?.xaxis ? [layout.xaxis, layout.yaxis] : null;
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

// The largest size within the room at which the figure's axes keep their shape.
function fitted({ size, layout: { margin } }, room) {
  if (!size) return room;
  const edges = [margin.l + margin.r, margin.t + margin.b];
  const factor = Math.min(...room.map((pixels, k) => (pixels - edges[k]) / (size[k] - edges[k])));
  return size.map((pixels, k) => Math.round(edges[k] + factor * (pixels - edges[k])));
}
