// What the engines think: the latest report, and the graph of scores. Scores are the first player's.
import { colour } from "./art.js";
import { byId, html, replace, svg } from "./dom.js";
import { path } from "./shapes.js";

const [WIDTH, HEIGHT] = [300, 80];
const COUNT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function scoreText({ score, winner, plies }, { sides }) {
  if (winner !== null) return plies ? `${sides[winner]} wins in ${Math.ceil(plies / 2)}` : `${sides[winner]} wins`;
  return score === null ? "–" : `${score > 0 ? "+" : score < 0 ? "−" : ""}${Math.abs(score / 100).toFixed(2)}`;
}

export function drawReport({ game, state, view }) {
  const ply = state.reports[state.cursor] ? state.cursor : state.cursor - 1;
  const report = state.reports[ply];
  const show = (id, text) => (byId(id).textContent = text);
  show("thinker", report ? `${game.sides[view.turns[ply]]} · ${report.style}` : "");
  show("score", report ? scoreText(report, game) : "–");
  show("depth", report?.depth ?? "–");
  show("nodes", report?.nodes != null ? COUNT.format(report.nodes) : "–");
  show("speed-nodes", report?.nps ? COUNT.format(report.nps) : "–");
  replace(byId("line"), report?.line.map((move) => [html("span", {}, move), " "]));
  show("reason", report?.reason ?? "");
  byId("score").classList.toggle("proved", Boolean(report) && report.winner !== null);
}

// From -1, lost, to 1, won.
function advantage(report) {
  if (!report) return null;
  if (report.winner !== null) return report.winner ? -1 : 1;
  return report.score === null ? null : Math.tanh(report.score / 300);
}

export function drawGraph(element, table) {
  const { game, state, view } = table;
  const count = state.record.moves.length;
  const span = Math.max(count, 12);
  const values = Array.from({ length: count + 1 }, (_, ply) => advantage(state.reports[ply]));
  const ending = { p1win: 1, p2win: -1, draw: 0 }[view.ending];
  if (values.some((value) => value !== null)) values[count] ??= ending ?? values[count - 1] ?? null;
  const x = (ply) => (ply / span) * WIDTH;
  const points = values.flatMap((value, ply) => (value === null ? [] : [[x(ply), (HEIGHT / 2) * (1 - value * 0.94)]]));
  const curve = `M0 ${HEIGHT / 2}${points.map((point) => `L${point}`).join("")}`;
  const area = (side, edge) => path(`${curve}V${edge}H0z`, `area ${colour(game, side)}`);
  replace(
    element,
    points.length > 0 && [area(0, HEIGHT), area(1, 0), path(curve, "curve")],
    path(`M0 ${HEIGHT / 2}H${WIDTH}`, "axis"),
    count > 0 && svg("path", { d: `M${x(state.cursor)} 0V${HEIGHT}`, class: "cursor" }),
  );
  element.onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    table.goTo(Math.round(((clientX - left) / width) * span));
  };
}
