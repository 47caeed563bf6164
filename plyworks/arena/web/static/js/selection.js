// The clicks made so far towards a move. It knows only the paths of clicks that the server listed.
import { among, same, unique } from "./points.js";

export class Selection {
  constructor(routes, losing = {}) {
    this.routes = routes; // {move, clicks}
    this.losing = losing; // by move
    this.pick([]);
  }

  // `end` is where the move is to end, if the clicks skipped to there.
  pick(picked, end = null) {
    Object.assign(this, { picked, end });
  }

  get open() {
    const { routes, picked, end } = this;
    return routes.filter(({ clicks }) => picked.every((point, i) => same(point, clicks[i])) && (!end || same(end, clicks.at(-1))));
  }

  get next() {
    return unique(this.open.map(({ clicks }) => clicks[this.picked.length]).filter(Boolean));
  }

  // The next clicks after which every move loses at once.
  get fatal() {
    const safe = new Set(this.open.filter(({ move }) => !this.losing[move]).map(({ clicks }) => `${clicks[this.picked.length]}`));
    return this.next.filter((point) => !safe.has(`${point}`));
  }

  get starts() {
    return unique(this.routes.map(({ clicks }) => clicks[0]).filter(Boolean));
  }

  // The moves that need no further click: several for a promotion, or for a jump with two routes.
  get complete() {
    return this.open.filter(({ clicks }) => this.end || clicks.length === this.picked.length);
  }

  // The move, once nothing is left to choose.
  get move() {
    const open = this.open;
    return this.picked.length && open.length === 1 ? this.complete[0]?.move : undefined;
  }

  // Returns the clicks if they are refused. The end of a drag cannot begin another move.
  click(point, dragged = false) {
    const { picked, end, complete } = this;
    const ending = picked.length ? this.open.filter(({ clicks }) => same(clicks.at(-1), point)) : [];
    if (among(this.next, point)) this.pick([...picked, point], end);
    else if (same(point, picked.at(-1))) this.pick(picked.slice(0, -1));
    else if (ending.length === 1) this.pick([...ending[0].clicks]);
    else if (ending.length) this.pick(picked, point);
    else if (among(this.starts, point) && !dragged) this.pick([point]);
    else {
      this.pick([]);
      return complete.length ? null : [...picked, point]; // a click beside a question only dismisses it
    }
  }
}
