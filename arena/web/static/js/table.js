// One game in progress: its record, its seats, the position shown, and what happens next.
import { ask, Engines } from "./api.js";
import { keep } from "./store.js";

export const HUMAN = "human";
export const ADVISER = { style: "best", level: 20, seconds: 1 };
const REVIEWER = { ...ADVISER, seconds: 0.2 };

export const blank = (options = {}, start = null) => ({ options, start, moves: [], comments: [], tags: {}, players: [] });

export class Table {
  engines = new Engines();
  epoch = 0; // rises whenever work in flight becomes stale
  task = null; // "think", "hint", "review" or "replay"

  // `on` has the callbacks position(tempo), change(), busy(flag), hint(clicks), error(error) and replaced(restore).
  constructor(game, saved, on) {
    Object.assign(this, { game, on });
    this.state = saved ?? {
      record: blank(),
      reports: [], // an engine's last report on the position after each number of moves
      cursor: 0,
      seats: [{ ...ADVISER, style: HUMAN }, { ...ADVISER }],
      paused: false,
      speed: 1,
      flipped: null, // null faces the player
    };
  }

  get atEnd() {
    return this.state.cursor === this.state.record.moves.length;
  }

  get over() {
    return this.view.result !== "none";
  }

  get watching() {
    return this.state.seats.every(({ style }) => style !== HUMAN);
  }

  get humanToMove() {
    return !this.over && this.isHuman(this.view.turn);
  }

  get running() {
    if (["replay", "review"].includes(this.task)) return true;
    return this.atEnd && !this.over && !this.state.paused && !this.humanToMove;
  }

  isHuman(side) {
    return this.state.seats[side].style === HUMAN;
  }

  request(record = this.state.record, cursor = this.state.cursor) {
    const { options, start, moves } = record;
    return { game: this.game.name, options, start, moves, cursor };
  }

  interrupt() {
    this.engines.cancel();
    clearTimeout(this.timer);
    this.task = this.wanted = null;
    this.on.busy(false);
    return ++this.epoch;
  }

  close() {
    this.interrupt();
    this.engines.close();
  }

  // Takes the changes, and a move to `play` after them, if the server accepts the game. Says whether it did.
  async show(changes = {}, { task = null, play = null, fail = this.on.error } = {}) {
    const epoch = this.interrupt();
    const { record, cursor } = (this.wanted = { ...this.state, ...changes });
    let view;
    this.on.busy(true);
    try {
      view = await ask("view", { ...this.request(record, cursor), play });
    } catch (error) {
      fail(error);
    }
    if (epoch !== this.epoch) return false;
    this.wanted = null;
    this.on.busy(false);
    const stepped = view && cursor === this.view?.cursor + 1 && (play || !changes.record);
    if (view) Object.assign(this, { view, shownAt: performance.now() });
    if (view) this.state = { ...this.state, ...changes, record: { ...record, moves: view.moves } };
    if (!this.view) return false;
    this.on.position(stepped ? 1 / (task || this.watching ? Math.max(1, this.state.speed) : 1) : 0);
    this.advance(task);
    return Boolean(view);
  }

  set(changes) {
    Object.assign(this.state, changes);
    keep(this.game.name, this.state);
    this.on.change();
  }

  // Starts whatever follows the position shown.
  advance(task) {
    const { cursor, paused, seats, speed } = this.state;
    if (task === "review") this.review();
    else if (task === "replay" && !this.atEnd) {
      this.task = task;
      this.later(1000 / speed, () => this.show({ cursor: cursor + 1 }, { task }));
    } else if (this.atEnd && !this.over && !paused && !this.humanToMove) this.engineMove(seats[this.view.turn]);
    this.set({});
  }

  // Acts once the position has been on the board for so long.
  later(milliseconds, action) {
    this.timer = setTimeout(action, this.shownAt + milliseconds - performance.now());
  }

  search(task, seat, slot, done) {
    const { cursor, record, reports } = this.state;
    const onInfo = (info) => {
      reports[cursor] = { ...info, style: seat.style };
      this.on.change();
    };
    const failed = (error) => {
      this.task = null;
      this.set({ paused: true });
      this.on.error(error);
    };
    this.task = task;
    const request = { ...this.request(), moves: record.moves.slice(0, cursor), seat, slot };
    this.engines.think(request, onInfo).then(done, failed);
  }

  engineMove(seat) {
    const speed = this.watching ? this.state.speed : 1;
    const hurried = { ...seat, seconds: Math.max(0.01, seat.seconds / Math.max(1, speed)) };
    const pace = this.state.paused ? 0 : this.watching ? 1000 / speed : this.game.Art.settle;
    this.search("think", hurried, this.view.turn, (move) => this.later(pace, () => this.play(move)));
  }

  // Scores each position in turn, from the one shown.
  review() {
    const next = () => (this.atEnd ? this.show() : this.show({ cursor: this.state.cursor + 1 }, { task: "review" }));
    if (!this.over) this.search("review", REVIEWER, 2, next);
    else if (!this.atEnd) next();
  }

  hint() {
    if (this.wanted) return;
    this.interrupt();
    this.search("hint", ADVISER, 2, (move) => {
      this.on.hint(this.view.legal.find((legal) => legal.move === move).clicks);
      this.task = null;
      this.advance();
    });
    this.on.change();
  }

  // The changes that end the game after so many moves.
  cut(count) {
    const { record, reports } = this.state;
    const { Termination, PlyCount, ...tags } = record.tags;
    const [moves, comments] = [record.moves.slice(0, count), record.comments.slice(0, count + 1)];
    return {
      record: { ...record, moves, comments, tags, result: null },
      reports: reports.slice(0, count + 1),
      cursor: count,
    };
  }

  play(move, changes = {}) {
    const next = { ...this.cut(this.state.cursor), cursor: this.state.cursor + 1, ...changes };
    return this.atEnd ? this.show(next, { play: move }) : this.replace(next, { play: move });
  }

  // Like `show`, for changes that drop moves: the user can have those back.
  async replace(changes, how) {
    const { record, reports, cursor } = this.state;
    const taken = await this.show(changes, how);
    if (taken && record.moves.length) this.on.replaced(() => this.show({ record, reports, cursor, paused: true }));
    return taken;
  }

  begin(record, paused, how) {
    return this.replace({ record, reports: [], cursor: record.moves.length, paused }, how);
  }

  // Takes moves back until a person is to move.
  undo() {
    const { turns } = this.view;
    const last = this.state.record.moves.length - 1;
    const own = turns.slice(0, last + 1).findLastIndex((side) => this.isHuman(side));
    if (last >= 0) this.show({ ...this.cut(own < 0 ? last : own), paused: own < 0 });
  }

  goTo(cursor) {
    this.show({ cursor: Math.max(0, Math.min(cursor, this.state.record.moves.length)) });
  }

  // Counts from where quick key presses have already asked to go.
  move(steps) {
    this.goTo((this.wanted ?? this.state).cursor + steps);
  }

  step() {
    if (!this.atEnd || this.over) return this.move(1);
    if (this.wanted) return;
    this.interrupt();
    this.state.paused = this.watching;
    this.engineMove(this.humanToMove ? ADVISER : this.state.seats[this.view.turn]);
    this.set({});
  }

  toggle() {
    if (this.running) return this.show({ paused: true });
    const again = this.atEnd && (this.over || this.humanToMove);
    this.show(again ? { cursor: 0 } : { paused: !this.atEnd && this.state.paused }, { task: "replay" });
  }

  seat(side, changes) {
    Object.assign(this.state.seats[side], changes);
    if (changes.style) this.state.flipped = null;
    this.show();
  }
}
