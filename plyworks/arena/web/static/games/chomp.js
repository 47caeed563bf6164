import { Art } from "../js/art.js";
import { svg } from "../js/dom.js";
import { among, cellAt, everyPoint, same, square } from "../js/points.js";
import { at, box, disc, path } from "../js/shapes.js";

const POISON = [0, 0];
const SKULL =
  "M0-22C13-22 20-14 20-4C20 3 16 7 12 9V18H6V12H3V18H-3V12H-6V18H-12V9C-16 7-20 3-20-4C-20-14-13-22 0-22z" +
  "M-14-4a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0zM3-4a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0zM0 2L3 8H-3z";

const chocolate = (poisoned) =>
  svg(
    "g",
    { class: poisoned ? "chocolate poison" : "chocolate" },
    box([3, 6], 100, "cast", 5),
    box([0, 0], 100.5, "base", 2),
    path("M-45 45V-45H45L34-34H-34V34z", "lit"),
    path("M45-45V45H-45L-34 34H34V-34z", "shaded"),
    box([0, 0], 68, "top", 2),
    poisoned ? path(SKULL, "skull") : path("M0-13L13 0L0 13L-13 0z", "stamp"),
  );

export default class extends Art {
  static icon = () => svg("g", { transform: "scale(.8)" }, chocolate(true));
  margin = 34 + Math.max(this.columns, this.rows) * 3;

  backdrop() {
    const [x, y, width, height] = this.bounds;
    const [w, h] = [this.columns * 100, this.rows * 100];
    return [
      svg("rect", { x, y, width, height, class: "wrapper" }),
      svg("rect", { x: -14, y: -14, width: w + 28, height: h + 28, rx: 8, class: "foil" }),
      everyPoint(this.view).map((point) => box(this.centre(point), 88, "imprint", 6)),
      this.coordinates(this.margin * 0.33, (this.margin - 14) / 2),
    ];
  }

  draw(point) {
    if (!cellAt(this.view, point).present) return null;
    return svg("g", { "data-piece": square(point) }, at(this.centre(point), chocolate(same(point, POISON))));
  }

  // A square is bitten off with all beyond it, or comes back with all before it. The poison stays.
  place(point) {
    const present = !cellAt(this.view, point).present;
    const changes = (other) => other.every((n, axis) => (present ? n <= point[axis] : n >= point[axis]));
    for (const other of everyPoint(this.view).filter(changes)) {
      if (!same(other, POISON)) cellAt(this.view, other).present = present;
    }
  }

  cellName(point) {
    return `${square(point)}${same(point, POISON) ? ", poisoned" : ""}`;
  }

  contents({ present }) {
    return present ? "chocolate" : "eaten";
  }

  under() {
    const crumbs = [[-16, 8, 7], [9, -12, 5], [15, 15, 4], [-8, -20, 2.5], [-2, 24, 2.5]];
    const pile = () => [box([0, 0], 88, "bitten", 6), crumbs.map(([x, y, r]) => disc([x, y], r, "crumb"))];
    return this.view.last?.map((point) => at(this.centre(point), pile()));
  }

  bite([column, row], kind) {
    const eaten = everyPoint(this.view).filter((p) => p[0] >= column && p[1] >= row && this.node(p));
    return eaten.map((point) => box(this.centre(point), 94, kind, 6));
  }

  over({ hover, fatal }) {
    return hover && this.bite(hover, among(fatal, hover) ? "bite fatal" : "bite");
  }

  animate({ before, layer, tempo }) {
    const [[column, row]] = this.view.last;
    for (const point of this.changes(before).gone) {
      const delay = Math.min(300, (point[0] - column + point[1] - row) * 35);
      this.fade(before, point, layer, 280 * tempo, delay * tempo, { transform: "translate(24px, -24px)" });
    }
  }
}
