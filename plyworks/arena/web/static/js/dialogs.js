// Starting, saving, loading, pasting and deleting.
import { ask } from "./api.js";
import { byId, html, replace, select } from "./dom.js";
import { blank, moveName } from "./record.js";
import { field } from "./players.js";
import { pack, unpack, walk } from "./tree.js";

export const spaced = (name) => name.replace(/^UCI_/, "").replace(/([a-z])([A-Z])/g, "$1 $2");

function optionControl({ name, kind, default: usual, low, high, choices }, options) {
  const value = options[name] ?? usual;
  if (kind === "spin") return html("input", { name, type: "number", min: low, max: high, value, required: true });
  if (kind === "string") return html("input", { name, value });
  const pairs = kind === "check" ? [["false", "no"], ["true", "yes"]] : choices.map((choice) => [choice, choice]);
  return select({ name }, pairs, value);
}

export function newGame(controller) {
  const { game, state, view } = controller;
  const dialog = byId("setup");
  const controls = game.options.map((option) => optionControl(option, state.record.options));
  replace(byId("options"), controls.map((control) => field(spaced(control.name), control)));
  byId("setup-title").textContent = `New game of ${game.title}`;
  Object.assign(byId("start"), { value: "", placeholder: "The usual start" });
  byId("shown").onclick = () => (byId("start").value = view.position);
  byId("setup-error").textContent = "";
  dialog.querySelector("form").onsubmit = async (event) => {
    event.preventDefault();
    const options = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
    const fail = ({ message }) => (byId("setup-error").textContent = message);
    if (await controller.begin(blank(options, byId("start").value.trim() || null), false, { fail })) dialog.close();
  };
  dialog.showModal();
}

export function confirmDeletion(question) {
  const dialog = byId("confirm");
  byId("confirm-title").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "delete")));
}

export async function deleteMoves(controller) {
  controller.show({ paused: true }); // no engine may move while the question is open
  const { node } = controller;
  const others = [...walk(node)].length - 1;
  const rest = others ? ` and the ${others === 1 ? "move" : `${others} moves`} after it` : "";
  if (await confirmDeletion(`Delete ${moveName(controller, node)}${rest}?`)) controller.delete(node);
}

export async function save({ game, state }) {
  const { name, text } = await ask("save", { game: game.name, ...pack(state.record) });
  const link = html("a", { href: URL.createObjectURL(new Blob([text])), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

// Calls `resume` with the game that the file is of, and the record chosen from it, which keeps the whole file.
export async function load(shown, file, resume, fail) {
  const { name } = file;
  const refuse = (error) => void fail(error);
  const loaded = await ask(`load?${new URLSearchParams({ game: shown.name, name })}`, file).catch(refuse);
  if (!loaded) return;
  const { game, text, count, entries } = loaded;
  const choose = (index) => {
    const file = { name, text, index };
    byId("library").close();
    return ask("open", { game, file }).then((record) => resume(game, unpack({ ...record, file })), refuse);
  };
  if (count === 1) return choose(0);
  const entry = ({ index, title, faulty }) =>
    html("button", { click: () => choose(index), disabled: faulty }, html("span", {}, `${index + 1}.`), title);
  const list = html("div", { id: "library-list" }, entries.map(entry));
  byId("library-title").textContent = `${count} games in ${name}`;
  byId("library-list").replaceWith(list);
  byId("library").showModal();
  // Reading a game takes time, so a long list grows while it is open.
  while (list.isConnected && byId("library").open && list.children.length < count) {
    const more = await ask("list", { game, file: { text, index: list.children.length } }).catch(refuse);
    if (!more) return;
    list.append(...more.entries.map(entry));
  }
}

// Opens a position of the game shown, or a record of any game.
export async function paste(controller, text, resume, fail) {
  const { game, view } = controller;
  const start = text.trim();
  const doubt = await ask("view", { game: game.name, options: view.options, start }).then(() => null, (error) => error);
  if (!doubt) return resume(game.name, blank(view.options, start));
  const both = ({ message }) => new Error(`This is neither a position (${doubt.message}) nor a record (${message})`);
  return load(game, new File([text], "pasted"), resume, (error) => fail(error.refused && !start.includes("\n") ? both(error) : error));
}

// For those without Ctrl-V.
export function askToPaste(controller, resume) {
  const [dialog, box] = [byId("pasting"), byId("pasted")];
  const fail = ({ message }) => replace(byId("pasting-error"), message);
  const open = (...chosen) => {
    dialog.close();
    return resume(...chosen);
  };
  box.value = "";
  replace(byId("pasting-error"));
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim()) paste(controller, box.value, open, fail);
  };
  dialog.showModal();
}
