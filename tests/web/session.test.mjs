// The queue of edits, and undo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Runs, Undo } from "../../svmviz/web/undo.js";
import { Tab } from "./stand_ins.mjs";

async function travel(tab, to) {
  tab.session.travel(to);
  return (await tab.rest()).work;
}

test("edits faster than frames are all made, in order, one at a time", async () => {
  const tab = await new Tab().rest();
  tab.edit("add", "a").edit("add", "b").edit("add", "c");
  assert.equal(tab.unanswered.length, 1);
  assert.equal((await tab.rest()).work, "abc");
});

test("of a gesture's waiting edits only the newest is sent", async () => {
  const tab = await new Tab().edit("add", "a").rest();
  for (const letter of "bcde") tab.edit("move", letter, "drag");
  assert.equal((await tab.rest()).work, "e");
  const moves = tab.sent.filter(({ mode }) => mode === "gesture").map(({ events }) => events[0].value);
  assert.deepEqual(moves, ["b", "e"]);
});

test("an edit whose reply is lost is made once, after reconnecting", async () => {
  const tab = await new Tab().rest();
  tab.edit("add", "a").session.disconnected("Offline");
  tab.edit("add", "b").session.connected(); // the reply to the first request comes late, and is ignored
  assert.equal((await tab.rest()).work, "ab");
});

test("a refused edit is dropped, and the next is made", async () => {
  const tab = await new Tab().rest();
  tab.edit("add", "a").edit("add", "b").session.disconnected("Offline", true);
  tab.session.connected();
  assert.equal((await tab.rest()).work, "b");
  assert.match(tab.said[0], /refused/);
});

test("a long run is asked for again at once, until an edit overtakes it", async () => {
  const tab = await new Tab().rest();
  tab.session.pump(true);
  tab.session.receive({ id: tab.unanswered.shift().id, settled: false, messages: [] });
  tab.edit("add", "a");
  assert.deepEqual(
    tab.unanswered.map(({ mode }) => mode),
    ["settle", "edit"],
  );
  assert.equal((await tab.rest()).work, "a");
});

test("undo takes back a whole gesture, and a new edit ends redo", async () => {
  const tab = await new Tab().rest();
  await tab.edit("add", "a").rest();
  for (const letter of "bcd") await tab.edit("move", letter, "drag").rest();
  assert.equal(await travel(tab, "past"), "a");
  assert.deepEqual(tab.sent.at(-1).events, [{ key: "restored" }]);
  assert.equal(await travel(tab, "future"), "d");
  assert.equal(await travel(tab, "past"), "a");
  await tab.edit("add", "x").rest();
  assert.equal(await travel(tab, "future"), "ax");
});

test("undo leaves the view and the switches, and stops at the beginning", async () => {
  const tab = await new Tab().rest();
  await tab.edit("add", "a").edit("pan", "left").edit("hide", "hidden").rest();
  for (let i = 0; i < 3; i++) tab.session.travel("past");
  await tab.rest();
  assert.deepEqual([tab.work, tab.session.draft.view, tab.session.switches], ["", "left", "hidden"]);
  assert.equal(tab.session.queue.length, 0);
});

test("undo remembers a bounded number of steps", () => {
  const undo = new Undo();
  for (let i = 0; i < 1000; i++) undo.record(i);
  assert.deepEqual([undo.works.past.length, undo.peek("past")], [200, 999]);
});

test("key presses are one gesture until a pause or another handle", () => {
  const runs = new Runs();
  const presses = [0, 500, 1000, 3000].map((time) => runs.gesture("a", time));
  assert.deepEqual([new Set(presses.slice(0, 3)).size, new Set(presses).size], [1, 2]);
  assert.notEqual(runs.gesture("b", 3001), presses[3]);
});

test("an edit made just before changing page goes to its own page, and is taken along", async () => {
  const tab = await new Tab().rest();
  const home = tab.edit("add", "a").edit("add", "b").session.draft;
  tab.desk.go("lesson", { events: [{ key: "take" }], takes: home });
  await tab.edit("add", "c").rest();
  assert.deepEqual([home.work, tab.work], ["ab", "abc"]);
  assert.equal(await travel(tab, "past"), "ab");
});
