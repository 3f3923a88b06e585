// Takes orders, does their setups, and watches each job from outside its thread.

import process from "node:process";
import { send, startPython } from "./python.js";

const SIGINT = 2;
const LOOK_MS = 50;

const { code, packs, ...settings } = JSON.parse(new TextDecoder().decode(receive()));
const codeFiles = decoded(code);
const { python, inside } = await startPython(settings, [...codeFiles, ...decoded(packs)], {
  _makeSnapshot: true,
});

hand(receive(), inside.start);
while (true) {
  const password = hand(receive(), inside.set_up);
  if (password) {
    const lastReply = await runJob(receive());
    send(`\n${password}${JSON.stringify(lastReply)}\n`);
  }
}

/** The next message. See `framed` in protocol.py. */
function receive() {
  return read(Number(new DataView(read(8).buffer).getBigUint64(0)));
}

function read(size) {
  const bytes = new Uint8Array(size);
  for (let filled = 0; filled < size; ) {
    filled += Deno.stdin.readSync(bytes.subarray(filled)) ?? Deno.exit();
  }
  return bytes;
}

function decoded(files) {
  return Object.entries(files).map(([path, text]) => [path, Uint8Array.fromBase64(text)]);
}

/** A message goes by way of a file, since memory that refers to JavaScript cannot be copied. */
function hand(message, reader) {
  python.FS.writeFile("/message", message);
  return reader("/message");
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Gives the last `Reply`. A job keeps asking for more time, for as long as all is in hand. */
function runJob(job) {
  const { promise, resolve } = Promise.withResolvers();
  const thread = new Worker(new URL("job.js", import.meta.url), { type: "module" });
  const signal = new Int32Array(new SharedArrayBuffer(4));
  const snapshot = python.makeMemorySnapshot();
  let deadline = Infinity;

  const looking = setInterval(() => {
    signal[0] = SIGINT;
    if (cpuSeconds() > deadline) resolve({ ended: "stuck" });
  }, LOOK_MS);
  thread.onmessage = ({ data: seconds }) => {
    if (seconds === null) resolve({ ended: "normally" });
    deadline = cpuSeconds() + seconds;
  };
  thread.onerror = (event) => {
    event.preventDefault();
    send(`\n${event.message}\n`);
    const isTooDeep = event.message.includes("Maximum call stack size exceeded");
    resolve({ ended: "normally", missing: isTooDeep ? "very deep recursion" : null });
  };
  thread.postMessage({ settings, codeFiles, snapshot, signal, job }, [snapshot.buffer]);
  return promise.finally(() => {
    clearInterval(looking);
    thread.terminate();
  });
}
