// Labels: words, with mathematics between $ signs. Their words only ever enter the page as text nodes.
import { element } from "./dom.js";

const SEGMENT = /\$([^$]*)\$|((?:\\.|[^$\\])+)/gs;
const MACROS = { "‖": "\\Vert ", "½": "\\tfrac12", "·": "{\\cdot}", Σ: "\\textstyle\\sum" };
const MOST_REMEMBERED = 2000; // formulas; each frame of a gesture brings new numbers
const SHORT = 24; // characters; such a formula is not broken across lines

export class Labels {
  constructor(katex) {
    this.katex = katex;
    this.typeset = new Map();
  }

  set(node, label, displayMode = false) {
    if (node.shownLabel === label) return node;
    const before = node.shownLabel;
    node.shownLabel = label;
    if (!displayMode && replaceLastWords(node, before, label)) return node;
    const part = ([, maths, words]) => (maths ? this.formula(maths, displayMode) : unescaped(words ?? ""));
    node.replaceChildren(...[...label.matchAll(SEGMENT)].map(part));
    if (!displayMode) [...node.children].forEach(keepWithPunctuation);
    return node;
  }

  formula(tex, displayMode) {
    const key = displayMode + tex;
    if (!this.typeset.has(key)) {
      if (this.typeset.size > MOST_REMEMBERED) this.typeset.clear();
      const node = element("span", { role: "math", "aria-label": tex });
      node.classList.toggle("short", tex.replace(/\\[a-z]+/gi, "x").length <= SHORT);
      const options = { displayMode, macros: { ...MACROS }, output: "html" };
      this.katex.render(tex, node, { ...options, strict: false, throwOnError: false });
      this.typeset.set(key, node);
    }
    return this.typeset.get(key).cloneNode(true);
  }
}

// Often only a number at the end changes. New elements for the formulas before it would cost a new layout.
function replaceLastWords(node, before, label) {
  const text = node.lastChild;
  if (!text?.data || !before?.endsWith(text.data)) return false;
  const start = before.slice(0, -text.data.length);
  const words = label.slice(start.length);
  if (!label.startsWith(start) || !(start ? /^ [^$\\]*$/ : /^[^$\\]+$/).test(words)) return false;
  text.data = words;
  return true;
}

// A line may break on either side of a formula. Keep it from doing so before a comma, or after a bracket.
export function keepWithPunctuation(formula) {
  const [before, after] = [formula.previousSibling, formula.nextSibling];
  const opening = before?.data?.search(/[([“‘]+$/) ?? -1;
  const closing = after?.data?.match(/^[.,;:!?)\]”’'-]\S*/)?.[0].length;
  if (opening < 0 && !closing) return;
  const whole = element("span.unbroken");
  if (opening >= 0) whole.append(before.splitText(opening));
  formula.replaceWith(whole);
  whole.append(formula);
  if (!closing) return;
  after.splitText(closing);
  whole.append(after);
}

export function plain(label) {
  return [...label.matchAll(SEGMENT)].map(([, maths, words]) => maths ?? unescaped(words)).join("");
}

function unescaped(words) {
  return words.replace(/\\(.)/gs, "$1");
}
