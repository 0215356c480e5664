// The channel to the worker, with stand-ins for the worker and the clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { WorkerChannel } from "../../../svmviz/web/site/channel.js";

const turn = () => new Promise(setImmediate);

async function opened(t) {
  const timers = new Set();
  t.mock.method(globalThis, "setTimeout", (action, ms) => [...timers.add({ action, ms })].at(-1));
  t.mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
  const wait = (ms) => [...timers].filter((timer) => timer.ms <= ms).forEach((timer) => timer.action());
  const [workers, replies] = [[], []];
  const makeWorker = async () => {
    const worker = { asked: [], postMessage: (text) => worker.asked.push(JSON.parse(text).id) };
    workers.push(Object.assign(worker, { terminate: () => (worker.isEnded = true) }));
    return worker;
  };
  const channel = new WorkerChannel(makeWorker);
  await channel.open({ connected() {}, disconnected() {}, receive: (reply) => replies.push(reply) });
  const say = (data) => workers.at(-1).onmessage({ data });
  say({ isReady: true });
  return { channel, workers, replies, say, wait };
}

test("only the newest request waits for the worker", async (t) => {
  const { channel, workers, replies, say, wait } = await opened(t);
  for (const id of [1, 2, 3]) channel.send({ id });
  for (const id of [1, 3]) say({ reply: JSON.stringify({ id }) });
  wait(Infinity);
  assert.deepEqual([workers[0].asked, replies, workers[0].isEnded], [[1, 3], [{ id: 3 }], undefined]);
});

test("slow work goes on until it is overtaken, and is then ended", async (t) => {
  const { channel, workers, replies, wait } = await opened(t);
  channel.send({ id: 1 });
  wait(20_000);
  assert.ok(!workers[0].isEnded);
  channel.send({ id: 2 });
  wait(5000);
  await turn();
  assert.deepEqual([workers[0].isEnded, workers.length, replies], [true, 2, []]);
});

test("a request that breaks the worker is answered, so that it is not sent again", async (t) => {
  const { channel, workers, replies, say } = await opened(t);
  t.mock.method(console, "error", () => {});
  channel.send({ id: 1 });
  say({ failure: "out of memory" });
  await turn();
  assert.deepEqual([replies[0].id, replies[0].messages[0][0], workers.length], [1, "error", 2]);
});
