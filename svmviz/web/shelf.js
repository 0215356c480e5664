// Where drafts are kept: in the tab's own store, and, once edited, in the store that all tabs share.
import { newDraft, newId } from "./session.js";

const MOST_KEPT = 12; // drafts of one page
const LARGEST_SHARED_TEXT = 100_000; // characters of a view or of waiting edits; work must not lose its room
const NO_STORE = { get: () => null, set() {}, keys: () => [] };

export class Shelf {
  constructor({ tab, shared } = { tab: NO_STORE, shared: NO_STORE }) {
    Object.assign(this, { tab, shared });
  }

  // A new tab starts with the switches that were last changed in any.
  get switches() {
    return this.tab.get("switches") ?? this.shared.get("switches");
  }

  set switches(text) {
    if (text === this.tab.get("switches")) return;
    this.tab.set("switches", text);
    this.shared.set("switches", text);
  }

  // This tab's draft in the place "PAGE/mine" or "PAGE/link", or null.
  held(place) {
    return read(this.tab, place);
  }

  hold(place, draft) {
    write(this.tab, place, draft, Infinity);
  }

  // The edited drafts of a page, from all tabs, the newest first.
  kept(page) {
    const places = this.shared.keys().filter((key) => key.startsWith(`${page}/`) && !key.endsWith("/view"));
    const drafts = places.map((place) => read(this.shared, place)).filter(Boolean);
    return drafts.sort((a, b) => b.editedAt - a.editedAt);
  }

  // If another tab has changed this draft meanwhile, that tab's version stays, and this one goes beside it.
  keep(draft) {
    if (!draft.editedAt) return;
    const stored = read(this.shared, `${draft.page}/${draft.id}`);
    if (stored && stored.keptAs !== draft.keptAs) {
      const isOnlyBehind = draft.keptAs === draft.editedAt && !draft.isEditedHere;
      if (isOnlyBehind || stored.work === draft.work) return;
      draft.id = newId();
    }
    draft.isEditedHere ||= draft.keptAs !== draft.editedAt;
    draft.keptAs = draft.editedAt;
    if (draft.id !== stored?.id) this.makeRoom(draft.page);
    write(this.shared, `${draft.page}/${draft.id}`, draft, LARGEST_SHARED_TEXT, ["isEditedHere"]);
  }

  // The oldest go first, but work that began with a link never pushes out the newest of the user's own.
  makeRoom(page) {
    const drafts = this.kept(page);
    const own = drafts.find((draft) => !draft.source);
    const others = drafts.filter((draft) => draft !== own);
    for (const { id } of others.slice(MOST_KEPT - 2)) write(this.shared, `${page}/${id}`, null);
  }
}

function read(store, place) {
  try {
    const fields = JSON.parse(store.get(place));
    return fields && newDraft(fields.page, { ...fields, view: store.get(`${place}/view`) });
  } catch {
    return null; // something else wrote there
  }
}

// The view has its own key. It may hold an uploaded file, and if that does not fit, the work still does.
function write(store, place, draft, longest, leftOut = []) {
  const fits = (text) => (text?.length <= longest ? text : null);
  const fields = { ...draft };
  for (const name of ["undo", "view", "sizes", ...leftOut]) delete fields[name];
  if (!fits(JSON.stringify(fields.waiting))) delete fields.waiting;
  store.set(`${place}/view`, null);
  store.set(place, draft && JSON.stringify(fields));
  store.set(`${place}/view`, fits(draft?.view));
}
