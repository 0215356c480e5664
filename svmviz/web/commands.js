// The events that stay in the browser, and the keys that work anywhere in the app.
import { copyEmbedCode, copyLink, copyPicture, pickFiles } from "./files.js";

const TYPING = "input[type=text], textarea";

export const commands = {
  "@undo": (view) => view.session.travel("past"),
  "@redo": (view) => view.session.travel("future"),
  "@link": copyLink,
  "@embed": copyEmbedCode,
  "@picture": copyPicture,
  "@open": (view, purpose) => pickFiles(view, purpose === "test" ? "open_test" : "open"),

  "@go"(view, [page, step]) {
    view.go(page, step ? { events: [{ key: "step", value: step }] } : null);
  },

  "@mine"(view, isOn) {
    if (!isOn) return view.send({ key: "example" });
    view.session.send({ events: [{ key: "take" }], takes: view.desk.current(view.host.address.home) });
  },

  // The scene is this page's own, unless another is given as JSON.
  "@to_playground"(view, scene) {
    const events = [{ key: "take", value: scene }];
    view.go(view.host.address.home, scene ? { events } : { events, takes: view.shown });
  },
};

export function listenForShortcuts(view, target, signal) {
  const listener = (event) => {
    if (event.defaultPrevented || event.altKey || view.openDialog) return;
    const action = event.ctrlKey || event.metaKey ? undoOrRedo(view, event) : pressButton(view, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation(); // a notebook has its own use for these keys
    view.inTurn(action);
  };
  target.addEventListener("keydown", listener, { signal });
}

function undoOrRedo(view, event) {
  const key = { z: event.shiftKey ? "@redo" : "@undo", y: "@redo" }[event.key.toLowerCase()];
  return key && !event.target.matches(TYPING) ? () => view.send({ key }) : null;
}

// The button is found anew when its turn comes: after a quick second press, Next is the next step's.
function pressButton(view, { key, target }) {
  const find = () => [...view.root.querySelectorAll("button")].find((node) => node.widget?.shortcut === key);
  const isTyped = target.matches(TYPING) && !key.startsWith("Page");
  if (isTyped || target.matches("textarea") || !find()) return null;
  return () => find()?.click();
}
