// The Prose widget: HTML that the engine made from Markdown, with raw HTML off.
import { element, shrinkToFit } from "./dom.js";
import { keepWithPunctuation } from "./labels.js";
import { leadTo } from "./navigation.js";

const SMALLEST_FORMULA = 0.72; // of its size; a wider one scrolls
const PAGE_LINK = /^\/?([a-z][\w-]*)?(?:#([\w-]+))?$/; // /kkt, /kkt#a-step or #a-step

export function prose({ view }) {
  const node = element("div.markdown");
  let html = null;
  // Numbers in the words change during a gesture, so only the blocks that differ are typeset again.
  const update = (w) => {
    if (html === (html = w.html)) return;
    const blocks = [...Object.assign(element("template"), { innerHTML: html }).content.children];
    while (node.children.length > blocks.length) node.lastChild.remove();
    blocks.forEach((block, i) => {
      const [old, source] = [node.children[i], block.outerHTML];
      if (old?.source === source) return;
      const fresh = Object.assign(element("div.block", {}, block), { source });
      fresh.classList.toggle("tabular", block.matches("table"));
      if (old) old.replaceWith(fresh);
      else node.append(fresh);
      fresh.querySelectorAll(".math").forEach((maths) => typeset(view, maths));
      fresh.querySelectorAll("a[href]").forEach((link) => follow(view, link));
    });
  };
  return [node, update];
}

function typeset(view, node) {
  const isDisplayed = node.matches(".display");
  const formula = view.labels.formula(node.textContent.trim(), isDisplayed);
  node.replaceChildren(formula);
  if (!isDisplayed) return keepWithPunctuation(node);
  node.classList.add("formula");
  shrinkToFit(node, formula, SMALLEST_FORMULA);
}

function follow(view, link) {
  const match = link.getAttribute("href").match(PAGE_LINK);
  if (!match) return;
  const [address, page, step] = match;
  const unnamed = address.startsWith("/") ? view.host.address.home : view.shown.page;
  link.removeAttribute("target");
  leadTo(view, link, page ?? unnamed, step ?? null);
}
