// A game's two clocks. Their times are in the tree, so taking a move back returns its time.
import { pathTo } from "./tree.js";

const padded = (value) => `${value < 10 ? 0 : ""}${value}`;

export function clockText(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(Math.floor((seconds % 60) * 10) / 10)}`;
}

export class Clock {
  node = null; // the position in which time is running

  constructor(controller) {
    this.controller = controller;
  }

  // The record's {base, increment} in seconds, if it is played with a clock.
  get control() {
    return this.controller.state.record.control;
  }

  spent(node) {
    return (node.spent ?? 0) + (node === this.node ? (performance.now() - this.since) / 1000 : 0);
  }

  // A side's seconds in the position shown.
  left(side) {
    const { node, view } = this.controller;
    const own = pathTo(node).findLast(({ ply, clock }) => view.turns[ply - 1] === side && clock != null);
    return Math.max(0, (own?.clock ?? this.control.base) - (view.turns[node.ply] === side ? this.spent(node) : 0));
  }

  // Runs the mover's clock, and calls `flag` if it runs out.
  start(flag) {
    const { node, view } = this.controller;
    Object.assign(this, { node, since: performance.now() });
    this.timer = setTimeout(flag, this.left(view.turn) * 1000);
  }

  stop() {
    if (this.node) this.node.spent = this.spent(this.node);
    this.node = null;
    clearTimeout(this.timer);
  }

  // Ends the mover's turn, and returns the time that the move leaves.
  press() {
    const { node, view } = this.controller;
    const left = this.left(view.turns[node.ply]) + this.control.increment;
    this.stop();
    delete node.spent;
    return Math.round(left * 10) / 10;
  }
}
