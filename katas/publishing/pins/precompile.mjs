// Run by Node while the site is assembled. Only the browser's own Python can make its bytecode.

import { readFileSync } from "node:fs";
import createPyodideModule from "./tools/pyodide.asm.js";
import { loadPyodide } from "./tools/pyodide.js";

const pyodide = await loadPyodide({ createPyodideModule });
pyodide.mountNodeFS("/scratch", process.cwd());
pyodide.runPython(readFileSync("precompile.py", "utf8"));
pyodide.globals.get(process.argv[2])();
