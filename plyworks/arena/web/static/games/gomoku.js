import { Art, colour } from "../js/art.js";
import { range } from "../js/dom.js";
import { among, everyPoint } from "../js/points.js";
import { at, disc, path, stone } from "../js/shapes.js";

export default class extends Art {
  static icon = () => [at([-18, 16], stone("white", 27)), at([18, -16], stone("black", 27))];
  margin = 20 + this.columns * 2;

  backdrop() {
    const [width, height] = [this.columns * 100 - 100, this.rows * 100 - 100];
    const lines = [
      ...range(this.columns).map((i) => `M${i * 100 + 50} 50v${height}`),
      ...range(this.rows).map((i) => `M50 ${i * 100 + 50}h${width}`),
    ];
    return [
      this.slab("kaya"),
      path(lines.join(""), "grid"),
      path(`M50 50h${width}v${height}h${-width}z`, "grid border"),
      this.stars().map((point) => disc(this.centre(point), 9, "star")),
      this.coordinates(this.margin * 0.56, this.margin * 0.62),
    ];
  }

  stars() {
    const ends = (size) => (size < 9 ? [] : size < 13 ? [2, size - 3] : [3, size - 4]);
    const corners = ends(this.columns).flatMap((column) => ends(this.rows).map((row) => [column, row]));
    const middle = [(this.columns - 1) / 2, (this.rows - 1) / 2];
    return middle.every(Number.isInteger) ? [...corners, middle] : corners;
  }

  piece({ owner }) {
    return stone(colour(this.game, owner), 46);
  }

  // Every empty point is a move, but for those that the rule forbids.
  under({ next, hover }) {
    const barred = next.length ? everyPoint(this.view).filter((p) => !this.node(p) && !among(next, p)) : [];
    const cross = (point) => at(this.centre(point), path("M-18-18L18 18M18-18L-18 18", "forbidden"));
    return [barred.map(cross), hover && this.preview(hover)];
  }

  over() {
    const { last, winning } = this.view;
    return [winning.map((point) => disc(this.centre(point), 47, "winning")), last && disc(this.centre(last[0]), 13, "latest")];
  }
}
