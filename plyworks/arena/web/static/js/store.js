// Keeps every game in the browser. Tabs share the games, and none overwrites another's work.
import { fromVersion1 } from "./upgrade.js";

const VERSION = 2; // of what is stored; version 1 was in localStorage
const key = (name) => `plyworks.${VERSION}.${name}`;

let database;

function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("plyworks", VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "id" }).createIndex("game", "game");
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

// Resolves with the result of the request that `act` returns, once all that it did is committed.
async function transact(mode, act) {
  database ??= connect();
  const transaction = (await database).transaction("games", mode);
  const request = act(transaction.objectStore("games"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

const read = (id) => transact("readonly", (games) => games.get(id));

export const forget = (id) => transact("readwrite", (games) => games.delete(id));

// The stored games of one kind, the last changed first.
export async function list(game) {
  const entries = await transact("readonly", (games) => games.index("game").getAll(game));
  return entries.sort((one, other) => other.changed - one.changed);
}

// The game that this tab last showed, or else the last one changed.
export async function recall(game) {
  const old = await upgrade(game);
  return old ?? (await read(recallChoice(game) ?? "")) ?? (await list(game))[0];
}

// Moves version 1's games here: this tab's and the shared one, which may differ. Returns this tab's.
async function upgrade(game) {
  const oldKey = `plyworks.1.${game}`;
  const states = new Map();
  for (const storage of [sessionStorage, localStorage]) {
    const state = await fromVersion1(game, storage.getItem(oldKey));
    if (state) states.set(storage, state);
  }
  if (!states.size) return null;
  const distinct = new Map([...states.values()].map((state) => [JSON.stringify(state.record), state]));
  const entries = [...distinct.values()].map((state) => ({ id: newId(), game, revision: "", changed: Date.now(), state }));
  try {
    await transact("readwrite", (games) => {
      for (const entry of entries) games.put(entry);
    });
  } catch {
    return { state: entries[0].state }; // it opens all the same, and the next write says what is wrong
  }
  for (const storage of states.keys()) storage.removeItem(oldKey);
  return entries[0];
}

// A small choice, such as which game is open: this tab's, or else that of the last tab to choose.
export function recallChoice(name) {
  try {
    return sessionStorage.getItem(key(name)) ?? localStorage.getItem(key(name));
  } catch {
    return null;
  }
}

export function keepChoice(name, value, shared = false) {
  try {
    sessionStorage.setItem(key(name), value);
    if (shared) localStorage.setItem(key(name), value);
  } catch {
    // the last changed game opens instead
  }
}

const newId = () => crypto.randomUUID();

// Another tab may have scored positions of the same tree.
function keepReports(stored, { nodes }) {
  for (const [index, node] of nodes.entries()) node.report ??= stored.nodes[index]?.report;
}

// One tab's hold on one stored game.
export class StoredGame {
  writer = newId();
  edits = 0;
  editsKept = 0;

  constructor(game, { id, revision, changed } = {}) {
    Object.assign(this, { game, id: id ?? newId(), revision, changed });
    if (!id) this.edit();
  }

  // Changes with each edit, and is no other hold's.
  get version() {
    return `${this.writer}.${this.edits}`;
  }

  get unsaved() {
    return this.edits > this.editsKept;
  }

  // Notes a change to the record, as opposed to what is shown of it.
  edit() {
    this.edits += 1;
    this.changed = Date.now();
  }

  isNewer(entry) {
    return Boolean(entry) && entry.revision !== this.revision && !entry.revision.startsWith(this.writer);
  }

  // The stored game, if another tab has changed it and this one has nothing to lose.
  async newer() {
    const entry = await read(this.id);
    return this.isNewer(entry) && !this.unsaved ? entry : null;
  }

  // Where another tab has changed the game, edits are kept as a second game. Says whether they were.
  async keep(state) {
    const { game, edits, changed } = this;
    const revision = edits ? this.version : this.revision;
    let forked = false;
    await transact("readwrite", (games) => {
      games.get(this.id).onsuccess = ({ target: { result: entry } }) => {
        if (edits <= this.editsKept && (!entry || this.isNewer(entry))) return;
        forked = this.isNewer(entry);
        if (forked) this.id = newId();
        if (entry?.revision === revision) keepReports(entry.state.record, state.record);
        games.put({ id: this.id, game, revision, changed, state });
      };
    });
    this.editsKept = edits;
    return forked;
  }
}
