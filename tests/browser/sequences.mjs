// Seeded sequences of what a reader does in two tabs, on the page's own work.js, with no browser.
//
//     node --experimental-vm-modules sequences.mjs SCRIPTS SEEDS
//
// As in Chromium, each tab has its own copy of the storage, and hears of the other's writes later.
// A tab has caught up before the reader acts in it, but a run's results come in at any time.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { createContext, SourceTextModule } from "node:vm";

const [scripts, seeds] = process.argv.slice(2);
const NAME = "card_parsing";
const STEPS = 60;
const RESULT = { status: "failed", fingerprint: "", held: 1, total: 7, done: [1] };

async function openTab(stored, tabs) {
  const tab = { copy: { ...stored }, unheard: false, listeners: [] };
  const methods = {
    getItem: (key) => tab.copy[key] ?? null,
    setItem(key, text) {
      stored[key] = tab.copy[key] = text;
      for (const other of tabs) other.unheard ||= other !== tab;
    },
  };
  const context = createContext({
    localStorage: new Proxy(tab.copy, { get: (_, name) => methods[name] }),
    addEventListener: (kind, listener) => kind === "storage" && tab.listeners.push(listener),
    document: { querySelector: () => null },
    navigator: {},
    crypto,
    URL,
  });
  const modules = new Map();
  const load = (name) => {
    const initializeImportMeta = (meta) => Object.assign(meta, { url: "http://site/scripts/" });
    const source = readFileSync(`${scripts}/${name}`, "utf8");
    if (!modules.has(name)) {
      modules.set(name, new SourceTextModule(source, { context, initializeImportMeta }));
    }
    return modules.get(name);
  };
  const work = load("./work.js");
  await work.link(load);
  await work.evaluate();
  return Object.assign(tab, work.namespace);
}

function catchUp(tab, stored) {
  if (!tab.unheard) return;
  tab.unheard = false;
  Object.assign(tab.copy, stored);
  for (const listener of tab.listeners) listener();
}

async function trySequence(seed) {
  let state = seed;
  const choose = (items) => {
    state = (state * 48271) % 2147483647;
    return items[(state >> 8) % items.length];
  };
  const [stored, tabs, typed, done] = [{}, [], new Set(), []];
  for (const index of [0, 1]) tabs[index] = await openTab(stored, tabs);
  let lastTypist = null;

  const actions = {
    type(tab) {
      if (lastTypist === tab) typed.delete(tab.workOn(NAME).code); // That is meant to replace it.
      const code = `TYPED = ${done.length}\n`;
      tab.edit(NAME, code);
      typed.add(code);
      lastTypist = tab;
    },
    reset: (tab) => tab.reset(NAME),
    load: (tab) => tab.load({ [NAME]: { code: "LOADED = 1\n", result: null, hints: {} } }),
    undoLoad: (tab) => tab.undoLoad(),
    bringBack(tab) {
      const version = choose(tab.workOn(NAME).earlier);
      if (version) tab.bringBack(NAME, version);
    },
    beginARun(tab) {
      tab.checked = tab.currentWork();
    },
    async reload(tab) {
      tabs[tabs.indexOf(tab)] = await openTab(stored, tabs);
    },
  };

  while (done.length < STEPS) {
    const [tab, action] = [choose(tabs), choose(["type", "type", ...Object.keys(actions)])];
    done.push(`${tabs.indexOf(tab)}:${action}`);
    catchUp(tab, stored);
    const before = tab.workOn(NAME).code;
    await actions[action](tab);
    if (action !== "type" && tab.workOn(NAME).code !== before) lastTypist = null;
    for (const each of tabs) {
      if (each.checked && choose([true, false])) {
        each.keepResults({ [NAME]: RESULT }, each.checked);
        each.countHint(NAME, 1, 1);
      }
    }
    for (const each of tabs) catchUp(each, stored);
    const { code, earlier } = tabs[0].workOn(NAME);
    const kept = [code, ...earlier.map((version) => version.code)];
    const lost = [...typed].filter((text) => !kept.includes(text));
    assert.deepEqual(lost, [], `Seed ${seed} lost ${lost}: ${done}`);
    if (action === "type") assert.equal(code, `TYPED = ${done.length}\n`, `Seed ${seed}: ${done}`);
  }
}

for (let seed = 1; seed <= Number(seeds); seed++) await trySequence(seed);
