// What is known of a position: an engine's report, or the record's [%eval]. Scores are the first player's.

const WIN_BOUND = 18000; // scores from here up are likely wins, but no proofs

export const isDecisive = ({ score, winner }) => winner !== null || Math.abs(score) >= WIN_BOUND;

// A record's evaluation, in the form of a report.
export function recorded({ eval: value }) {
  if (!value) return null;
  const { score, mate, depth } = value;
  const winner = mate ? Number(mate < 0) : null;
  return { score, depth, winner, plies: 2 * Math.abs(mate), line: [] };
}

export const reportOn = (node) => node.report ?? recorded(node);

// What a search says of the position after its own move: the same verdict, with the rest of the line.
export function afterMove(report, label) {
  if (report?.line[0] !== label) return null;
  return { ...report, line: report.line.slice(1), moves: report.moves?.slice(1), plies: Math.max(0, report.plies - 1) };
}

export function scoreText(report, { sides }) {
  const { score, winner, plies } = report;
  if (winner !== null) return plies ? `${sides[winner]} wins in ${Math.ceil(plies / 2)}` : `${sides[winner]} wins`;
  if (isDecisive(report)) return `${sides[Number(score < 0)]} likely wins`;
  return score === null ? "–" : `${score > 0 ? "+" : score < 0 ? "−" : ""}${Math.abs(score / 100).toFixed(2)}`;
}

// From -1, lost, to 1, won; null where nothing is known.
export function advantage(node, { scale }) {
  const report = reportOn(node);
  const ending = { p1win: 1, p2win: -1, draw: 0 }[node.outcome];
  if (ending !== undefined || !report) return ending ?? null;
  if (report.winner !== null) return report.winner ? -1 : 1;
  return report.score === null ? null : Math.tanh(report.score / scale / 2);
}
