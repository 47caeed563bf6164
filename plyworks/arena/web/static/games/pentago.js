import { Art, colour } from "../js/art.js";
import { svg } from "../js/dom.js";
import { animate, appear, shift } from "../js/motion.js";
import { among, everyPoint, same } from "../js/points.js";
import { arrow, at, box, disc, ghost, stone } from "../js/shapes.js";

const GAP = 26;
const QUADRANTS = [[1, 4], [4, 4], [1, 1], [4, 1]]; // each goes by its middle cell

const quadrant = (point) => point.map((n) => (n < 3 ? 1 : 4));

export default class extends Art {
  static icon = () => [
    [[-22, -22], [22, -22], [-22, 22], [22, 22]].map((place) => box(place, 40, "plate", 8)),
    at([-22, -22], stone("white", 13)),
    at([22, 22], stone("white", 13)),
  ];
  static settle = 1000;
  margin = 44;

  centre(point) {
    return super.centre(point).map((n) => (n > 300 ? n + GAP : n));
  }

  // The quadrants may be clicked anywhere, and in either order.
  routes() {
    return this.view.legal.flatMap(({ move, clicks: [cell, a, b] }) => [
      { move, clicks: [cell, quadrant(a), quadrant(b)] },
      { move, clicks: [cell, quadrant(b), quadrant(a)] },
    ]);
  }

  target(point, picked) {
    return picked.length ? quadrant(point) : point;
  }

  prompt({ picked }) {
    return picked.length === 1 ? "Choose a quadrant to swap" : "Swap it with which?";
  }

  backdrop() {
    return [this.slab("walnut"), box([313, 313], 648, "tray", 28), this.coordinates(16, 17)];
  }

  piece({ owner }) {
    return stone(colour(this.game, owner), 35);
  }

  pieces() {
    super.pieces();
    this.plates = new Map(QUADRANTS.map((middle) => [`${middle}`, this.plate(middle)]));
    return [...this.plates.values()];
  }

  plate(middle) {
    const [x, y] = this.centre(middle);
    const points = everyPoint(this.view).filter((point) => same(quadrant(point), middle));
    return svg(
      "g",
      { class: "quadrant" },
      box([x, y + 5], 310, "plate-edge", 22),
      box([x, y], 310, "plate", 22),
      points.map((point) => [disc(this.centre(point), 29, "socket"), this.node(point)]),
    );
  }

  under() {
    return [];
  }

  over({ picked, fatal, hover }) {
    const outline = (middle, kind) => box(this.centre(middle), 310, `outline ${kind} ${among(fatal, middle) ? "fatal" : ""}`, 22);
    if (!picked.length) return [this.lastMove(), this.fives(), hover && this.preview(hover)];
    return [
      QUADRANTS.map((middle) => outline(middle, same(middle, picked[1]) ? "chosen" : same(middle, hover) ? "near" : "")),
      at(this.centre(picked[0]), this.piece({ owner: this.view.turn })),
      disc(this.centre(picked[0]), 9, "latest"),
      picked[1] && hover && this.exchange(picked[1], hover, "trail"),
    ];
  }

  // Where the last stone stands after its swap.
  get placed() {
    const [cell, ...swapped] = this.view.last;
    const [a, b] = swapped.map(quadrant);
    const [from, to] = same(quadrant(cell), a) ? [a, b] : same(quadrant(cell), b) ? [b, a] : [a, a];
    return cell.map((n, axis) => n - from[axis] + to[axis]);
  }

  lastMove() {
    if (!this.view.last) return [];
    const [, a, b] = this.view.last.map(quadrant);
    const outlines = [a, b].map((middle) => box(this.centre(middle), 310, "outline swapped", 22));
    return [outlines, disc(this.centre(this.placed), 9, "latest")];
  }

  fives() {
    return this.view.winning.map((point) => disc(this.centre(point), 38, "winning"));
  }

  exchange(a, b, kind) {
    const [p, q] = [this.centre(a), this.centre(b)];
    const along = (share) => p.map((n, axis) => n + (q[axis] - n) * share);
    return [arrow([along(0.5), along(0.8)], kind, 13), arrow([along(0.5), along(0.2)], kind, 13)];
  }

  hint([cell, a, b]) {
    return [ghost(this.preview(cell)), super.hint([cell]), this.exchange(quadrant(a), quadrant(b), "hint")];
  }

  // Only the best line shows its swap.
  candidate(clicks, rank) {
    return [rank === 1 ? this.hint(clicks) : super.hint([clicks[0]]), this.badge(clicks[0], rank)];
  }

  animate({ layer, over, tempo }) {
    const [, a, b] = this.view.last.map(quadrant);
    const [pause, duration] = [160 * tempo, 600 * tempo];
    for (const [from, to] of [[a, b], [b, a]]) {
      const [start, end] = [this.centre(from), this.centre(to)];
      const aside = [(start[1] - end[1]) * 0.1, (end[0] - start[0]) * 0.1];
      const midway = start.map((n, axis) => (n + end[axis]) / 2 + aside[axis]);
      const frame = (place, scale) => ({ transform: `${shift(place, end)} scale(${scale})` });
      const plate = layer.appendChild(this.plates.get(`${to}`));
      animate(plate, [frame(start, 1), frame(midway, from === a ? 0.8 : 1.05), frame(end, 1)], duration, pause);
    }
    appear(this.node(this.placed), pause);
    animate(over, { opacity: [0, 1] }, pause, pause + duration);
  }
}
