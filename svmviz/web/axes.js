// The words along a plot's axes. Plotly would measure each one in the page, with a new layout for each.
import { element, setAttribute } from "./dom.js";

const DIGIT = 0.55; // the width of one, in ems

export class Titles {
  constructor(labels) {
    this.labels = labels;
    this.nodes = [element("div.axis.xtitle"), element("div.axis.ytitle")];
  }

  // Each is centred on its axis, at the outer edge of the margin.
  draw({ labels, size }, { xaxis: x, yaxis: y, height }) {
    const places = [
      `left: ${x._offset + x._length / 2}px; top: ${height}px`,
      `left: 0; top: ${y._offset + y._length / 2}px`,
    ];
    this.nodes.forEach((node, k) => {
      setAttribute(node, "style", `${places[k]}; font-size: ${size}px`);
      this.labels.set(node, labels[k]);
    });
  }
}

// The right margin may be too narrow for half a number, and the top one too low for an exponent.
export function hideCutTicks(graph) {
  const { xaxis, yaxis, width, font } = graph._fullLayout;
  for (const tick of graph.querySelectorAll(".xtick, .ytick")) {
    const isAcross = tick.matches(".xtick");
    const axis = isAcross ? xaxis : yaxis;
    const at = axis._offset + axis.l2p(tick.__data__.x);
    const half = (DIGIT * font.size * tick.textContent.replace(/[.\u200b]/g, "").length) / 2;
    const isCut = isAcross ? at + half > width : tick.querySelector("tspan") && at < font.size;
    tick.style.display = isCut ? "none" : "";
  }
}
