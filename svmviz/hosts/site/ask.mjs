// node ask.mjs PYODIDE ARCHIVE...: the site's engine without a browser. Each line in is a request, as JSON.
import { readFile } from "node:fs/promises";
import process, { argv, stderr, stdin, stdout } from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { startEngine } from "../../web/site/engine.js";

// Node's own report would bury Python's words under a megabyte of minified source.
process.on("uncaughtException", (error) => {
  stderr.write(`${error.message}\n`);
  process.exit(1);
});

const [runtime, ...archives] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const load = (options) => loadPyodide({ ...options, stdout: (line) => stderr.write(`${line}\n`) });
const answer = await startEngine(
  load,
  archives.map(async (path) => new Uint8Array(await readFile(path))),
);
for await (const request of createInterface({ input: stdin })) stdout.write(`${answer(request)}\n`);
