// The page: it opens the game that the address names, and ties the controls to its GameController.
import { Analysis } from "./analysis.js";
import { ask } from "./api.js";
import { Art } from "./art.js";
import { Board } from "./board.js";
import { askToPaste, confirm, deleteMoves, load, paste, resign, save, showRules } from "./dialogs.js";
import { byId, html, replace, svg } from "./dom.js";
import { earlierGames } from "./earlier.js";
import { editPosition } from "./editor.js";
import { drawEntry, submitEntry } from "./entry.js";
import { drawMoves } from "./moves.js";
import { complain, kept, notify, notKept, refuse } from "./notices.js";
import { drawGraph, drawLines, drawReport, drawSettings } from "./panel.js";
import { moveName } from "./record.js";
import { drawClocks, drawPlayers, markPlayers } from "./players.js";
import { newGame, spaced } from "./setup.js";
import { keepChoice, recall, recallChoice } from "./store.js";
import { GameController } from "./controller.js";
import { branchOf } from "./tree.js";

const games = await ask("games");
const artOf = async ({ name, drawn }) => (drawn ? (await import(`../games/${name}.js`)).default : Art);
await Promise.all(games.map(async (game) => (game.Art = await artOf(game))));

let controller;
let frame;
let openings = 0; // so that a slow read of the store gives way to a later one

const play = (move) => controller?.view && controller.play(move);

const board = new Board(byId("board"), byId("chooser"), {
  onMove: play,
  onRefuse: (clicks) => controller.wanted || controller.refusal(clicks).then(refuse, complain),
  onPrompt(text) {
    byId("prompt").textContent = text;
    byId("cancel").hidden = !text;
  },
});

const analysis = new Analysis({
  change() {
    cancelAnimationFrame(frame); // reports come faster than they can be shown
    frame = requestAnimationFrame(drawAnalysis);
  },
  error(error) {
    complain(error);
    controller.show({ paused: true });
  },
});

// Whether the board is turned round: by choice, or for a lone human to sit at the bottom.
function facing() {
  const { game, state } = controller;
  const lone = controller.isHuman(0) !== controller.isHuman(1);
  return state.flipped ?? (lone && game.Art.bottom === (controller.isHuman(0) ? 1 : 0));
}

function drawPosition(tempo) {
  const { game, view, node, state } = controller;
  const art = new game.Art(game, view, game.Art.carries && facing());
  board.show(art, { active: controller.humanToMove, tempo });
  if (byId("player-cards").players !== state.players) drawPlayers(Object.assign(byId("player-cards"), { players: state.players }), controller);
  drawEntry(controller);
  if (tempo) byId("announcement").textContent = `${game.sides[view.turns[node.ply - 1]]} played ${node.label}`;
  drawMoves(byId("moves"), controller);
  const setting = ([name, value]) => (value === "true" ? spaced(name) : `${spaced(name)}: ${value}`);
  const options = Object.entries(view.options).filter(([, value]) => value !== "false");
  byId("rules").textContent = options.map(setting).join(" · ");
}

function status() {
  const { game, view, task, state, node, review } = controller;
  const side = game.sides[view.turn];
  const results = { p1win: `${game.sides[0]} won`, p2win: `${game.sides[1]} won`, draw: "Drawn" };
  if (controller.over) return view.status;
  if (node.conceded && !review) return node.conceded;
  if (task === "think") return `${side} is thinking`;
  if (task === "hint") return "Looking for a hint";
  if (review) return `Reviewing: ${review.done} of ${review.line.length}`;
  if (controller.finished) return `${results[state.record.result]}, says the record`;
  if (!controller.atEnd && !node.children[0].takenBack) return node.parent ? `After ${moveName(controller, node)}` : "Start position";
  return controller.humanToMove && !(controller.timed && state.paused) ? `${side} to move` : `Paused, ${side} to move`;
}

function drawAnalysis() {
  if (!controller.view) return;
  const lines = analysis.linesAt(controller.node);
  byId("analyse").checked = analysis.active;
  drawReport(controller);
  drawLines(byId("lines"), controller, lines);
  drawGraph(byId("graph"), controller);
  board.markLines(lines.map(({ moves }) => moves[0]));
}

function drawPanels() {
  const { state, node, running } = controller;
  const empty = !state.record.root.children.length;
  byId("status").textContent = status();
  byId("status").className = controller.over || node.conceded ? "over" : "";
  drawClocks(byId("clocks"), controller);
  markPlayers(byId("player-cards"), controller);
  drawAnalysis();
  byId("review").ariaPressed = `${Boolean(controller.review)}`;
  byId("toggle").setAttribute("aria-label", running ? "Pause" : "Play");
  byId("toggle").querySelector("use").setAttribute("href", running ? "#i-pause" : "#i-play");
  byId("speed").value = Math.log2(state.speed);
  byId("speed-text").textContent = `${state.speed}×`;
  const disabled = {
    first: !node.parent,
    back: !node.parent,
    last: controller.atEnd,
    step: controller.atEnd && controller.finished,
    toggle: empty && !controller.timed && (controller.finished || controller.humanToMove),
    undo: !node.parent && !node.conceded,
    resign: controller.watching || !controller.inPlay,
    promote: !branchOf(node),
    delete: !node.parent,
    review: empty,
    hint: controller.over || controller.task === "replay" || (running && !controller.humanToMove) || analysis.active,
    edit: !controller.game.pieces,
    flip: !controller.game.Art.carries,
  };
  for (const [id, off] of Object.entries(disabled)) byId(id).disabled = off;
}

