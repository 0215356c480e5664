// Buttons that open a panel over the app. One is open at a time.
//
// An open panel is a child of the app's root, so that no part of the layout clips it.
import { element } from "./dom.js";

const EDGE = 8; // pixels between a panel and the edge of the app
const TALL = 600; // pixels; a taller panel that does not fit below its button is made wider

export class Menus {
  constructor(root, signal) {
    this.root = root;
    this.open = null;
    const isOutside = (node) =>
      this.open && !this.open.panel.contains(node) && !this.open.opener.contains(node);
    const closeIfOutside = (event) => isOutside(event.target) && this.close();
    root.ownerDocument.addEventListener("pointerdown", closeIfOutside, { signal, capture: true });
    root.addEventListener("focusin", closeIfOutside);
    // A paste leaves nothing in focus, so Escape is heard on the whole page.
    const closeOnEscape = (event) => event.key === "Escape" && this.close();
    root.ownerDocument.addEventListener("keydown", closeOnEscape, { signal, capture: true });
    root.addEventListener("click", (event) => event.target.closest(".popup .closes") && this.close());
  }

  // A menu's button. `fill(panel)` is called when it opens, and by its `refill()` while it is open.
  make(fill) {
    const opener = element("button.opens", { type: "button", "aria-expanded": false });
    const panel = element("div.popup", { tabindex: -1 });
    const isOpen = () => this.open?.opener === opener;
    opener.onclick = () => (isOpen() ? this.close() : this.show(opener, panel, fill));
    opener.refill = () => isOpen() && fill(panel);
    return opener;
  }

  show(opener, panel, fill) {
    this.close();
    const parent = opener.closest("dialog") ?? this.root;
    this.open = { opener, panel };
    parent.append(panel);
    fill(panel);
    opener.setAttribute("aria-expanded", true);
    const [frame, from] = [parent, opener].map((node) => node.getBoundingClientRect());
    Object.assign(panel.style, { left: 0, top: 0, maxHeight: `${frame.height - 2 * EDGE}px` });
    panel.classList.remove("wide");
    panel.classList.toggle("wide", panel.offsetHeight > Math.max(frame.bottom - from.bottom - EDGE, TALL));
    const left = Math.min(from.left - frame.left, frame.width - panel.offsetWidth - EDGE);
    const top = Math.min(from.bottom - frame.top + 4, frame.height - panel.offsetHeight - EDGE);
    const maxHeight = `${frame.height - top - EDGE}px`;
    Object.assign(panel.style, { left: `${Math.max(left, EDGE)}px`, top: `${top}px`, maxHeight });
    panel.focus({ preventScroll: true });
  }

  close() {
    if (!this.open) return;
    const { opener, panel } = this.open;
    this.open = null;
    if (panel.matches(":focus-within")) opener.focus({ preventScroll: true });
    opener.setAttribute("aria-expanded", false);
    panel.remove();
  }
}
