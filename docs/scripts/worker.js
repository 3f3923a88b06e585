// The worker: loads Pyodide, pytest and the course, then passes on the page's questions.
// One that is started `forProgram` runs the reader's program once instead.

const SIGINT = 2;
const LOOK_MS = 50;
const ASK_MS = 250;
// WebAssembly never gives memory back, so a Python that has grown this far is replaced.
const BLOATED_BYTES = 300 * 2 ** 20;
// Code that fills memory does so again for each rule. This Python is then ended in mid-run.
const MOST_BYTES = 1500 * 2 ** 20;

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {{ reply(question: string, details: string): string }} See katas/browser/worker.py. */
let python;
let wanted = { address: "", askedAt: 0 };

self.onmessage = async ({ data }) => {
  try {
    postMessage(python ? answer(data) : await start(data));
  } catch (error) {
    fail(error);
  }
};

// This is how Pyodide reports some of the downloads that fail.
self.onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ failed: true });
}

/** @param {{ courseFolder: string, toolsFolder: string, forProgram: boolean }} message */
async function start({ courseFolder, toolsFolder, forProgram }) {
  acceptWasmOfAnyType();
  const [loaded, pytest, course] = await Promise.all([
    loadPyodide(toolsFolder),
    download(`${toolsFolder}pytest.zip`),
    download(`${courseFolder}course.zip`),
  ]);
  pyodide = loaded;
  // Importing makes no garbage, but the collector would look for some hundreds of times.
  pyodide.runPython("import gc; gc.set_threshold(100_000)");
  const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(pytest, "zip", { extractDir: sitePackages });
  pyodide.unpackArchive(course, "zip", { extractDir: "/course" });
  pyodide.runPython("import sys; sys.path += ['/course', '/course/libraries']");
  if (forProgram) {
    const { serveProgram } = await import("./terminal.js");
    serveProgram(pyodide);
    return { ready: true };
  }
  const { Worker } = pyodide.pyimport("katas.browser.worker");
  /** @param {string} news */
  const post = (news) => postMessage(memoryInUse() > MOST_BYTES ? { failed: true } : { news });
  const host = { post, memory_in_use: memoryInUse, ring, is_wanted: isWanted };
  python = Worker(host);
  return { ready: true };
}

/** @param {string} folder */
async function loadPyodide(folder) {
  const [loader, interpreter] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  return loader.loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    createPyodideModule: interpreter.default,
    jsglobals: {}, // A kata has no business with the browser.
    stdin: () => null,
    env: {
      PYTHONHASHSEED: "0",
      PYTHONBREAKPOINT: "0",
      PYTHONDONTWRITEBYTECODE: "1",
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
    },
  });
}

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave ${response.status}`);
  return response.arrayBuffer();
}

// Not every host labels .wasm as the browser insists, and Pyodide would then wait for ever.
function acceptWasmOfAnyType() {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.instantiateStreaming = async (response, imports) => {
    try {
      return await instantiate(new Response((await response).body, { headers }), imports);
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}

/** @param {{ question: string, details: object, file: Blob, whileWanted: string }} message */
function answer({ question, details, file, whileWanted }) {
  wanted = { address: whileWanted, askedAt: 0 };
  /** @param {object} [more] */
  const reply = (more) =>
    JSON.parse(python.reply(question, JSON.stringify({ ...details, ...more })));
  if (question === "unpack") return withMounted(file, (path) => reply({ path }));
  return { ...reply(), bloated: memoryInUse() > BLOATED_BYTES };
}

/**
 * A mounted file is read only where Python looks, so a large zip never has to fit in memory.
 * @param {Blob} file @param {(path: string) => object} use
 */
function withMounted(file, use) {
  const { FS } = /** @type {any} */ (pyodide);
  FS.mkdirTree("/upload");
  FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: "work.zip", data: file }] }, "/upload");
  try {
    return use("/upload/work.zip");
  } finally {
    FS.unmount("/upload");
  }
}

function memoryInUse() {
  return /** @type {any} */ (pyodide)._module.HEAPU8.length;
}

// The page withdraws this address when it no longer wants the answer. Only a request can tell.
function isWanted() {
  if (wanted.address && Date.now() >= wanted.askedAt + ASK_MS) {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", wanted.address, false);
      request.send();
      wanted.askedAt = Date.now();
    } catch {
      wanted.address = "";
    }
  }
  return wanted.address !== "";
}

/**
 * As it runs, Python keeps reading item 0 of a buffer, to see whether a signal has come. Usually
 * another thread writes there, which needs special headers from the host. A getter needs none.
 * @param {boolean} ringing
 */
function ring(ringing) {
  let due = 0;
  const clock = {
    get 0() {
      const now = Date.now();
      if (now < due) return 0;
      due = now + LOOK_MS;
      return SIGINT;
    },
    set 0(_handled) {},
  };
  pyodide.setInterruptBuffer(/** @type {any} */ (ringing ? clock : undefined));
}
