// Writing a zip with no library, so that work can be taken away when nothing more can be fetched.
// Nothing is compressed. The format is at https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT

const [LOCAL_HEADER, CENTRAL_HEADER, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const VERSION = 20;
const NAMES_ARE_UTF_8 = 0x800;
const STORED = 0;

/** @param {Record<string, string | Uint8Array<ArrayBuffer>>} files By their paths. */
export function zipOf(files) {
  const encoder = new TextEncoder();
  const now = dosTime(new Date());
  const [entries, directory] = /** @type {Blob[][]} */ ([[], []]);
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const name = encoder.encode(path);
    const data = typeof content === "string" ? encoder.encode(content) : content;
    const about = new Blob([
      shorts(VERSION, NAMES_ARE_UTF_8, STORED),
      longs(now, crc32(data), data.length, data.length),
      shorts(name.length, 0),
    ]);
    const entry = new Blob([longs(LOCAL_HEADER), about, name, data]);
    const place = new Blob([shorts(0, 0, 0), longs(0, offset)]);
    directory.push(new Blob([longs(CENTRAL_HEADER), shorts(VERSION), about, place, name]));
    entries.push(entry);
    offset += entry.size;
  }
  const list = new Blob(directory);
  const count = entries.length;
  const end = [longs(END), shorts(0, 0, count, count), longs(list.size, offset), shorts(0)];
  return new Blob([...entries, list, ...end], { type: "application/zip" });
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** @param {Date} at */
function dosTime(at) {
  const day = ((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate();
  return (day << 16) | (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1);
}

// A zip is little-endian, as is every machine that has a browser.

/** @param {number[]} numbers */
function shorts(...numbers) {
  return new Uint16Array(numbers);
}

/** @param {number[]} numbers */
function longs(...numbers) {
  return new Uint32Array(numbers);
}
