// A matrix's cells or a surface's facets, painted under a plot's axes. `figure/backdrop.py` gives the bytes.
import { bytes } from "./base64.js";
import { element, setAttribute } from "./dom.js";

const WHOLE = 2 ** 16 - 1; // the width and the height of the axes, in the units of a facet's corners

export class Backdrop {
  constructor() {
    this.node = element("canvas.backdrop", { hidden: "" });
  }

  draw(picture, [x, y]) {
    const { node } = this;
    node.toggleAttribute("hidden", !picture);
    if (!picture) return;
    const place = `left: ${x._offset}px; top: ${y._offset}px; width: ${x._length}px; height: ${y._length}px`;
    const painted = [place, picture.cells ?? picture.corners, picture.colours];
    if (painted.every((part, k) => part === this.painted?.[k])) return;
    this.painted = painted;
    setAttribute(node, "style", `${place}; opacity: ${picture.opacity}`);
    node.classList.toggle("cells", "cells" in picture);
    const { devicePixelRatio } = node.ownerDocument.defaultView;
    paint(node, picture, [devicePixelRatio * x._length, devicePixelRatio * y._length]);
  }
}

// The same as one of a Plotly layout's images, of about this many pixels.
export function asImage(picture, size) {
  const [painted, enlarged] = [element("canvas"), element("canvas")];
  paint(painted, picture, size);
  Object.assign(cleared(enlarged, size), { imageSmoothingEnabled: false }).drawImage(painted, 0, 0, ...size);
  const overTheAxes = {
    xref: "x domain",
    yref: "y domain",
    x: 0,
    y: 1,
    sizex: 1,
    sizey: 1,
    sizing: "stretch",
  };
  return { source: enlarged.toDataURL(), opacity: picture.opacity, layer: "below", ...overTheAxes };
}

// A matrix takes one pixel for each cell, whatever the size.
function paint(canvas, { cells, columns, corners, colours }, size) {
  if (cells) paintCells(canvas, bytes(cells), bytes(colours), columns);
  else paintFacets(canvas, new Uint16Array(bytes(corners).buffer), bytes(colours), size);
}

function paintCells(canvas, cells, colours, columns) {
  const image = new ImageData(columns, cells.length / columns);
  const pixels = image.data.fill(255);
  for (let k = 0; k < cells.length; k++) {
    for (let part = 0; part < 3; part++) pixels[4 * k + part] = colours[3 * cells[k] + part];
  }
  cleared(canvas, [image.width, image.height]).putImageData(image, 0, 0);
}

function paintFacets(canvas, corners, colours, size) {
  const context = cleared(canvas, size);
  const [across, down] = [canvas.width / WHOLE, canvas.height / WHOLE];
  for (let k = 0; 8 * k < corners.length; k++) {
    context.fillStyle = `rgb(${colours[3 * k]},${colours[3 * k + 1]},${colours[3 * k + 2]})`;
    context.beginPath();
    for (let i = 8 * k; i < 8 * k + 8; i += 2) context.lineTo(across * corners[i], down * corners[i + 1]);
    context.fill();
  }
}

// Setting the size clears a canvas. The hint keeps it off a GPU that may itself be software.
function cleared(canvas, [width, height]) {
  Object.assign(canvas, { width, height });
  return canvas.getContext("2d", { willReadFrequently: true });
}
