// One game in progress: its record, its players, the position shown, and what happens next.
import { ask, Engines } from "./api.js";
import { blank, playMove, takeBack } from "./record.js";
import { afterMove } from "./reports.js";
import { Review } from "./review.js";
import { keepChoice, StoredGame } from "./store.js";
import { branchOf, endOf, pack, pathTo, promote, remove, unpack, walk } from "./tree.js";

export const HUMAN = "human";
export const ADVISER = { style: "best", level: 20, seconds: 1 };
const PERSON = { ...ADVISER, style: HUMAN };

function fresh() {
  const record = blank();
  const players = [{ ...PERSON }, { ...ADVISER }];
  return { record, node: record.root, players, paused: false, speed: 1, flipped: null }; // null faces the player
}

function restored({ record: packed, cursor, ...settings }) {
  const record = unpack(packed);
  return { ...settings, record, node: [...walk(record.root)][cursor] ?? record.root };
}

export class GameController {
  engines = new Engines();
  epoch = 0; // rises whenever work in flight becomes stale
  task = null; // "think", "hint" or "replay"
  review = null; // the one that is running

  // `entry` is from the store. `on` has the callbacks position(tempo), change(), notes(), busy(flag), hint(clicks),
  // reviewed(summary), error(error), kept(forked) and notKept(error).
  constructor(game, entry, analysis, on) {
    Object.assign(this, { game, analysis, on, stored: new StoredGame(game.name, entry) });
    this.state = entry ? restored(entry.state) : fresh();
    this.latest = endOf(this.node); // where play was left
  }

  get node() {
    return this.state.node;
  }

  // The root, and every move of the line that the position shown is on.
  get line() {
    return [this.state.record.root, ...pathTo(endOf(this.node))];
  }

  get atEnd() {
    return !this.node.children.length;
  }

  get over() {
    return this.view.result !== "none";
  }

  // By the rules, or as the record says.
  get finished() {
    return this.over || Boolean(this.node.final);
  }

  get watching() {
    return this.state.players.every(({ style }) => style !== HUMAN);
  }

  get humanToMove() {
    return !this.over && (this.analysis.active || this.isHuman(this.view.turn));
  }

  get engineDue() {
    return !this.finished && !this.state.paused && !this.humanToMove;
  }

  get running() {
    return this.task === "replay" || ((this.atEnd || this.task === "think") && this.engineDue);
  }

  isHuman(side) {
    return this.state.players[side].style === HUMAN;
  }

  request({ options, start, number }, path) {
    return { game: this.game.name, options, start, number, moves: path.map(({ move }) => move) };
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
    this.analysis.close();
    this.review?.close();
  }

  // Takes the changes, and a move to `play` after them, if the server accepts the game. Says whether it did.
  async show(changes = {}, { task = null, play = null, player = null, fail = this.on.error } = {}) {
    const epoch = this.interrupt();
    this.wanted = { ...this.state, ...changes };
    const { record, node } = this.wanted;
    const path = pathTo(play ? node : endOf(node));
    let view;
    this.on.busy(true);
    try {
      view = await ask("view", { ...this.request(record, path), cursor: node.ply + (play ? 1 : 0), play });
    } catch (error) {
      fail(error);
    }
    if (epoch !== this.epoch) return false;
    this.wanted = null;
    const stepped = view && (play || node.parent === this.node);
    if (view) this.take(changes, view, path);
    if (view && play) this.addMove(player);
    if (this.view) {
      this.analyse();
      this.on.position(stepped ? 1 / (task || this.watching ? Math.max(1, this.state.speed) : 1) : 0);
      await this.advance(task, Boolean(view && play));
    }
    if (epoch === this.epoch) this.on.busy(false);
    return Boolean(view);
  }

  take(changes, view, path) {
    if (changes.record) this.review?.close();
    if (changes.record) Object.assign(this, { stored: new StoredGame(this.game.name), latest: changes.node, review: null });
    Object.assign(this, { view, shownAt: performance.now() });
    Object.assign(this.state, changes);
    for (const [index, node] of path.entries()) node.label = view.labels[index];
    if (path.length && path.length === view.moves.length) path.at(-1).outcome = view.ending;
  }

  // Puts the view's last move in the record, after the position that was shown.
  addMove(player) {
    const { node: from, view } = this;
    const data = { move: view.moves.at(-1), label: view.labels.at(-1), outcome: view.ending, player: { ...player } };
    const node = playMove(from, data);
    this.state.node = this.latest = node;
    if (player.style !== HUMAN) node.report = afterMove(from.report, node.label) ?? node.report;
    this.stored.edit();
  }

  set(changes) {
    Object.assign(this.state, changes);
    this.on.change();
    return this.keep();
  }

  async keep() {
    const { stored } = this;
    const { record, node, ...settings } = this.state;
    const cursor = [...walk(record.root)].indexOf(node);
    try {
      this.on.kept(await stored.keep({ ...settings, record: pack(record), cursor }));
      keepChoice(this.game.name, this.stored.id);
    } catch (error) {
      this.on.notKept(error);
    }
  }

