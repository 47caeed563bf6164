// The page: it opens the game that the address names, and ties the controls to its Table.
import { drawGraph, drawReport } from "./analysis.js";
import { ask } from "./api.js";
import { Art } from "./art.js";
import { Board } from "./board.js";
import { complain, load, newGame, notify, save, spaced } from "./dialogs.js";
import { byId, html, replace, svg } from "./dom.js";
import { drawMoves } from "./moves.js";
import { drawSeats, markSeats } from "./seats.js";
import { keep, recall } from "./store.js";
import { Table } from "./table.js";

const games = await ask("games");
const artOf = async ({ name, drawn }) => (drawn ? (await import(`../games/${name}.js`)).default : Art);
await Promise.all(games.map(async (game) => (game.Art = await artOf(game))));

let table;

const play = (move) => table.view && table.play(move, { paused: false });

const board = new Board(byId("board"), byId("chooser"), {
  onMove: play,
  onPrompt(text) {
    byId("prompt").textContent = text;
    byId("cancel").hidden = !text;
  },
});

// Whether the board is turned round: by choice, or for a lone human to sit at the bottom.
function facing() {
  const { game, state } = table;
  const lone = table.isHuman(0) !== table.isHuman(1);
  return state.flipped ?? (lone && game.Art.bottom === (table.isHuman(0) ? 1 : 0));
}

function drawPosition(tempo) {
  const { game, view } = table;
  const art = new game.Art(game, view, game.Art.carries && facing());
  board.show(art, { active: table.humanToMove, tempo });
  if (byId("seats").table !== table) drawSeats(Object.assign(byId("seats"), { table }), table);
  drawMoves(byId("moves"), table);
  const setting = ([name, value]) => (value === "true" ? spaced(name) : `${spaced(name)}: ${value}`);
  const options = Object.entries(view.options).filter(([, value]) => value !== "false");
  byId("rules").textContent = options.map(setting).join(" · ");
}

function status() {
  const { game, view, task, state } = table;
  const side = game.sides[view.turn];
  const recorded = { p1win: `${game.sides[0]} won`, p2win: `${game.sides[1]} won`, draw: "Drawn" }[state.record.result];
  if (table.over) return view.status;
  if (task === "think") return `${side} is thinking`;
  if (task === "hint") return "Looking for a hint";
  if (task === "review") return "Scoring the game";
  if (!table.atEnd) return `Move ${view.cursor} of ${view.moves.length}`.replace(/^Move 0.*/, "Start position");
  if (recorded) return `${recorded}, says the record`;
  return table.humanToMove ? `${side} to move` : `Paused, ${side} to move`;
}

function drawPanels() {
  const { state, running } = table;
  const count = state.record.moves.length;
  byId("status").textContent = status();
  byId("status").className = table.over ? "over" : "";
  markSeats(byId("seats"), table);
  drawReport(table);
  drawGraph(byId("graph"), table);
  byId("toggle").setAttribute("aria-label", running ? "Pause" : "Play");
  byId("toggle").querySelector("use").setAttribute("href", running ? "#i-pause" : "#i-play");
  byId("speed").value = Math.log2(state.speed);
  byId("speed-text").textContent = `${state.speed}×`;
  const disabled = {
    first: !state.cursor,
    back: !state.cursor,
    last: table.atEnd,
    step: table.atEnd && table.over,
    toggle: !count && (table.over || table.humanToMove),
    undo: !count,
    review: !count,
    hint: table.over || running,
    flip: !table.game.Art.carries,
  };
  for (const [id, off] of Object.entries(disabled)) byId(id).disabled = off;
}

const named = (name) => games.find((game) => game.name === name);

function open(name = location.hash.slice(1)) {
  const game = named(name) ?? named(recall("tab")) ?? games[0];
  const on = {
    position: drawPosition,
    change: drawPanels,
    busy: (flag) => (document.body.ariaBusy = `${flag}`),
    hint: (clicks) => board.suggest(clicks),
    error: complain,
    replaced: (restore) => notify("The earlier game was set aside.", "", restore),
  };
  table?.close();
  keep("tab", game.name);
  history.replaceState(null, "", `#${game.name}`);
  document.title = `${game.title} · Plyworks`;
  byId("notice").hidden = true;
  for (const tab of byId("games").children) tab.ariaCurrent = tab.hash === location.hash ? "page" : null;
  const opened = (table = new Table(game, recall(game.name), on));
  const fail = (error) => {
    complain(error);
    if (!error.refused || table !== opened) return;
    table = new Table(game, null, on); // what was stored is no longer a game
    table.show();
  };
  table.show({}, { fail });
}

function resume(name, record) {
  if (name !== table.game.name) open(name);
  table.begin(record, true);
}

const ACTIONS = {
  new: () => newGame(table),
  undo: () => table.undo(),
  hint: () => table.hint(),
  save: () => save(table).catch(complain),
  load: () => byId("file").click(),
  review: () => table.show({ cursor: 0 }, { task: "review" }),
  first: () => table.goTo(0),
  back: () => table.move(-1),
  toggle: () => table.toggle(),
  step: () => table.step(),
  last: () => table.goTo(Infinity),
  cancel: () => board.cancel(),
  flip() {
    table.set({ flipped: !facing() });
    drawPosition(0);
  },
};

const KEYS = {
  ArrowLeft: ACTIONS.back,
  ArrowRight: () => table.move(1),
  Home: ACTIONS.first,
  End: ACTIONS.last,
  Escape: ACTIONS.cancel,
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = () => table.view && action();
for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();

byId("speed").oninput = ({ target }) => table.set({ speed: 2 ** target.value });
byId("file").onchange = async ({ target }) => {
  if (target.files.length) await load(table.game, target.files[0], resume).catch(complain);
  target.value = "";
};
byId("entry").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("typed").value.trim();
  if (text && table.humanToMove && (await play(text))) byId("typed").value = "";
};

addEventListener("keydown", (event) => {
  const busy = event.target.closest("input, select, dialog") || event.altKey || event.metaKey || event.ctrlKey;
  if (busy || !KEYS[event.key] || !table.view) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("hashchange", () => open());
addEventListener("pagehide", () => table.close());
addEventListener("pageshow", ({ persisted }) => persisted && open());

const tab = ({ name, title, Art: { icon } }) =>
  html("a", { href: `#${name}`, "aria-label": title }, svg("svg", { viewBox: "-50 -50 100 100" }, icon()), html("span", {}, title));
replace(byId("games"), games.map(tab));
open();
