// The one socket of this tab. It reconnects by itself, and tells the session that is listening.
const RETRY_MS = 500;

export const socket = {
  listener: null,
  isOpen: false,
  hasFailed: false,
  send(request) {
    this.current.send(JSON.stringify(request));
  },
};

function connect() {
  const url = new URL("socket", import.meta.url);
  url.protocol = url.protocol.replace("http", "ws");
  const current = (socket.current = new WebSocket(url));
  current.onopen = () => {
    socket.isOpen = true;
    socket.listener?.reconnected();
  };
  current.onmessage = (message) => socket.listener?.receive(JSON.parse(message.data));
  current.onclose = (event) => {
    socket.isOpen = false;
    socket.hasFailed = true;
    socket.listener?.disconnected(event.code);
    setTimeout(connect, RETRY_MS);
  };
}

connect();
