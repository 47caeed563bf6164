// The engine panel: the report on the position shown, the lines of live analysis, and the graph of scores along its line.
import { SETTINGS } from "./analysis.js";
import { colour } from "./art.js";
import { byId, html, replace, select, svg } from "./dom.js";
import { field } from "./players.js";
import { moveNumber, numberText } from "./record.js";
import { advantage, isDecisive, reportOn, scoreText } from "./reports.js";
import { mistakeOf } from "./review.js";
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
  byId("score").classList.toggle("proved", Boolean(report) && isDecisive(report));
}

// Calls `change` with a setting's name and its new value.
export function drawSettings(element, { settings }, change) {
  const names = { lines: "Lines", threads: "Threads", hash: "Hash" };
  const control = ([name, { choices }]) => {
    const pairs = choices.map((value) => [value, name === "hash" ? `${value} MB` : `${value}`]);
    const attributes = { id: `analysis-${name}`, change: ({ target }) => change(name, Number(target.value)) };
    return field(names[name], select(attributes, pairs, settings[name]));
  };
  replace(element, Object.entries(SETTINGS).map(control));
}

// The rows stay while their contents change, so that no click is lost to an update. A row's value is its move.
export function drawLines(element, controller, reports) {
  const { active, settings } = controller.analysis;
  const count = active ? settings.lines : 0;
  while (element.children.length > count) element.lastChild.remove();
  while (element.children.length < count) element.append(html("button", { title: "Play this line's first move" }));
  for (const [index, row] of [...element.children].entries()) {
    const report = reports[index];
    Object.assign(row, { value: report?.moves[0] ?? "", disabled: !report });
    const parts = () => [html("b", {}, scoreText(report, controller.game)), html("span", {}, numbered(controller, report.line))];
    replace(row, report && [html("i", {}, `${index + 1}`), parts()]);
  }
}

export function drawGraph(element, controller) {
  const { game, line, node } = controller;
  const count = line.length - 1;
  const span = Math.max(count, 12);
  const values = line.some(reportOn) ? line.map((each) => advantage(each, game)) : [];
  const x = (ply) => (ply / span) * WIDTH;
  const y = (ply) => (HEIGHT / 2) * (1 - values[ply] * 0.88);
  const known = line.filter(({ ply }) => (values[ply] ?? null) !== null);
  const points = known.map(({ ply }) => [x(ply), y(ply)]);
  const dot = (each) => mistakeOf(each) && path(`M${x(each.ply)} ${y(each.ply)}h0`, `flaw ${mistakeOf(each)}`);
  const curve = `M0 ${HEIGHT / 2}${points.map((point) => `L${point}`).join("")}`;
  const area = (side, edge) => path(`${curve}V${edge}H0z`, `area ${colour(game, side)}`);
  replace(
    element,
    points.length > 0 && [area(0, HEIGHT), area(1, 0), path(curve, "curve")],
    path(`M0 ${HEIGHT / 2}H${WIDTH}`, "axis"),
    count > 0 && svg("path", { d: `M${x(node.ply)} 0V${HEIGHT}`, class: "cursor" }),
    known.map(dot),
  );
  element.onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    controller.move(Math.round(((clientX - left) / width) * span) - node.ply);
  };
}
