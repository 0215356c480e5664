// The bar at the top: the links to the pages, and in its corner the ways to the user's other work.
import { button, element, setAttribute } from "./dom.js";

const WHEN = { dateStyle: "medium", timeStyle: "short" };

// The Pages widget: a row of links, which folds into a menu where it does not fit.
export function pages({ view }) {
  const row = element("div.links");
  const links = () =>
    node.widget.pages.map(([page, title]) => pageLink(view, page, title, node.widget.current));
  const menu = view.menus.make((panel) => panel.replaceChildren(element("div.links", {}, ...links())));
  menu.title = "Pages";
  const node = element("div.pages", {}, element("b.brand", {}, "svmviz"), menu, row);
  const fold = () => {
    node.classList.remove("folded");
    node.classList.toggle("folded", row.scrollWidth > row.clientWidth);
  };
  new ResizeObserver(fold).observe(node);
  document.fonts.ready.then(fold);
  let drawn = "";
  const update = (w) => {
    node.hidden = !view.host.address.link;
    if (node.hidden || drawn === (drawn = JSON.stringify(w))) return;
    const hadFocus = row.matches(":focus-within");
    row.replaceChildren(...links());
    menu.textContent = w.pages.find(([page]) => page === w.current)?.[1] ?? "Pages";
    if (hadFocus) row.querySelector("[aria-current]")?.focus();
  };
  return [node, update];
}

function pageLink(view, page, title, current) {
  const link = element("a.closes", {}, title);
  if (page === current) link.setAttribute("aria-current", "page");
  return leadTo(view, link, page, null);
}

// A plain click changes page in place. Any other is the browser's, to open a new tab.
export function leadTo(view, link, page, step) {
  link.href = view.host.address.link?.(page, null) ?? "#";
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    view.send({ key: "@go", value: [page, step] });
  };
  return link;
}

export class Corner {
  constructor(view) {
    const { desk, host } = view;
    this.view = view;
    const option = (role) => button("", () => desk.show(this.pair[role]), { role: "radio" });
    this.options = { mine: option("mine"), link: option("link") };
    const group = { role: "radiogroup", "aria-label": "Whose work", hidden: "" };
    this.whose = element("div.options", group, ...Object.values(this.options));
    this.earlier = view.menus.make((panel) => panel.replaceChildren(...this.earlierWork()));
    Object.assign(this.earlier, { textContent: "Other work", hidden: true });
    this.node = element("div.extras", {}, this.whose, this.earlier);
    if (view.embed && host.address.link) {
      this.outward = element("a", { target: "_blank", rel: "noopener" }, "Open in svmviz");
      this.node.append(this.outward);
    } else if (host.theme.set) {
      const turn = () => host.theme.set(host.theme.get() === "dark" ? "light" : "dark");
      this.node.append(
        button("", turn, { class: "theme", title: "Light or dark", "aria-label": "Light or dark" }),
      );
    }
  }

  update() {
    const { desk, session, host } = this.view;
    const { pair, earlier } = desk.alternatives;
    this.pair = pair;
    this.whose.hidden = !pair;
    this.earlier.hidden = !earlier.length;
    this.node.parentNode.classList.toggle("crowded", Boolean(pair || earlier.length));
    if (this.outward) this.outward.href = host.address.link(session.draft.page, session.draft.link);
    if (!pair) return;
    const names = { mine: "My work", link: pair.link.isFile ? "The file" : "The link" };
    for (const [role, option] of Object.entries(this.options)) {
      option.textContent = names[role];
      setAttribute(option, "aria-checked", pair[role] === session.draft);
    }
  }

  earlierWork() {
    const { desk } = this.view;
    const row = (draft) => {
      const words = `${draft.title}, ${new Date(draft.editedAt).toLocaleString(undefined, WHEN)}`;
      return button(words, () => desk.resume(draft), { class: "closes" });
    };
    const why = "Your work on this page in other tabs, or from links. What is on screen now is kept too.";
    return [element("div.text.small", {}, why), ...desk.alternatives.earlier.map(row)];
  }
}
