// Elements, and labels with mathematics. Words only ever enter the page as text nodes.
import katex from "./katex.js";

const SEGMENT = /\$([^$]*)\$|((?:\\.|[^$\\])+)/gs;
const macros = { "‖": "\\Vert ", "½": "\\tfrac12", "·": "{\\cdot}", Σ: "\\textstyle\\sum" };
const typeset = new Map();

// element("div.card.wide", { title: "…" }, child, "text")
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function plain(label) {
  return [...label.matchAll(SEGMENT)].map(([, maths, words]) => maths ?? unescaped(words)).join("");
}

export function setLabel(node, label, displayMode = false) {
  if (node.shownLabel === label) return node;
  node.shownLabel = label;
  const parts = [...label.matchAll(SEGMENT)];
  node.replaceChildren(
    ...parts.map(([, maths, words]) => (maths ? formula(maths, displayMode) : unescaped(words ?? ""))),
  );
  return node;
}

export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

// The parent's children, made or dropped until there are `count`.
export function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children];
}

function unescaped(words) {
  return words.replace(/\\(.)/gs, "$1");
}

function formula(tex, displayMode) {
  const key = displayMode + tex;
  if (!typeset.has(key)) {
    if (typeset.size > 2000) typeset.clear();
    const node = element("span", { role: "math", "aria-label": tex });
    katex.render(tex, node, {
      displayMode,
      macros: { ...macros },
      output: "html",
      strict: false,
      throwOnError: false,
    });
    // Streamlit's KaTeX style sheet is older than this script, and names its classes without the prefix.
    for (const part of node.querySelectorAll(".katex-html [class*=katex-]")) {
      part.classList.add(...[...part.classList].map((name) => name.replace("katex-", "")));
    }
    typeset.set(key, node);
  }
  return typeset.get(key).cloneNode(true);
}
