// Python, as the page sees it: a worker that starts when first asked, and answers in turn.
//
// Python stops an endless loop itself, and says where it was. This is the backstop: if it falls
// silent or dies, the worker is ended, and the next question starts a new one.

import { courseFolder, toolsFolder } from "./runtime.js";

// Silence is counted in beats and not read from a clock, which runs on while a laptop sleeps.
const BEAT_MS = 500;
const SILENT_BEATS_OTHERWISE = 120;

/** Python had to be ended. `heard` is the latest of its news. */
export class Ended extends Error {
  /** @param {News} heard */
  constructor(heard) {
    super(
      heard.running && heard.stuck
        ? "Python was stuck, so it was stopped. Does the code wait, or work on something endless?"
        : "Python stopped before it had an answer. Try again.",
    );
    this.heard = heard;
  }
}

/** @type {Promise<Worker> | null} */
let starting = null;
let ready = false;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Whether a question would be answered without first waiting for Python to load. */
export function isReady() {
  return ready;
}

/** What to say while a question waits for its answer. @param {string} usually */
export function waiting(usually) {
  return ready ? usually : "Loading Python. The first time takes a moment…";
}

/**
 * @typedef {object} Options
 * @property {Blob} [file] A file for Python to read.
 * @property {(news: News) => void} [onNews]
 * @property {AbortSignal} [signal] Once it is aborted, Python leaves out whatever it can.
 */

/**
 * Ask `Worker` in katas/browser/worker.py. Every error has a message for the reader.
 * @param {string} question @param {object} details @param {Options} options
 * @returns {Promise<any>}
 */
export function ask(question, details = {}, { file, onNews, signal } = {}) {
  const answer = queue.then(async () => {
    starting ??= startWorker();
    const worker = await starting.catch((error) => {
      starting = null;
      throw error;
    });
    ready = true;
    signal?.throwIfAborted();
    // A busy worker gets no messages, but it can see whether an address still leads anywhere.
    const whileWanted = URL.createObjectURL(new Blob());
    const withdraw = () => URL.revokeObjectURL(whileWanted);
    signal?.addEventListener("abort", withdraw);
    return converse(worker, { question, details, file, whileWanted }, onNews).finally(withdraw);
  });
  queue = answer.catch(() => {});
  return answer;
}

/** @returns {Promise<Worker>} */
export function startWorker({ forProgram = false } = {}) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    const fail = () => {
      worker.terminate();
      reject(new Error("Python could not be loaded. Check your connection and reload the page."));
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }) => (data.ready ? resolve(worker) : fail());
    worker.postMessage({ courseFolder, toolsFolder, forProgram });
  });
}

/** @param {Worker} worker @param {object} message @param {Options["onNews"]} onNews */
function converse(worker, message, onNews) {
  let timer = 0;
  return new Promise((resolve, reject) => {
    /** @type {News} */
    const heard = {};
    let silentBeats = 0;
    /** @param {boolean} stuck */
    const giveUp = (stuck) => {
      end(worker);
      reject(new Ended({ ...heard, stuck }));
    };
    timer = setInterval(() => {
      const inARun = ((heard.patience ?? 0) * 1000) / BEAT_MS;
      const allowed = heard.running ? inARun : SILENT_BEATS_OTHERWISE;
      if (++silentBeats > allowed) giveUp(true);
    }, BEAT_MS);
    worker.onerror = () => giveUp(false);
    worker.onmessage = ({ data }) => {
      silentBeats = 0;
      if (data.news) {
        const news = JSON.parse(data.news);
        Object.assign(heard, news);
        return onNews?.(news);
      }
      if (data.failed) return giveUp(false);
      if (data.bloated) end(worker);
      return data.refusal ? reject(new Error(data.refusal)) : resolve(data.answer);
    };
    worker.postMessage(message);
  }).finally(() => clearInterval(timer));
}

/** @param {Worker} worker */
function end(worker) {
  worker.terminate();
  starting = null;
  ready = false;
}
