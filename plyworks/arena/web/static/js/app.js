// The page: it opens the game that the address names, and ties the controls to its Table.
import { drawGraph, drawReport } from "./analysis.js";
import { ask } from "./api.js";
import { Art } from "./art.js";
import { Board } from "./board.js";
import { deleteMoves, load, newGame, save, spaced } from "./dialogs.js";
import { byId, html, replace, svg } from "./dom.js";
import { earlierGames } from "./earlier.js";
import { drawMoves } from "./moves.js";
import { complain, kept, notKept } from "./notices.js";
import { moveName } from "./record.js";
import { drawSeats, markSeats } from "./seats.js";
import { keepChoice, recall, recallChoice } from "./store.js";
import { Table } from "./table.js";
import { branchOf } from "./tree.js";

const games = await ask("games");
const artOf = async ({ name, drawn }) => (drawn ? (await import(`../games/${name}.js`)).default : Art);
await Promise.all(games.map(async (game) => (game.Art = await artOf(game))));

let table;
let openings = 0; // so that a slow read of the store gives way to a later one

const play = (move) => table?.view && table.play(move);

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
  const { game, view, task, state, node } = table;
  const side = game.sides[view.turn];
  const results = { p1win: `${game.sides[0]} won`, p2win: `${game.sides[1]} won`, draw: "Drawn" };
  if (table.over) return view.status;
  if (task === "think") return `${side} is thinking`;
  if (task === "hint") return "Looking for a hint";
  if (task === "review") return "Scoring the game";
  if (table.finished) return `${results[state.record.result]}, says the record`;
  if (!table.atEnd && !node.children[0].takenBack) return node.parent ? `After ${moveName(table, node)}` : "Start position";
  return table.humanToMove ? `${side} to move` : `Paused, ${side} to move`;
}

function drawPanels() {
  const { state, node, running } = table;
  const empty = !state.record.root.children.length;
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
    first: !node.parent,
    back: !node.parent,
    last: table.atEnd,
    step: table.atEnd && table.finished,
    toggle: empty && (table.finished || table.humanToMove),
    undo: !node.parent,
    promote: !branchOf(node),
    delete: !node.parent,
    review: empty,
    hint: table.over || running,
    flip: !table.game.Art.carries,
  };
  for (const [id, off] of Object.entries(disabled)) byId(id).disabled = off;
}

const named = (name) => games.find((game) => game.name === name);

const busy = (flag) => (document.body.ariaBusy = `${flag}`);

const on = { position: drawPosition, change: drawPanels, busy, hint: (clicks) => board.suggest(clicks), error: complain, kept, notKept };

// Shows a stored game, or a new one.
function openEntry(game, entry) {
  table?.close();
  const opened = (table = new Table(game, entry, on));
  const fail = (error) => {
    complain(error);
    if (entry && error.refused && table === opened) openEntry(game); // what was stored is no longer a game
  };
  return table.show({}, { fail });
}

async function open(name = location.hash.slice(1)) {
  const game = named(name) ?? named(recallChoice("tab")) ?? games[0];
  const opening = ++openings;
  table?.close();
  busy(true);
  keepChoice("tab", game.name, true);
  history.replaceState(null, "", `#${game.name}`);
  document.title = `${game.title} · Plyworks`;
  byId("notice").hidden = true;
  for (const tab of byId("games").children) tab.ariaCurrent = tab.hash === location.hash ? "page" : null;
  const entry = await recall(game.name).catch(notKept);
  if (opening === openings) await openEntry(game, entry);
}

// An earlier game comes back paused.
const reopen = (entry) => openEntry(table.game, { ...entry, state: { ...entry.state, paused: true } });

// Takes up what another tab has done to the game meanwhile.
async function catchUp() {
  const shown = table;
  const entry = await shown?.stored.newer().catch(notKept);
  if (entry && shown === table && !document.querySelector("dialog[open]")) reopen(entry);
}

async function resume(name, record) {
  if (name !== table.game.name) await open(name);
  await table.begin(record, true);
}

const ACTIONS = {
  new: () => newGame(table),
  undo: () => table.undo(),
  hint: () => table.hint(),
  save: () => save(table).catch(complain),
  load: () => byId("file").click(),
  stored: () => earlierGames(table, reopen).catch(notKept),
  review: () => table.reviewLine(),
  promote: () => table.promote(),
  delete: () => deleteMoves(table),
  first: () => table.move(-Infinity),
  back: () => table.move(-1),
  toggle: () => table.toggle(),
  step: () => table.step(),
  last: () => table.move(Infinity),
  cancel: () => board.cancel(),
  flip() {
    table.set({ flipped: !facing() });
    drawPosition(0);
  },
};

const KEYS = {
  ArrowLeft: ACTIONS.back,
  ArrowRight: () => table.move(1),
  ArrowUp: () => table.moveAcross(-1),
  ArrowDown: () => table.moveAcross(1),
  Home: ACTIONS.first,
  End: ACTIONS.last,
  Escape: ACTIONS.cancel,
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = () => table?.view && action();
for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();

byId("speed").oninput = ({ target }) => table.set({ speed: 2 ** target.value });
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) load(table.game, file, resume, complain);
};
byId("entry").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("typed").value.trim();
  if (text && table.humanToMove && (await play(text))) byId("typed").value = "";
};

addEventListener("keydown", (event) => {
  const taken = event.target.closest("input, select, dialog") || event.altKey || event.metaKey || event.ctrlKey;
  if (taken || !KEYS[event.key] || !table?.view) return;
  if (KEYS[event.key]() !== false) event.preventDefault();
});
addEventListener("hashchange", () => open());
addEventListener("focus", catchUp);
addEventListener("pagehide", () => table?.close());
addEventListener("pageshow", ({ persisted }) => persisted && open());

const tab = ({ name, title, Art: { icon } }) =>
  html("a", { href: `#${name}`, "aria-label": title }, svg("svg", { viewBox: "-50 -50 100 100" }, icon()), html("span", {}, title));
replace(byId("games"), games.map(tab));
open();
