// A channel over a WebSocket, which reconnects by itself.
const RETRY_MS = 500;
const REFUSED = [1008, 1009]; // close codes: a bad request, and one that is too large
const OUTDATED = 4000; // the server has other scripts than this page
const OFFLINE = "Offline. Your edits are kept, and this page will reconnect by itself.";

export class SocketChannel {
  constructor(url, onOutdated) {
    this.onOutdated = onOutdated;
    this.url = url.href.replace(/^http/, "ws");
  }

  open(listener) {
    this.socket = Object.assign(new WebSocket(this.url), {
      onopen: () => listener.connected(),
      onmessage({ data }) {
        const message = JSON.parse(data);
        if (message.revision) listener.refresh();
        else listener.receive(message);
      },
      onclose: ({ code }) => {
        if (code === OUTDATED) return this.onOutdated();
        listener.disconnected(OFFLINE, REFUSED.includes(code));
        this.retrying = setTimeout(() => this.open(listener), RETRY_MS);
      },
    });
  }

  send(request) {
    this.socket.send(JSON.stringify(request));
  }

  close() {
    clearTimeout(this.retrying);
    this.socket.onclose = null;
    this.socket.close();
  }
}
