// The rules, resigning, saving, loading, pasting and deleting.
import { ask } from "./api.js";
import { byId, html, replace } from "./dom.js";
import { blank, moveName } from "./record.js";
import { pack, unpack, walk } from "./tree.js";

export function showRules({ game, view }) {
  const paragraphs = view.rules.length ? view.rules : ["This game has no guide. The board marks what can be played."];
  byId("guide-title").textContent = `How to play ${game.title}`;
  replace(byId("guide-text"), paragraphs.map((text) => html("p", {}, text)));
  byId("guide").showModal();
}

// Resolves with whether the person chose the action.
export function confirm(question, action) {
  const dialog = byId("confirm");
  byId("confirm-title").textContent = question;
  dialog.querySelector(".danger").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// A lone person resigns at any time; of two, the one to move.
export async function resign(controller) {
  const { game, view } = controller;
  const side = controller.isHuman(view.turn) ? view.turn : 1 - view.turn;
  const agreed = await confirm(`Resign as ${game.sides[side]}?`, "Resign");
  if (agreed && controller.inPlay) controller.concede(side, "resigned", "normal");
}

export async function deleteMoves(controller) {
  controller.show({ paused: true }); // no engine may move while the question is open
  const { node } = controller;
  const others = [...walk(node)].length - 1;
  const rest = others ? ` and the ${others === 1 ? "move" : `${others} moves`} after it` : "";
  if (await confirm(`Delete ${moveName(controller, node)}${rest}?`, "Delete")) controller.delete(node);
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
  box.oninput = () => replace(byId("pasting-error"));
  box.oninput();
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim()) paste(controller, box.value, open, fail);
  };
  dialog.showModal();
}
