// The app as the server's page. The server has this file at BASE/live/VERSION/served.js.
import { start } from "./page.js";
import { SocketChannel } from "./socket.js";

// `plan` is what hosts/streamlit/shell.py wrote into the page.
export default function open(parent, plan) {
  const version = import.meta.url.split("/").at(-2);
  const socket = new URL(`../socket?version=${version}`, import.meta.url);
  const channel = new SocketChannel(socket, () => location.reload());
  start(parent, { ...plan, base: new URL("../..", import.meta.url), channel });
}
