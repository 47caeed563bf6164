import { Art, colour } from "../js/art.js";
import { range, svg } from "../js/dom.js";
import { slide } from "../js/motion.js";
import { among, cellAt, everyPoint } from "../js/points.js";
import { arrow, at, box, disc, ghost, path, stone } from "../js/shapes.js";

const AROUND = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const FOOTPRINT = [[0, 0], ...AROUND];

const plus = ([column, row], [x, y]) => [column + x, row + y];
const footprint = (point) => FOOTPRINT.map((step) => plus(point, step));

export default class extends Art {
  static icon = () => AROUND.map(([x, y]) => at([x * 30, y * 30], stone("white", 14)));
  static carries = true;
  margin = 0;

  backdrop() {
    const span = this.columns * 100 - 200;
    const lines = range(this.columns - 1).map((i) => `M${i * 100 + 100} 100v${span}M100 ${i * 100 + 100}h${span}`);
    const [files, ranks] = this.coordinates(44, 50);
    return [
      this.slab("walnut"),
      svg("rect", { x: 100, y: 100, width: span, height: span, class: "kaya" }),
      everyPoint(this.view)
        .filter((point) => (point[0] + point[1]) % 2 === 0 && point.every((n) => n > 0 && n < this.rows - 1))
        .map((point) => box(this.centre(point), 100, "weave")),
      path(lines.join(""), "grid"),
      files.slice(1, -1),
      ranks.slice(1, -1),
    ];
  }

  place(point, ...pieces) {
    if (point.every((n) => n > 0 && n < this.rows - 1)) super.place(point, ...pieces);
  }

  piece({ owner }) {
    return stone(colour(this.game, owner), 43);
  }

  carried(point) {
    return footprint(point).flatMap((cell) => super.carried(cell));
  }

  frame(point, kind) {
    return box(this.centre(point), 300, kind, 34);
  }

  rings() {
    const owner = (point) => cellAt(this.view, point)?.owner ?? null;
    const isRing = (point) => {
      const [first, ...rest] = AROUND.map((step) => owner(plus(point, step)));
      return owner(point) === null && first !== null && rest.every((other) => other === first);
    };
    return everyPoint(this.view).filter(isRing);
  }

  under({ picked, hover }) {
    const { last } = this.view;
    const ring = (point) => [box(this.centre(point), 296, "ring", 48), disc(this.centre(point), 24, "jewel")];
    return [
      last && [this.frame(last[0], "footprint left"), this.frame(last[1], "footprint last")],
      picked.map((point) => this.frame(point, "footprint picked")),
      hover && this.frame(hover, "footprint hover"),
      this.rings().map(ring),
    ];
  }

  over({ picked, next, fatal, hover }) {
    const { last } = this.view;
    const safe = next.filter((point) => !among(fatal, point));
    if (!picked.length) {
      return [
        last && arrow(last.map((point) => this.centre(point)), "trail", 14),
        safe.map((point) => disc(this.centre(point), 8, "handle")),
        fatal.map((point) => box(this.centre(point), 20, "handle fatal")),
      ];
    }
    return [
      hover && this.landing(picked[0], hover),
      disc(this.centre(picked[0]), 22, "pivot"),
      safe.map((point) => disc(this.centre(point), 19, "dot")),
      fatal.map((point) => box(this.centre(point), 42, "dot fatal", 4)),
    ];
  }

  // The piece as it would land, with a cross on each stone that it would remove.
  landing(from, to) {
    const taken = footprint(to).filter((point) => this.node(point) && !among(footprint(from), point));
    return [
      FOOTPRINT.filter((step) => this.node(plus(from, step))).map((step) => this.preview(plus(to, step))),
      taken.map((point) => at(this.centre(point), path("M-22-22L22 22M22-22L-22 22", "forbidden"))),
    ];
  }

  hint([from, to]) {
    return [ghost(this.frame(from, "hint halo")), arrow([this.centre(from), this.centre(to)], "hint", 26)];
  }

  // Only the best line shows its piece: five frames would hide the stones.
  candidate(clicks, rank) {
    if (rank === 1) return super.candidate(clicks, rank);
    return [arrow(clicks.map((point) => this.centre(point)), "hint", 20), this.badge(clicks[1], rank)];
  }

  prompt({ fatal }) {
    return fatal.length ? "Red squares lose at once" : "Move its centre";
  }

  animate({ before, layer, tempo, dropped }) {
    const [from, to] = this.view.last;
    const duration = dropped ? 0 : 320 * tempo;
    for (const step of FOOTPRINT) {
      const [start, end] = [plus(from, step), plus(to, step)];
      slide(this.node(end), [this.centre(start), this.centre(end)], duration);
      if (before.node(end) && !among(footprint(from), end)) this.fade(before, end, layer, 200, duration * 0.6);
    }
  }
}
