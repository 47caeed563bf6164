// The clicks made so far towards a move. It knows only the paths of clicks that the server listed.
import { among, same, unique } from "./points.js";

export class Selection {
  constructor(routes) {
    this.routes = routes; // {move, clicks}
    this.picked = [];
  }

  get open() {
    return this.routes.filter(({ clicks }) => this.picked.every((point, i) => same(point, clicks[i])));
  }

  get next() {
    return unique(this.open.map(({ clicks }) => clicks[this.picked.length]).filter(Boolean));
  }

  get starts() {
    return unique(this.routes.map(({ clicks }) => clicks[0]).filter(Boolean));
  }

  // The moves that need no further click: several for a promotion.
  get complete() {
    return this.open.filter(({ clicks }) => clicks.length === this.picked.length);
  }

  // The move, once nothing is left to choose.
  get move() {
    const open = this.open;
    return this.picked.length && open.length === 1 ? this.complete[0]?.move : undefined;
  }

  click(point) {
    const ending = this.open.filter(({ clicks }) => same(clicks.at(-1), point));
    if (among(this.next, point)) this.picked.push(point);
    else if (same(point, this.picked.at(-1))) this.picked.pop();
    else if (this.picked.length && ending.length === 1) this.picked = [...ending[0].clicks];
    else this.picked = among(this.starts, point) ? [point] : [];
  }
}
