// Files in and out, and the clipboard.
import { element } from "./dom.js";

const MAX_FILE_BYTES = 5_000_000;

export function pickFile(view) {
  const input = element("input", { type: "file" });
  input.onchange = () => sendFile(view, input.files[0]);
  input.click();
}

export function sendFile(view, file) {
  const reader = new FileReader();
  reader.onload = () =>
    view.send({ key: "open", value: { name: file.name, data: reader.result.split(",")[1] ?? "" } });
  reader.onerror = () => view.say("That file could not be read.", "error");
  reader.readAsDataURL(file.slice(0, MAX_FILE_BYTES + 1)); // enough for the server to refuse a larger one
}

export function download(file) {
  const link = element("a", { href: URL.createObjectURL(blob(file)), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function copyLink(view) {
  const { session } = view;
  if (session.queue.length) await session.send([]);
  session.store();
  if (session.link === "too-large") {
    const save = element("button", {}, "Save the scene");
    save.onclick = () => view.send({ key: "save", value: "json" });
    view
      .say("This scene is too large for a link. It survives a reload; to share it, send its file. ")
      .append(save);
    return;
  }
  try {
    await navigator.clipboard.writeText(location.href);
    view.say("Link copied.");
  } catch {
    view.say("This browser keeps the clipboard from the page. Copy the link from the address bar.");
  }
}

export async function copyPicture(view, plot) {
  const reply = view.session.send([{ key: "export", value: [plot, "png"] }], { keepsFile: true });
  try {
    await navigator.clipboard.write([
      new ClipboardItem({ "image/png": reply.then((r) => blob(r.download)) }),
    ]);
    view.say("Picture copied.");
  } catch {
    const file = (await reply).download;
    if (!file) return;
    download(file);
    view.say("This browser keeps the clipboard from the page, so the picture was downloaded.");
  }
}

function blob({ data, type }) {
  return new Blob([Uint8Array.from(atob(data), (character) => character.charCodeAt(0))], { type });
}
