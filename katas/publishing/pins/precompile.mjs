// Run by Node while the site is assembled. Only the browser's own Python can make its bytecode.

import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/scratch", process.cwd());
pyodide.runPython(readFileSync("precompile.py", "utf8"));
pyodide.globals.get(process.argv[2])();
