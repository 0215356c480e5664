// node compile.mjs PYODIDE FOLDER LEVEL: replace each .py file in the folder with Pyodide's own bytecode.
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, folder, level] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
// The columns that tracebacks underline would be a quarter of the download.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/source", folder);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for path in sorted(Path("/source").rglob("*.py")):
    name, mode = path.relative_to("/source"), PycInvalidationMode.UNCHECKED_HASH
    compile(path, f"{path}c", str(name), doraise=True, optimize=${Number(level)}, invalidation_mode=mode)
    path.unlink()
`);
