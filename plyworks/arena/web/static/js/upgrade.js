// Reads what earlier versions of the store hold.
import { ask } from "./api.js";

// Version 1 gave a style without a score 0 at depth 1.
function withoutFalseScore(report) {
  const unscored = report?.score === 0 && report.depth === 1 && report.reason !== "proved a draw";
  return unscored ? { ...report, score: null } : report;
}

// Version 1 had one line of moves, with comments and reports in lists by ply. Null if there is no such game in the text.
export async function fromVersion1(game, text) {
  try {
    const { record, reports, seats, ...settings } = JSON.parse(text);
    const { moves, comments, players, ...rest } = record;
    const nodes = ["", ...moves].map((move, ply) => ({ move, parent: ply - 1, comment: comments[ply] }));
    nodes.at(-1).final = true;
    const upgraded = await ask("describe", { ...rest, game, nodes, players: players.map((name) => (name === "?" ? "" : name)) });
    for (const [ply, node] of upgraded.nodes.entries()) node.report = withoutFalseScore(reports[ply]);
    return { ...settings, players: seats, record: upgraded };
  } catch {
    return null;
  }
}
