// A channel to the engine in a worker.
//
// Python cannot be interrupted there, so it is given one request at a time, and only the newest waits. Work
// that goes on for too long is ended with its worker. That loses nothing: each request holds the whole state.
const LEAST_GRACE_MS = 2000;
const LONGEST_MS = 60_000; // twice the solver's own limit
const LONGEST_START_MS = 180_000; // Pyodide says nothing if it is refused its memory
const FAILED = "svmviz could not start in this browser, or could not be loaded. Please reload the page.";
const GAVE_UP = "This browser could not finish that. The scene is unchanged.";

export class WorkerChannel {
  // `makeWorker` gives a promise of a worker that speaks as worker.js does.
  constructor(makeWorker, onReady) {
    Object.assign(this, { makeWorker, onReady });
  }

  async open(listener) {
    Object.assign(this, { listener, running: null, waiting: null, isReady: false });
    listener.disconnected(this.worker ? "Starting Python again…" : "Loading Python…");
    this.worker = await this.makeWorker();
    this.loadedAt = performance.now();
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = () => this.fail();
  }

  hear({ progress, isReady, reply, failure }) {
    if (reply) this.receive(JSON.parse(reply));
    else if (isReady) this.ready();
    else if (failure) this.fail(failure);
    else this.showProgress(progress);
  }

  showProgress(share) {
    if (share >= 1) this.givingUp = setTimeout(() => this.fail(), LONGEST_START_MS);
    this.loadedAt = performance.now();
    this.listener.disconnected(
      share < 1 ? `Loading Python, ${Math.floor(100 * share)}%` : "Starting Python…",
    );
  }

  ready() {
    this.stopClocks();
    // Overtaken work is worth waiting for as long as starting again would take.
    this.grace = Math.max(performance.now() - this.loadedAt, LEAST_GRACE_MS);
    this.isReady = true;
    this.listener.connected();
    this.onReady?.();
  }

  send(request) {
    if (this.running) {
      if (!this.waiting) this.overtaking = setTimeout(() => this.restart(), this.grace);
      this.waiting = request;
    } else {
      this.running = request;
      this.worker.postMessage(JSON.stringify(request));
      this.givingUp = setTimeout(() => this.fail(), LONGEST_MS);
    }
  }

  receive(reply) {
    const { waiting } = this;
    this.stopClocks();
    this.running = this.waiting = null;
    if (waiting) this.send(waiting);
    else this.listener.receive(reply);
  }

  fail(reason) {
    if (reason) console.error(reason);
    if (!this.isReady) {
      this.close();
      return this.listener.disconnected(FAILED);
    }
    // The request is answered, or else the new worker would be sent it, and fail in the same way.
    if (this.running)
      this.listener.receive({ id: this.running.id, messages: [["error", GAVE_UP]], settled: true });
    this.restart();
  }

  restart() {
    this.close();
    this.open(this.listener);
  }

  stopClocks() {
    [this.overtaking, this.givingUp].forEach(clearTimeout);
  }

  close() {
    this.stopClocks();
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }
}
