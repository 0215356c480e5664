// Making and changing elements.

// element("div.card.wide", { title: "…" }, child, "text")
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function button(words, onclick, attributes = {}) {
  return Object.assign(element("button", { type: "button", ...attributes }, words), { onclick });
}

// Setting an attribute costs a new style even if its value is the same.
export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

// The parent's children, made or dropped until there are `count`.
export function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children];
}

// Shrink `inner` whenever it is wider than `outer`, but to no less than `least` of its size.
export function shrinkToFit(outer, inner, least = 0) {
  const observer = new ResizeObserver(() => {
    if (!outer.isConnected) return observer.disconnect();
    inner.style.scale = Math.max(least, Math.min(1, outer.clientWidth / inner.offsetWidth));
    outer.classList.toggle("wide", inner.offsetWidth > outer.clientWidth);
  });
  observer.observe(outer);
  observer.observe(inner);
}
