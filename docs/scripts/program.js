// One run of the reader's own program. It has a new Python to itself, so Stop only has to end that.

import { startWorker } from "./python.js";
import { keepOffline, siteRoot } from "./runtime.js";
import { currentWork } from "./work.js";

// Without this, Python can wait for typing only through the service worker.
const CAN_SUSPEND = "Suspending" in WebAssembly;
const CANNOT_WAIT =
  "This browser cannot wait for typing on this site. Update it, or open the site with https.";
const PATIENCE_MS = 60_000;

/** @type {Promise<Worker> | null} */
let spare = null;

/** Load the next run's Python now. */
export function prepare() {
  if (spare) return spare;
  spare = mailboxOpen().then(() => startWorker({ forProgram: true }));
  spare.catch(() => {
    spare = null;
  });
  return spare;
}

/** A worker has the service worker only if its page had it first. */
async function mailboxOpen() {
  const { serviceWorker } = navigator;
  if (CAN_SUSPEND || !serviceWorker || serviceWorker.controller) return;
  const registration = await keepOffline();
  await new Promise((done) => {
    serviceWorker.addEventListener("controllerchange", done);
    registration?.active?.postMessage("A forced reload has left this page without you.");
    setTimeout(done, registration && !serviceWorker.controller ? PATIENCE_MS : 0);
  });
}

/**
 * @typedef {object} Terminal
 * @property {() => void} begin
 * @property {(text: string) => void} print
 * @property {() => Promise<string>} read A line with its end, or nothing if no more will come.
 */

/**
 * @param {string} name @param {Terminal} terminal @param {AbortSignal} stop
 * @returns {Promise<{ status: number, line: number | null } | null>} Null if it was stopped.
 */
export async function runProgram(name, terminal, stop) {
  const work = currentWork();
  /** @type {Promise<null>} */
  const stopped = new Promise((end) => stop.addEventListener("abort", () => end(null)));
  const worker = await Promise.race([stopped, prepare()]);
  if (!worker) return null;
  spare = null;
  terminal.begin();
  const ended = new Promise((resolve, reject) => {
    const crash = () => reject(new Error("Python itself ended, as when it runs out of memory."));
    worker.onerror = crash;
    worker.onmessage = ({ data }) => {
      if (stop.aborted) return;
      if (data.printed) terminal.print(data.printed);
      if (data.reading) passOnTyping(terminal, worker, data.reading).catch(reject);
      if (data.ended) resolve(data.ended);
      if (data.failed) crash();
    };
  });
  worker.postMessage({ name, work, mailbox: CAN_SUSPEND ? "" : `${siteRoot}typed/` });
  try {
    return await Promise.race([stopped, ended]);
  } finally {
    worker.terminate();
    prepare();
  }
}

/** @param {Terminal} terminal @param {Worker} worker @param {string} address */
async function passOnTyping(terminal, worker, address) {
  if (CAN_SUSPEND) return worker.postMessage({ line: await terminal.read() });
  if (!navigator.serviceWorker?.controller) throw new Error(CANNOT_WAIT);
  const line = await terminal.read();
  await (await caches.open("typed")).put(address, new Response(line));
}
