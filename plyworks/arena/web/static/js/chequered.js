// A board of light and dark squares whose pieces are carried: chess and checkers.
import { Art } from "./art.js";
import { svg } from "./dom.js";
import { everyPoint } from "./points.js";
import { box, grain } from "./shapes.js";

export class Chequered extends Art {
  static carries = true;
  margin = 34;

  squares() {
    const shade = ([column, row]) => ((column + row) % 2 ? "light" : "dark");
    const [width, height] = [this.columns * 100, this.rows * 100];
    return [
      svg("rect", { x: -3, y: -3, width: width + 6, height: height + 6, rx: 3, class: "inlay" }),
      everyPoint(this.view).map((point) => box(this.centre(point), 100, shade(point))),
      svg("g", { opacity: 0.45 }, grain(0, 0, width, height)),
    ];
  }

  under({ picked, hover }) {
    const tint = (name) => (point) => box(this.centre(point), 100, name);
    return [this.view.last?.map(tint("last")), picked.map(tint("picked")), hover && tint("hover")(hover)];
  }

  over({ picked, next }) {
    return picked.length ? next.map((point) => this.dot(point)) : [];
  }
}
