// Files in and out, and the clipboard.
import { asImage } from "./backdrop.js";
import { bytes } from "./base64.js";
import { button, element } from "./dom.js";

const MAX_FILE_BYTES = 5_000_000;
const MAX_FILES = 2;
const EMBED_SIZE = { width: 700, height: 480 };

export function pickFiles(view, key) {
  const input = element("input", { type: "file", multiple: "" });
  input.onchange = () => sendFiles(view, key, input.files);
  input.click();
}

// Only a little more than the limits is sent: enough for the engine to refuse it in its own words.
export async function sendFiles(view, key, files) {
  try {
    view.send({ key, value: await Promise.all([...files].slice(0, MAX_FILES + 1).map(upload)) });
  } catch {
    view.say("That file could not be read.", "error");
  }
}

function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file.slice(0, MAX_FILE_BYTES + 1));
  });
}

export async function download(view, file) {
  const link = element("a", { href: URL.createObjectURL(await blob(view, file)), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// An engine that has no matplotlib sends a plot, for Plotly to make the picture of.
async function blob(view, { data, type, plot }) {
  if (!plot) return new Blob([bytes(data)], { type });
  const { format, width, height, scale } = plot;
  const Plotly = await view.host.libraries.plotly();
  const images = plot.backdrop ? [asImage(plot.backdrop, [scale * width, scale * height])] : [];
  const figure = { data: plot.data, layout: { ...plot.layout, images } };
  const url = await Plotly.toImage(figure, { format, width, height, scale });
  return (await fetch(url)).blob();
}

export async function copyText(view, text, what) {
  try {
    await navigator.clipboard.writeText(text);
    view.say(`${what} copied.`);
  } catch {
    const box = element("input", { type: "text", readonly: "", "aria-label": what, value: text });
    box.onclick = (event) => event.stopPropagation();
    view.say("This browser keeps the clipboard from the page. Copy it from here: ").append(box);
    box.select();
  }
}

export async function copyLink(view) {
  const link = await currentLink(view);
  if (link) copyText(view, link, "Link");
}

export async function copyEmbedCode(view, controls) {
  const link = await currentLink(view);
  if (!link) return;
  const src = `${link}&embed=${controls.map(encodeURIComponent).join()}`;
  const frame = element("iframe", { src, ...EMBED_SIZE, title: view.shown.title, style: "border: 0" });
  copyText(view, frame.outerHTML, "Embed code");
}

// The link to what is on screen, or else null and the reason why there is none.
async function currentLink(view) {
  const { session, host } = view;
  if (session.queue.length || !session.draft.link) await session.send({ events: [] });
  view.save();
  const { page, link } = session.draft;
  if (host.address.link && link !== "too-large") return host.address.link(page, link);
  const why = host.address.link ? "This scene is too large for a link." : "There are no links here.";
  const save = button("Save the scene", () => view.send({ key: "save", value: "json" }));
  view.say(`${why} To share the scene, send its file. `).append(save);
  return null;
}

export async function copyPicture(view, plot) {
  const events = [{ key: "export", value: [plot, "png"] }];
  const file = view.session.send({ events, keepsFile: true }).then((reply) => reply?.download);
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": file.then((f) => blob(view, f)) })]);
    view.say("Picture copied.");
  } catch {
    if (!(await file)) return;
    download(view, await file);
    view.say("This browser keeps the clipboard from the page, so the picture was downloaded.");
  }
}