const named = (name) => games.find((game) => game.name === name);

const busy = (flag) => (document.body.ariaBusy = `${flag}`);

const on = {
  position: drawPosition,
  change: drawPanels,
  notes: () => drawMoves(byId("moves"), controller),
  hint: (clicks) => board.suggest(clicks),
  confirm: (question) => confirm(question, "Play it"),
  reviewed: notify,
  error: complain,
  busy,
  kept,
  notKept,
};

// Shows a stored game, or a new one.
function openEntry(game, entry) {
  controller?.close();
  const opened = new GameController(game, entry, analysis, on);
  controller = opened;
  const fail = (error) => {
    complain(error);
    if (entry && error.refused && controller === opened) openEntry(game); // what was stored is no longer a game
  };
  return controller.show({}, { fail });
}

async function open(name = location.hash.slice(1)) {
  const game = named(name) ?? named(recallChoice("tab")) ?? games[0];
  const opening = ++openings;
  controller?.close();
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
const reopen = (entry) => openEntry(controller.game, { ...entry, state: { ...entry.state, paused: true } });

// Takes up what another tab has done to the game meanwhile.
async function catchUp() {
  const shown = controller;
  const entry = await shown?.stored.newer().catch(notKept);
  if (entry && shown === controller && !document.querySelector("dialog[open]")) reopen(entry);
}

async function resume(name, record) {
  if (name !== controller.game.name) await open(name);
  await controller.begin(record, true);
}

const ACTIONS = {
  new: () => newGame(controller),
  learn: () => showRules(controller),
  resign: () => resign(controller),
  undo: () => controller.undo(),
  hint: () => controller.hint(),
  save: () => save(controller).catch(complain),
  load: () => byId("file").click(),
  stored: () => earlierGames(controller, reopen).catch(notKept),
  review: () => controller.toggleReview(),
  analyse: () => controller.toggleAnalysis(),
  edit: () => editPosition(controller, board.art.flipped),
  paste: () => askToPaste(controller, resume),
  promote: () => controller.promote(),
  delete: () => deleteMoves(controller),
  first: () => controller.move(-Infinity),
  back: () => controller.move(-1),
  toggle: () => controller.toggle(),
  step: () => controller.step(),
  last: () => controller.move(Infinity),
  cancel: () => board.cancel(),
  flip() {
    controller.set({ flipped: !facing() });
    drawPosition(0);
    drawAnalysis();
  },
};

const KEYS = {
  ArrowLeft: ACTIONS.back,
  ArrowRight: () => controller.move(1),
  ArrowUp: () => controller.moveAcross(-1),
  ArrowDown: () => controller.moveAcross(1),
  Home: ACTIONS.first,
  End: ACTIONS.last,
  Escape: ACTIONS.cancel,
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = () => controller?.view && action();
for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();

byId("speed").oninput = ({ target }) => controller.setSpeed(2 ** target.value);
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) load(controller.game, file, resume, ({ message }) => complain(new Error(`${file.name}: ${message}`)));
};
byId("lines").onclick = ({ target }) => {
  if (target.value && !controller.wanted) play(target.value);
};
drawSettings(byId("settings"), analysis, (name, value) => {
  analysis.set(name, value);
  controller.show();
});
byId("entry").onsubmit = (event) => {
  event.preventDefault();
  if (controller?.view) submitEntry(controller);
};
setInterval(() => controller?.clock.node && drawClocks(byId("clocks"), controller), 200);

addEventListener("keydown", (event) => {
  const taken = event.defaultPrevented || event.target.closest("input:not(#analyse), select, dialog") || event.altKey || event.metaKey || event.ctrlKey;
  if (taken || !KEYS[event.key] || !controller?.view) return;
  if (KEYS[event.key]() !== false) event.preventDefault();
});
addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData.getData("text");
  if (text.trim() && controller?.view && !target.closest?.("#typed, dialog")) paste(controller, text, resume, complain);
});
addEventListener("hashchange", () => open());
addEventListener("focus", catchUp);
addEventListener("pagehide", () => controller?.close());
addEventListener("pageshow", ({ persisted }) => persisted && open());

const tab = ({ name, title, Art: { icon } }) =>
  html("a", { href: `#${name}`, "aria-label": title }, svg("svg", { viewBox: "-50 -50 100 100" }, icon()), html("span", {}, title));
replace(byId("games"), games.map(tab));
open();
