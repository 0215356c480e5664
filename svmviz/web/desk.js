// Which draft is on screen: arriving, changing page, and going between one's own work and a link's.
//
// For each page, a tab has the user's own draft ("mine") and perhaps one that came from a link ("link").
import { newDraft } from "./session.js";
import { Shelf } from "./shelf.js";

const RETRY_ADDRESS_MS = 2000;
const TOO_LARGE = "too-large"; // the code of a scene that no link can hold
const NOT_REPEATED = ["export", "save", "open", "open_test"]; // events that a reload should not send again

export class Desk {
  constructor(session, address, store) {
    Object.assign(this, { session, address, shelf: new Shelf(store) });
    this.pairs = new Map();
    session.switches = this.shelf.switches;
  }

  pair(page) {
    if (!this.pairs.has(page)) {
      const kept = this.shelf.kept(page);
      const own = kept.find((draft) => !draft.source) ?? kept[0];
      const mine = this.shelf.held(`${page}/mine`) ?? own ?? newDraft(page);
      this.pairs.set(page, { mine, link: this.shelf.held(`${page}/link`) });
    }
    return this.pairs.get(page);
  }

  current(page) {
    const { mine, link } = this.pair(page);
    return link?.isInFront ? link : mine;
  }

  // `offer` names a scene that the host puts in the playground in place of the usual first one.
  arrive({ page, code, offer }) {
    const { mine, link } = this.pair(page);
    const known = [this.current(page), mine, link].filter(Boolean);
    const isShownBy = (draft) => [draft.link, draft.inAddress].includes(code);
    if (offer) this.takeOffer(offer, code === null || page !== this.address.home);
    if (code === null) return this.show(this.current(page));
    const same = [...known, ...this.shelf.kept(page)].find(isShownBy);
    if (!same) return this.openLink(page, code);
    if (!known.includes(same)) this.putBeside(same);
    // The draft is all that the link has and more, but for the lecturer's switches. A spare draft takes those.
    const isReload = same === known[0] && this.shelf.held(`${page}/mine`);
    if (!isReload && code !== TOO_LARGE) this.session.send({ ...linkEdit(code), draft: newDraft(page) });
    this.show(same);
  }

  takeOffer(source, isWanted) {
    const { home } = this.address;
    const isOffered = (draft) => draft?.source === source;
    if (!isWanted || Object.values(this.pair(home)).some(isOffered)) return;
    const draft = this.shelf.kept(home).find(isOffered) ?? newDraft(home, { source, isFile: true });
    this.putBeside(draft).isInFront = true;
  }

  async openLink(page, code) {
    const before = { ...this.pair(page), front: this.current(page) };
    const draft = this.putBeside(newDraft(page, { source: "link" }));
    const reply = await this.show(draft, linkEdit(code));
    if (reply && !reply.messages.some(([look]) => look === "error")) return;
    this.pairs.set(page, { mine: before.mine, link: before.link });
    if (this.session.draft === draft) this.show(before.front);
  }

  // Work that the user has done is never displaced: it stays as "mine", or else is on the shelf.
  putBeside(draft) {
    const pair = this.pair(draft.page);
    if (pair.link && !pair.mine.editedAt) pair.mine = pair.link;
    pair.link = draft;
    return draft;
  }

  // Put a draft from the shelf in the place of the user's own.
  resume(draft) {
    this.save();
    this.pair(draft.page).mine = draft;
    this.show(draft);
  }

  // Bring a draft to the front. The edits that it was stored with are made first, and then this `edit`.
  show(draft, edit) {
    const { link } = this.pair(draft.page);
    if (link) link.isInFront = link === draft;
    this.session.show(draft);
    for (const stored of draft.waiting?.splice(0) ?? []) this.session.send(stored);
    return edit ? this.session.send(edit) : this.session.pump();
  }

  // Change page, with an edit to make on arrival.
  go(page, edit) {
    this.writeAddress();
    if (page !== this.session.draft.page) this.address.push?.(page);
    this.show(this.current(page), edit);
  }

  // What else the user can turn to on this page: the other of the pair, and the shelf's other drafts.
  get alternatives() {
    const { draft } = this.session;
    const { mine, link } = this.pair(draft.page);
    const isPair = link && mine.editedAt && mine.work !== link.work;
    const works = new Set([draft.work, ...(isPair ? [mine.work, link.work] : [])]);
    const earlier = this.shelf.kept(draft.page).filter(({ work }) => !works.has(work) && works.add(work));
    return { pair: isPair ? { mine, link } : null, earlier };
  }

  save() {
    this.writeAddress();
    this.shelf.switches = this.session.switches;
    for (const [page, pair] of this.pairs) {
      for (const [role, draft] of Object.entries(pair)) {
        const record = draft && { ...draft, waiting: [...(draft.waiting ?? []), ...this.waiting(draft)] };
        if (draft?.editedAt || record?.waiting.length) this.keep(draft, record);
        this.shelf.hold(`${page}/${role}`, record);
      }
    }
  }

  keep(draft, record) {
    if (record.waiting.length) record.editedAt = Date.now();
    this.shelf.keep(record);
    const { id, editedAt, keptAs, isEditedHere } = record;
    Object.assign(draft, { id, editedAt, keptAs, isEditedHere });
  }

  waiting(draft) {
    const isRepeatable = (edit) => !edit.travel && !edit.takes && !edit.isArrival;
    return this.session.queue
      .filter((edit) => edit.draft === draft && isRepeatable(edit) && edit.events.length)
      .filter(({ events }) => !NOT_REPEATED.includes(events[0].key))
      .map(({ events, gesture }) => ({ events, gesture }));
  }

  // Browsers refuse to change the address too often, some of them silently. So see what it holds afterwards.
  writeAddress() {
    const { address, session } = this;
    const { draft } = session;
    clearTimeout(this.retrying);
    if (!address.write || !draft.link) return;
    address.write(draft.page, draft.link, draft.title);
    const { page, code } = address.read();
    if (page === draft.page && code === draft.link) draft.inAddress = code;
    else this.retrying = setTimeout(() => this.save(), RETRY_ADDRESS_MS);
  }

  close() {
    this.save();
    clearTimeout(this.retrying);
  }
}

function linkEdit(code) {
  return { events: [{ key: "link", value: code }], isArrival: true };
}