  // Starts whatever follows the position shown. A move just `played` gets its reply even in the middle of a line.
  advance(task, played = false) {
    const { players, speed } = this.state;
    const [next] = this.node.children;
    if (task === "replay" && next) {
      this.task = task;
      this.later(1000 / speed, () => this.show({ node: next }, { task }));
    } else if (this.engineDue && (!next || (played && next.takenBack))) this.engineMove(players[this.view.turn]);
    else if (this.engineDue && played) this.later(this.game.Art.settle, () => this.show({ node: next }));
    return this.set({});
  }

  // Acts once the position has been on the board for so long.
  later(milliseconds, action) {
    this.timer = setTimeout(action, this.shownAt + milliseconds - performance.now());
  }

  search(task, player, slot, done) {
    const { node, record } = this.state;
    const onInfo = (info) => {
      node.report = { ...info, style: player.style, side: this.view.turn };
      this.on.change();
    };
    const failed = (error) => {
      this.task = null;
      this.set({ paused: true });
      this.on.error(error);
    };
    this.task = task;
    this.engines.think({ ...this.request(record, pathTo(node)), player, slot }, onInfo).then(done, failed);
  }

  engineMove(player) {
    const speed = this.watching ? this.state.speed : 1;
    const hurried = { ...player, seconds: Math.max(0.01, player.seconds / Math.max(1, speed)) };
    const pace = this.state.paused ? 0 : this.watching ? 1000 / speed : this.game.Art.settle;
    this.search("think", hurried, this.view.turn, (play) => this.later(pace, () => this.show({}, { play, player })));
  }

  // Reviews the line shown, or stops the review that is running.
  async toggleReview() {
    if (this.review) return this.endReview();
    const review = new Review(this.line);
    const onStep = () => {
      this.stored.edit();
      this.on.notes();
      this.set({});
    };
    this.review = review;
    this.show({ paused: true });
    const ended = () => this.on.reviewed(review.summary(this.game.sides, this.view.turns[0]));
    await review.run(this.request(this.state.record, []), onStep).then(ended, this.on.error);
    this.endReview();
  }

  endReview() {
    this.review?.close();
    this.review = null;
    this.on.change();
  }

  // While it is on, a person moves for both sides. The engines stay paused after it.
  toggleAnalysis() {
    this.analysis.active = !this.analysis.active;
    this.analysis.close();
    return this.show({ paused: true });
  }

  analyse() {
    const { node, record } = this.state;
    this.analysis.follow(node, !this.over && this.request(record, pathTo(node)));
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

  // A person's move, from the position shown.
  play(move) {
    return this.show({ paused: false }, { play: move, player: PERSON });
  }

  // Shows another record. The one before stays in the store.
  begin(record, paused, how) {
    return this.show({ record, node: endOf(record.root), paused }, how);
  }

  // Goes back to a person's last turn before the position shown. The moves after it stay.
  undo() {
    const { node, view } = this;
    const own = pathTo(node).findLast(({ ply }) => this.analysis.active || this.isHuman(view.turns[ply - 1]));
    const { parent } = own ?? node;
    if (!parent) return;
    takeBack(node, parent);
    this.show({ node: parent, paused: !own });
  }

  // Moves the variation shown up one level.
  promote() {
    const branch = branchOf(this.node);
    promote(branch);
    for (const node of walk(branch)) delete node.takenBack;
    this.stored.edit();
    this.goTo(this.node);
  }

  // Deletes a move, and all that follows it.
  delete(node) {
    this.endReview();
    remove(node);
    this.stored.edit();
    this.state.node = node.parent;
    this.set({ paused: true });
    this.show();
  }

  // Looking at the end of another line does not start the engines there.
  goTo(node) {
    this.show(node.children.length || node === this.latest ? { node } : { node, paused: true });
  }

  // Counts from where quick key presses have already asked to go.
  move(steps) {
    let { node } = this.wanted ?? this.state;
    for (; steps < 0 && node.parent; steps++) node = node.parent;
    for (; steps > 0 && node.children.length; steps--) node = node.children[0];
    this.goTo(node);
  }

  // Goes to another move that was made from the same position. Says whether there is one.
  moveAcross(steps) {
    const { node } = this.wanted ?? this.state;
    const other = node.parent?.children[node.parent.children.indexOf(node) + steps];
    if (other) this.goTo(other);
    return Boolean(other);
  }

  step() {
    if (!this.atEnd || this.finished) return this.move(1);
    if (this.wanted) return;
    this.interrupt();
    this.state.paused = this.watching;
    this.engineMove(this.humanToMove ? ADVISER : this.state.players[this.view.turn]);
    this.set({});
  }

  toggle() {
    if (this.running) return this.show({ paused: true });
    const again = this.atEnd && (this.finished || this.humanToMove);
    const { paused, record } = this.state;
    this.show(again ? { node: record.root } : { paused: !this.atEnd && paused }, { task: "replay" });
  }

  setPlayer(side, changes) {
    Object.assign(this.state.players[side], changes);
    if (changes.style) this.state.flipped = null;
    this.show();
  }
}
