// Keeping work: across reloads, tabs and links.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { memoryStore, Tab } from "./stand_ins.mjs";

// Edits are told apart by the millisecond in which they were made.
async function add(tab, letters) {
  await pause(2);
  return tab.edit("add", letters).rest();
}

function everything(tab) {
  const { pair, earlier } = tab.desk.alternatives;
  return [
    ...new Set([tab.session.draft, ...Object.values(pair ?? {}), ...earlier].map(({ work }) => work)),
  ].sort();
}

test("work outlives its tab, and going on with it leaves no copies", async () => {
  const shared = memoryStore();
  for (const letter of "abc") (await add(await new Tab({ shared }).rest(), letter)).close();
  assert.deepEqual(everything(await new Tab({ shared }).rest()), ["abc"]);
});

test("edits made offline outlive a reload", async () => {
  const tab = await add(new Tab(), "a");
  tab.session.disconnected("Offline");
  const reloaded = await tab.edit("add", "b").load();
  assert.equal(reloaded.work, "ab");
  assert.equal((await reloaded.load()).work, "ab");
});

test("two tabs that edit the same work keep both results", async () => {
  const shared = memoryStore();
  const first = await add(new Tab({ shared }), "a");
  const second = await new Tab({ shared }).rest();
  await add(first, "b");
  await add(second, "c");
  assert.deepEqual([(await first.load()).work, (await second.load()).work], ["ab", "ac"]);
  const third = await new Tab({ shared }).rest();
  assert.deepEqual([third.work, everything(third)], ["ac", ["ab", "ac"]]);
});

test("a tab's work is kept though another tab has gone on from it", async () => {
  const shared = memoryStore();
  const first = await add(new Tab({ shared }), "a");
  await pause(2);
  (await new Tab({ shared }).edit("take", "x").rest()).close();
  first.close();
  assert.deepEqual(everything(await new Tab({ shared }).rest()), ["a", "x"]);
});

test("a link opens beside the user's work, and both stay", async () => {
  const tab = await add(await (await add(new Tab(), "a")).load("#L"), "b");
  const { mine, link } = tab.desk.alternatives.pair;
  assert.deepEqual([tab.work, mine.work, link.work], ["Lb", "a", "Lb"]);
  const again = await tab.load("#L");
  assert.deepEqual([again.work, everything(again)], ["L", ["L", "Lb", "a"]]);
  assert.equal((await new Tab({ shared: tab.store.shared }).rest()).work, "a");
});

test("no number of links pushes out the user's own work", async () => {
  let tab = await add(new Tab(), "a");
  for (let i = 0; i < 30; i++) tab = await add(await tab.load(`#${i}`), "x");
  const fresh = await new Tab({ shared: tab.store.shared }).rest();
  assert.deepEqual([fresh.work, everything(fresh).length], ["a", 12]);
});

test("a damaged link leaves the work on screen", async () => {
  const tab = await (await (await add(new Tab(), "a")).load("damaged")).rest();
  assert.deepEqual([tab.work, everything(tab)], ["a", ["a"]]);
});

test("a reload shows the newest work though the address could not be changed", async () => {
  const tab = await add(new Tab(), "a");
  tab.refusesAddress = true;
  const reloaded = await (await add(tab, "b")).load();
  assert.deepEqual([reloaded.work, everything(reloaded)], ["ab", ["ab"]]);
});

test("the host's file opens in front of kept work, and its edits are found again", async () => {
  const { shared } = (await add(new Tab(), "a")).store;
  const tab = await add(new Tab({ shared, offer: "file" }), "f");
  assert.deepEqual([tab.work, everything(tab)], ["f", ["a", "f"]]);
  assert.equal((await new Tab({ shared, offer: "file" }).rest()).work, "f");
  assert.equal((await new Tab({ shared, offer: "other file" }).rest()).work, "");
});

test("a store that holds nonsense is as good as empty", async () => {
  const nonsense = () => memoryStore(new Map(Object.entries({ "home/mine": "{", "home/x": "null" })));
  assert.equal((await add(new Tab({ shared: nonsense(), tab: nonsense() }), "a")).work, "a");
});
