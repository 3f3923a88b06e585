// Python, as the page sees it: a worker that starts when first asked, and answers in turn.
//
// Python stops an endless loop itself, and says where it was. This is the backstop: if it falls
// silent or dies, the worker is ended, and the next question starts a new one.

import { courseFolder, toolsFolder } from "./runtime.js";

// Silence is counted in beats and not read from a clock, which runs on while a laptop sleeps.
const BEAT_MS = 500;
const SILENT_BEATS_IN_A_RUN = 8;
const SILENT_BEATS_OTHERWISE = 120;

/** Python had to be ended. `heard` is the latest of its news. */
export class Ended extends Error {
  constructor(heard) {
    super("Python stopped before it had an answer. Try again.");
    this.heard = heard;
  }
}

let starting = null; // The promise of a worker.
let ready = false;
let queue = Promise.resolve();

/** Whether a question would be answered without first waiting for Python to load. */
export function isReady() {
  return ready;
}

/**
 * Call a method of `Worker` in katas/browser/worker.py. `file` is a Blob for it to read.
 * Every error that this throws has a message for the reader.
 */
export function ask(question, details = {}, file = null) {
  const answer = queue.then(async () => {
    const worker = await (starting ??= start());
    return converse(worker, { question, details, file });
  });
  queue = answer.catch(() => {});
  return answer;
}

function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    const fail = () => {
      end(worker);
      reject(new Error("Python could not be loaded. Check your connection and reload the page."));
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      ready = Boolean(data.ready);
      return ready ? resolve(worker) : fail();
    };
    worker.postMessage({ courseFolder, toolsFolder });
  });
}

function converse(worker, message) {
  let timer;
  return new Promise((resolve, reject) => {
    const heard = {};
    let silentBeats = 0;
    const giveUp = (stuck) => {
      end(worker);
      reject(new Ended({ ...heard, stuck }));
    };
    timer = setInterval(() => {
      const allowed = heard.so_far ? SILENT_BEATS_IN_A_RUN : SILENT_BEATS_OTHERWISE;
      if (++silentBeats > allowed) giveUp(true);
    }, BEAT_MS);
    worker.onerror = () => giveUp(false);
    worker.onmessage = ({ data }) => {
      silentBeats = 0;
      if (data.news) return Object.assign(heard, JSON.parse(data.news));
      if (data.failed) return giveUp(false);
      if (data.bloated) end(worker);
      return data.refusal ? reject(new Error(data.refusal)) : resolve(data.answer);
    };
    worker.postMessage(message);
  }).finally(() => clearInterval(timer));
}

function end(worker) {
  worker.terminate();
  starting = null;
  ready = false;
}
