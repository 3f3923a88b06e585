// One job, in a thread that shares nothing with any other job and ends with it.

import process from "node:process";
import { send, startPython } from "./python.js";

// Pyodide has no more need of these. Some would work with no permission.
const WAYS_OUT = ["Deno", "process", "caches", "Worker", "BroadcastChannel", "fetch", "WebSocket"];
const TOO_LARGE = 22; // EFBIG, as Emscripten numbers it.

self.onmessage = async ({ data: { settings, codeFiles, snapshot, signal, job } }) => {
  const files = [...codeFiles, ["/message", job]];
  const { python, inside } = await startPython(settings, files, {
    _loadSnapshot: snapshot,
    stdout() {},
    stderr() {},
  });
  snapshot.buffer.transfer(0); // This frees it.
  for (const name of WAYS_OUT) delete globalThis[name];
  const never = new Int32Array(new SharedArrayBuffer(4));
  const emscripten = python._module;

  inside.run_job("/message", {
    send,
    allow: (seconds) => postMessage(seconds),
    ring: (ringing) => python.setInterruptBuffer(ringing ? signal : undefined),
    sleep: (seconds) => Atomics.wait(never, 0, 0, seconds * 1000),
    cpu_seconds() {
      const { user, system } = process.threadCpuUsage();
      return (user + system) / 1e6;
    },
    peak_memory: () => emscripten._sbrk(0) >>> 0,
    limit_sizes: (memory, file) => limitSizes(python.FS, memory, file),
  });
  postMessage(null);
};

/** Files are kept in memory here, so all of them together get no more room than Python does. */
function limitSizes(FS, mostMemory, mostFile) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > mostMemory) throw new RangeError();
    return grow.call(this, pages);
  };

  const { write, doTruncate } = FS;
  let written = 0;
  function makeRoom(node, size) {
    written += Math.max(size - (node.usedBytes ?? size), 0);
    if (FS.isFile(node.mode) && (size > mostFile || written > mostMemory)) {
      throw new FS.ErrnoError(TOO_LARGE);
    }
  }
  FS.write = (stream, buffer, offset, length, position, ...rest) => {
    makeRoom(stream.node, (position ?? stream.position) + length);
    return write(stream, buffer, offset, length, position, ...rest);
  };
  FS.doTruncate = (stream, node, size) => {
    makeRoom(node, size);
    return doTruncate(stream, node, size);
  };
}
