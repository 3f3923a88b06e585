// In a worker: the screen and the keyboard of a program that katas/browser/console.py runs.

// A program that prints without end is slowed to this, as by a terminal, so that Stop is heard.
const MOST_WRITES_AT_ONCE = 300;
const MOST_LETTERS_AT_ONCE = 50_000;
const AT_ONCE_MS = 25;

/** @param {import("pyodide").PyodideAPI} pyodide */
export function serveProgram(pyodide) {
  const { run } = pyodide.pyimport("katas.browser.console");
  const screen = { write: writer(), isatty: true };
  pyodide.setStdout(screen);
  pyodide.setStderr(screen);
  pyodide.runPython("import sys; sys.stdout.reconfigure(line_buffering=True)");
  // Python waits for a promise by suspending itself, where the browser allows that.
  const waitingFor = pyodide.runPython(
    "from pyodide.ffi import run_sync; lambda f: lambda: run_sync(f())",
  );
  self.onmessage = async ({ data: { name, work, mailbox } }) => {
    const ended = mailbox
      ? run(name, JSON.stringify(work), () => lineFromMailbox(mailbox))
      : await run.callPromising(name, JSON.stringify(work), waitingFor(lineFromPage));
    pyodide.runPython("sys.__stdout__.closed or sys.__stdout__.flush(); sys.__stderr__.flush()");
    postMessage({ ended: JSON.parse(ended) });
  };
}

function writer() {
  const decoder = new TextDecoder();
  let spell = { ends: 0, writes: 0, letters: 0 };
  return (/** @type {Uint8Array} */ bytes) => {
    const isFull = spell.writes > MOST_WRITES_AT_ONCE || spell.letters > MOST_LETTERS_AT_ONCE;
    while (isFull && Date.now() < spell.ends); // A worker cannot sleep.
    if (Date.now() >= spell.ends) spell = { ends: Date.now() + AT_ONCE_MS, writes: 0, letters: 0 };
    const printed = decoder.decode(bytes, { stream: true }).slice(-MOST_LETTERS_AT_ONCE);
    spell.writes += 1;
    spell.letters += printed.length;
    postMessage({ printed });
    return bytes.length;
  };
}

function lineFromPage() {
  postMessage({ reading: true });
  return new Promise((resolve) => {
    self.onmessage = ({ data }) => resolve(data.line);
  });
}

/** offline.js answers, or says 204 for "not yet". @param {string} mailbox */
function lineFromMailbox(mailbox) {
  const address = mailbox + crypto.getRandomValues(new Uint32Array(2)).join("-");
  postMessage({ reading: address });
  while (true) {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    if (request.status === 200) return request.responseText;
    if (request.status !== 204) throw new Error("The typing could not be read.");
  }
}
