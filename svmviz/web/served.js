// The app inside Streamlit's page. The server has this file at BASE/live/VERSION/served.js.
import { element } from "./dom.js";
import { start } from "./page.js";
import { SocketChannel } from "./socket.js";

// The app covers Streamlit's page. Streamlit's own word that the server has gone would only repeat the app's.
const STYLE = `
  .svm-page { position: fixed; inset: 0; z-index: 1000000 }
  [data-testid="stHeader"], body > :not(#root, #js-plotly-tester) { display: none !important }`;

// The attribute keeps Streamlit's hidden dialog from making the app inert.
const page = element("div.svm-page", { "data-react-aria-top-layer": "" });
let app;

export default function ({ parentElement, data }) {
  if (page.parentElement !== parentElement) parentElement.append(page);
  if (app !== undefined) return;
  document.head.append(element("style", {}, STYLE));
  // R would make Streamlit run its script again, and go back to the page that it first showed.
  document.body.addEventListener(
    "keydown",
    (event) => event.key.toLowerCase() === "r" && event.stopPropagation(),
  );
  const version = import.meta.url.split("/").at(-2);
  const channel = new SocketChannel(new URL(`../socket?version=${version}`, import.meta.url), () =>
    location.reload(),
  );
  app = start(page, { ...data, base: new URL("../..", import.meta.url), channel });
}
