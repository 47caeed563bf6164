// The dialog that starts a game: who plays, by which rules, and with what clock.
import { HUMAN } from "./controller.js";
import { byId, html, replace, select } from "./dom.js";
import { field, LEVELS } from "./players.js";
import { blank } from "./record.js";

const CLOCKS = [[1, 0], [3, 2], [5, 3], [10, 5], [15, 10], [30, 20]]; // minutes, and seconds gained by a move

export const spaced = (name) => name.replace(/^UCI_/, "").replace(/([a-z])([A-Z])/g, "$1 $2");

function optionControl({ name, kind, default: usual, low, high, choices }, options) {
  const value = options[name] ?? usual;
  if (kind === "spin") return html("input", { name, type: "number", min: low, max: high, value, required: true });
  if (kind === "string") return html("input", { name, value });
  const pairs = kind === "check" ? [["false", "no"], ["true", "yes"]] : choices.map((choice) => [choice, choice]);
  return select({ name }, pairs, value);
}

// A rule option, with what it or its chosen value means.
function explained(control, notes) {
  const note = html("small", { "aria-live": "polite" });
  control.oninput = () => replace(note, notes[`${control.name}=${control.value}`] ?? notes[control.name]);
  control.oninput();
  return html("div", { class: "option" }, field(spaced(control.name), control), note);
}

// The controls for side, level and clock, set as in the game shown. A side's value lists the seats of people.
function seating({ game, state: { players, record } }, opponent) {
  const people = [0, 1].filter((side) => players[side].style === HUMAN).join("");
  const sides = [...game.sides.entries(), ["01", "Both sides"], ["", "Neither: watch"]];
  const clocks = CLOCKS.map(([minutes, gain]) => [`${minutes * 60}+${gain}`, `${minutes} min${gain ? ` + ${gain} s` : ""}`]);
  return {
    side: select({ id: "setup-side" }, sides, people),
    level: select({ id: "setup-level" }, LEVELS, opponent.level),
    clock: select({ id: "setup-clock" }, [["", "None"], ...clocks], `${record.control?.base}+${record.control?.increment}`),
  };
}

export function newGame(controller) {
  const { game, state, view } = controller;
  const dialog = byId("setup");
  const engineFor = (side) => [state.players[side], state.players[1 - side]].find(({ style }) => style !== HUMAN);
  const engines = [0, 1].map((side) => engineFor(side) ?? { ...state.players[side], style: game.styles[0] });
  const { side, level, clock } = seating(controller, engines[1]);
  const controls = game.options.map((option) => optionControl(option, state.record.options));
  side.oninput = () => (level.disabled = side.value === "01");
  side.oninput();
  replace(byId("seating"), field("You play", side), field("Engine's level", level), field("Clock", clock));
  replace(byId("options"), controls.map((control) => explained(control, game.notes)));
  byId("setup-title").textContent = `New game of ${game.title}`;
  byId("start").value = "";
  byId("shown").onclick = () => (byId("start").value = view.position);
  const form = dialog.querySelector("form");
  form.oninput = () => replace(byId("setup-error"));
  form.oninput();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const options = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
    const [base, increment] = clock.value.split("+").map(Number);
    const record = { ...blank(options, byId("start").value.trim() || null), control: base ? { base, increment } : null };
    const seat = (engine, index) => ({ ...engine, level: Number(level.value), style: side.value.includes(index) ? HUMAN : engine.style });
    const fail = ({ message }) => replace(byId("setup-error"), message);
    if (await controller.newGame(record, engines.map(seat), fail)) dialog.close();
  };
  dialog.showModal();
}
