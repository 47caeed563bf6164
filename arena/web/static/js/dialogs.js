// Starting, saving and loading games, and short notices.
import { ask } from "./api.js";
import { byId, html, replace, select } from "./dom.js";
import { field } from "./seats.js";
import { blank } from "./table.js";

let noticeTimer;

export function notify(text, kind, action) {
  const notice = byId("notice");
  const act = () => {
    notice.hidden = true;
    action();
  };
  replace(notice, html("span", {}, text), action && html("button", { click: act }, "Bring it back"));
  Object.assign(notice, { className: kind, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 9000);
}

export const complain = (error) => notify(error.message, "error");

export const spaced = (name) => name.replace(/^UCI_/, "").replace(/([a-z])([A-Z])/g, "$1 $2");

function optionControl({ name, kind, default: usual, low, high, choices }, options) {
  const value = options[name] ?? usual;
  if (kind === "spin") return html("input", { name, type: "number", min: low, max: high, value, required: true });
  if (kind === "string") return html("input", { name, value });
  const pairs = kind === "check" ? [["false", "no"], ["true", "yes"]] : choices.map((choice) => [choice, choice]);
  return select({ name }, pairs, value);
}

export function newGame(table) {
  const { game, state, view } = table;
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
    if (await table.begin(blank(options, byId("start").value.trim() || null), false, { fail })) dialog.close();
  };
  dialog.showModal();
}

export async function save(table) {
  const { record, seats } = table.state;
  const { name, text } = await ask("save", { ...table.request(), ...record, seats });
  const link = html("a", { href: URL.createObjectURL(new Blob([text])), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

// Calls `resume` with the game that the file is of, and the record chosen from it.
export async function load(shown, file, resume) {
  const route = `load?${new URLSearchParams({ game: shown.name, name: file.name })}`;
  const refuse = ({ message }) => Promise.reject(new Error(`${file.name}: ${message}`));
  const { game, entries } = await ask(route, file).catch(refuse);
  if (entries.length === 1) return resume(game, entries[0].record);
  const entry = ({ title, record }, index) => {
    const click = () => {
      byId("library").close();
      resume(game, record);
    };
    return html("button", { click, disabled: !record }, html("span", {}, `${index + 1}.`), title);
  };
  byId("library-title").textContent = `${entries.length} games in ${file.name}`;
  replace(byId("library-list"), entries.map(entry));
  byId("library").showModal();
}
