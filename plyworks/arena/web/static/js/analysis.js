// The engine panel: the report on the position shown, and the graph of scores along its line.
import { colour } from "./art.js";
import { byId, html, replace, svg } from "./dom.js";
import { moveNumber, numberText } from "./record.js";
import { advantage, reportOn, scoreText } from "./reports.js";
import { path } from "./shapes.js";

const [WIDTH, HEIGHT] = [300, 80];
const COUNT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function numbered(controller, labels) {
  return labels.map((label, index) => {
    const place = moveNumber(controller, controller.node.ply + index + 1);
    return [html("span", {}, (!index || !place.side) && `${numberText(place)} `, label), " "];
  });
}

export function drawReport(controller) {
  const { game, node } = controller;
  const report = controller.over ? null : reportOn(node);
  const show = (id, text) => (byId(id).textContent = text);
  const source = ({ style, side = controller.view.turn }) => (style ? `${game.sides[side]} · ${style}` : "from the record");
  show("thinker", report ? source(report) : "");
  show("score", report ? scoreText(report, game) : "–");
  show("depth", report?.depth ?? "–");
  show("nodes", report?.nodes != null ? COUNT.format(report.nodes) : "–");
  show("speed-nodes", report?.nps ? COUNT.format(report.nps) : "–");
  replace(byId("line"), report && numbered(controller, report.line));
  show("reason", report?.reason ?? "");
  byId("line").classList.toggle("unknown", !report && !controller.over);
  byId("score").classList.toggle("proved", Boolean(report) && report.winner !== null);
}

export function drawGraph(element, controller) {
  const { game, line, node } = controller;
  const count = line.length - 1;
  const span = Math.max(count, 12);
  const values = line.some(reportOn) ? line.map(advantage) : [];
  const x = (ply) => (ply / span) * WIDTH;
  const points = values.flatMap((value, ply) => (value === null ? [] : [[x(ply), (HEIGHT / 2) * (1 - value * 0.94)]]));
  const curve = `M0 ${HEIGHT / 2}${points.map((point) => `L${point}`).join("")}`;
  const area = (side, edge) => path(`${curve}V${edge}H0z`, `area ${colour(game, side)}`);
  replace(
    element,
    points.length > 0 && [area(0, HEIGHT), area(1, 0), path(curve, "curve")],
    path(`M0 ${HEIGHT / 2}H${WIDTH}`, "axis"),
    count > 0 && svg("path", { d: `M${x(node.ply)} 0V${HEIGHT}`, class: "cursor" }),
  );
  element.onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    controller.move(Math.round(((clientX - left) / width) * span) - node.ply);
  };
}
