// A record: a game's set-up, its tags and its tree. Besides what the server gives it, a node may have
//   player     who made the move here
//   final      the record's result is that of the game that ends here
//   conceded   how that game was given up or lost on time here, in words
//   spent      the seconds that the mover's clock has run in the position
//   takenBack  Undo went back over it, so another move takes its place in the line
//   report     an engine's last report on the position
//   outcome    the result by the rules, once known
import { addChild, branchOf, endOf, newRoot, pathTo, promote, walk } from "./tree.js";

export const blank = (options = {}, start = null) => ({ options, start, tags: {}, players: [], root: newRoot() });

// Follows a move, or adds it. Nothing is removed, and a game with a stated result stays as long as it was.
export function playMove(from, data) {
  if (from.final && from.parent) from = replayOf(from);
  const node = from.children.find(({ move }) => move === data.move) ?? addChild(from, data);
  if (from.children[0].takenBack) promote(node);
  if (node.takenBack) node.player = data.player;
  for (const each of pathTo(node)) delete each.takenBack;
  return node;
}

// A variation that repeats a game's last move, so that play can go on beside the game.
function replayOf(last) {
  const { parent, move, label } = last;
  return parent.children.find((node) => node !== last && node.move === move) ?? addChild(parent, { move, label });
}

export const hasResult = ({ root }) => [...walk(root)].some(({ final }) => final);

// Ends the game at a node, whose line becomes the main one. Returns its last node; what was taken back stays beside it.
export function concede(record, node, { result, text, termination }) {
  const { parent, move, label, player, clock, spent } = node;
  const last = parent && node.children.length ? addChild(parent, { move, label, player, clock, spent }) : node;
  while (branchOf(last)) promote(branchOf(last));
  Object.assign(record, { result, tags: { ...record.tags, Termination: termination } });
  return Object.assign(last, { final: true, conceded: text });
}

export function withdrawConcession(record, node) {
  for (const name of ["final", "conceded", "spent"]) delete node[name];
  delete record.result;
  delete record.tags.Termination;
}

// Marks the moves after `to`, up to `from`, as taken back, if they end a game that is being played here.
export function takeBack(from, to) {
  const next = from.children[0];
  if ((next && !next.takenBack) || endOf(from).final) return;
  for (let node = from; node !== to && node.player; node = node.parent) node.takenBack = true;
}

// "12." or "12…", for the move that leads to a ply of the controller's game.
export function moveNumber({ view }, ply) {
  const half = view.turns[0] + ply - 1;
  return { side: half % 2, number: view.number + Math.floor(half / 2) };
}

export const numberText = ({ side, number }) => `${number}${side ? "…" : "."}`;

export const moveName = (controller, node) => `${numberText(moveNumber(controller, node.ply))} ${node.label}`;
