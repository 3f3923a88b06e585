// Starting a Python, afresh or from a copy of another's memory.

export async function startPython({ folder, address, env }, files, options) {
  const { loadPyodide } = await import(`${address}/pyodide.mjs`);
  const { default: create } = await import(`${address}/pyodide.asm.mjs`);
  const python = await loadPyodide({
    indexURL: folder,
    async createPyodideModule(settings) {
      const emscripten = await create(settings);
      // Pyodide leaves no room for a copy that is larger than a new Python's memory.
      if (options._loadSnapshot) emscripten.growMemory(options._loadSnapshot.length);
      return emscripten;
    },
    jsglobals: {},
    env,
    stdin: () => null,
    async fsInit(FS) {
      for (const [path, content] of files) {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, content, { canOwn: true });
      }
    },
    ...options,
  });
  return { python, inside: python.pyimport("katas.checking.workers.webassembly.inside") };
}

const { stdout } = Deno;

export function send(text) {
  let rest = new TextEncoder().encode(text);
  while (rest.length) rest = rest.subarray(stdout.writeSync(rest));
}
