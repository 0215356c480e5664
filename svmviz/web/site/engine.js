// Starting the engine in Pyodide. The browser's worker and the build, under Node, both use this.

// Resolves with adapter.py's `answer`. `archives` are promises of what archives.py packed.
export async function startEngine(loadPyodide, archives) {
  const pyodide = await loadPyodide({ env: { PYTHONOPTIMIZE: "2" } }); // numpy is told that it has no docstrings
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) unpack(await archive, pyodide.FS, folder);
  return pyodide.runPython(`
import gc
gc.disable()  # importing makes many objects, and no garbage
from svmviz.hosts.site.adapter import answer
gc.enable()
answer`);
}

function unpack(bytes, FS, folder) {
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const made = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) FS.mkdirTree(parent);
    made.add(parent);
    FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
