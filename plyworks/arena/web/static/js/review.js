// A review of one line, which runs beside whatever else is done. The server judges, as for `plyworks analyse`.
import { Engines } from "./api.js";
import { addChild } from "./tree.js";

// The marks of moves that lose, by their numbers among PGN's glyphs.
const MISTAKES = { 4: "blunder", 2: "mistake", 6: "inaccuracy" };

export const mistakeOf = ({ nags = [] }) => nags.map((nag) => MISTAKES[nag]).find(Boolean);

export class Review {
  engines = new Engines();
  done = 0; // positions

  // `line` is the root and the moves after it.
  constructor(line) {
    this.line = line;
  }

  // Calls `onStep` after each position's notes have gone into the tree.
  run(request, onStep) {
    const nodes = this.line.map(({ move, comment, nags, clock }, ply) => ({ move, comment, nags, clock, parent: ply - 1 }));
    const onInfo = (step) => {
      this.take(step);
      onStep();
    };
    return this.engines.think({ ...request, nodes }, onInfo);
  }

  close() {
    this.engines.close();
  }

  take({ ply, report, nodes, better }) {
    let node = this.line[ply];
    this.done += 1;
    for (const [index, notes] of nodes.entries()) Object.assign(this.line[ply + index], notes);
    if (report) node.report = { ...report, style: "best" };
    if (!better || node.children.some(({ move }) => move === report.moves[0])) return;
    for (const [index, move] of report.moves.slice(0, better).entries()) {
      node = addChild(node, { move, label: report.line[index] });
    }
  }

  // Such as "White: 1 blunder, 2 inaccuracies. Black: no mistakes." `first` is the side that moved first.
  summary(sides, first) {
    const counts = (side) => {
      const found = this.line.filter(({ ply }) => ply && (first + ply - 1) % 2 === side).map(mistakeOf);
      const count = (name) => {
        const { length } = found.filter((each) => each === name);
        return length && `${length} ${length === 1 ? name : `${name.replace(/y$/, "ie")}s`}`;
      };
      return Object.values(MISTAKES).map(count).filter(Boolean).join(", ") || "no mistakes";
    };
    return sides.map((name, side) => `${name}: ${counts(side)}.`).join(" ");
  }
}
