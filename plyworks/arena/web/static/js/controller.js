// One game in progress: its record, its players, the position shown, and what happens next.
import { ask, Engines } from "./api.js";
import { Clock } from "./clock.js";
import { blank, concede, hasResult, playMove, takeBack, withdrawConcession } from "./record.js";
import { afterMove } from "./reports.js";
import { Review } from "./review.js";
import { keepChoice, StoredGame } from "./store.js";
import { branchOf, endOf, pack, pathTo, promote, remove, unpack, walk } from "./tree.js";

export const HUMAN = "human";
export const ADVISER = { style: "best", level: 20, seconds: 1 };
const PERSON = { ...ADVISER, style: HUMAN };

function fresh({ level }) {
  const record = blank();
  const players = [{ ...PERSON, level }, { ...ADVISER, level }];
  return { record, node: record.root, players, paused: false, speed: 1, flipped: null }; // null faces the player
}

function restored({ record: packed, cursor, ...settings }) {
  const record = unpack(packed);
  return { ...settings, record, node: [...walk(record.root)][cursor] ?? record.root };
}

export class GameController {
  engines = new Engines();
  clock = new Clock(this);
  epoch = 0; // rises whenever work in flight becomes stale
  task = null; // "think", "hint" or "replay"
  review = null; // the one that is running
  waiting = null; // what follows once the position has been seen for long enough

  // `entry` is from the store. `on` has the callbacks position(tempo), change(), notes(), busy(flag), hint(clicks),
  // confirm(question), reviewed(summary), error(error), kept(forked) and notKept(error).
  constructor(game, entry, analysis, on) {
    Object.assign(this, { game, analysis, on, stored: new StoredGame(game.name, entry) });
    this.state = entry ? restored(entry.state) : fresh(game);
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
    return !this.over && (this.analysis.active || (this.isHuman(this.view.turn) && !this.node.conceded));
  }

  // Whether the position shown is where a game without a result goes on.
  get inPlay() {
    return !this.over && (this.atEnd || this.node.children[0].takenBack) && !hasResult(this.state.record);
  }

  get timed() {
    return Boolean(this.clock.control) && this.inPlay && !this.analysis.active;
  }

  get engineDue() {
    return !this.finished && !this.state.paused && !this.humanToMove;
  }

  get running() {
    return this.task === "replay" || Boolean(this.clock.node) || ((this.atEnd || this.task === "think") && this.engineDue);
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
    this.task = this.wanted = this.waiting = null;
    this.on.busy(false);
    return ++this.epoch;
  }

  close() {
    this.interrupt();
    this.closed = true;
    this.clock.stop();
    this.engines.close();
    this.analysis.close();
    this.review?.close();
  }

  // Takes the changes, and a move to `play` after them, if the server accepts the game. Says whether it did.
  async show(changes = {}, { task = null, play = null, player = null, isNew = false, fail = this.on.error } = {}) {
    const epoch = this.interrupt();
    this.wanted = { ...this.state, ...changes };
    const { record, node } = this.wanted;
    const path = pathTo(play ? node : endOf(node));
    let view;
    this.on.busy(true);
    try {
      view = await ask("view", { ...this.request(record, path), cursor: node.ply + (play ? 1 : 0), play, new: isNew });
    } catch (error) {
      fail(error);
    }
    if (view && epoch === this.epoch && player?.style === HUMAN && !(await this.isMeant(view))) view = null;
    if (epoch !== this.epoch) return false;
    this.wanted = null;
    const stepped = view && (play || node.parent === this.node);
    const timed = play && this.timed;
    if (view) this.take(changes, view, path);
    if (view && play) this.addMove(player, timed);
    if (this.view) {
      this.analyse();
      this.on.position(stepped ? 1 / (task || this.watching ? Math.max(1, this.state.speed) : 1) : 0);
      await this.advance(task, Boolean(view && play));
    }
    if (epoch === this.epoch) this.on.busy(false);
    return Boolean(view);
  }

  // Asks about a new move that loses at once, unless every move does.
  async isMeant({ moves, labels }) {
    const { legal, losing } = this.view;
    const move = moves.at(-1);
    const known = this.node.children.some((child) => child.move === move && !child.takenBack);
    if (!losing[move] || known || legal.every((other) => losing[other.move])) return true;
    this.on.busy(false);
    const meant = await this.on.confirm(`${labels.at(-1)} loses at once: ${losing[move]}.`);
    this.on.busy(Boolean(this.wanted));
    return meant;
  }

  take(changes, view, path) {
    if (changes.record) this.review?.close();
    if (changes.record) Object.assign(this, { stored: new StoredGame(this.game.name), latest: changes.node, review: null });
    Object.assign(this, { view, shownAt: performance.now() });
    Object.assign(this.state, changes);
    Object.assign(this.state.record, { start: view.start, options: view.options }); // a random start is drawn once
    for (const [index, node] of path.entries()) node.label = view.labels[index];
    if (path.length && path.length === view.moves.length) path.at(-1).outcome = view.ending;
  }

  // Puts the view's last move in the record, after the position that was shown.
  addMove(player, timed) {
    const { node: from, view } = this;
    const data = { move: view.moves.at(-1), label: view.labels.at(-1), outcome: view.ending, player: { ...player } };
    const times = timed && { clock: this.clock.press() };
    const node = Object.assign(playMove(from, data), times);
    this.state.node = this.latest = node;
    if (player.style !== HUMAN) node.report = afterMove(from.report, node.label) ?? node.report;
    this.stored.edit();
  }

  set(changes) {
    Object.assign(this.state, changes);
    this.runClock();
    this.on.change();
    return this.keep();
  }

  // An engine pays only for its search, not for the wait before its move is shown.
  runClock() {
    this.clock.stop();
    if (this.closed || !this.view || !this.timed || this.state.paused) return;
    if (!this.humanToMove && (this.task !== "think" || this.waiting)) return;
    const { turn, can_win: canWin } = this.view;
    this.clock.start(() => this.concede(turn, "ran out of time", "time forfeit", !canWin[1 - turn]));
  }

  concede(side, how, termination, drawn = false) {
    const [loser, winner] = [this.game.sides[side], this.game.sides[1 - side]];
    const text = drawn ? `Draw: ${loser} ${how}, but ${winner} cannot win` : `${winner} wins: ${loser} ${how}`;
    const result = drawn ? "draw" : ["p2win", "p1win"][side];
    this.clock.stop();
    this.state.node = this.latest = concede(this.state.record, this.node, { result, text, termination });
    this.stored.edit();
    this.show();
  }

  // A faster pace applies to the wait, or the search, that is under way.
  setSpeed(speed) {
    const hurries = speed > this.state.speed && this.watching && this.task === "think" && this.running && this.atEnd;
    this.set({ speed });
    if (this.waiting) this.later(...this.waiting);
    else if (hurries) this.show();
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
    const { players } = this.state;
    const [next] = this.node.children;
    if (task === "replay" && next) {
      this.task = task;
      this.later(() => 1000 / this.state.speed, () => this.show({ node: next }, { task }));
    } else if (this.engineDue && (!next || (played && next.takenBack))) this.engineMove(players[this.view.turn]);
    else if (this.engineDue && played) this.later(() => this.game.Art.settle, () => this.show({ node: next }));
    return this.set({});
  }

  // Acts once the position has been on the board for `pace()` milliseconds.
  later(pace, action) {
    clearTimeout(this.timer);
    this.clock.stop();
    this.waiting = [pace, action];
    this.timer = setTimeout(action, this.shownAt + pace() - performance.now());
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
    const times = task === "think" && this.timed && { clock: this.clock.left(this.view.turn), increment: record.control.increment };
    this.task = task;
    this.engines.think({ ...this.request(record, pathTo(node)), ...times, player, slot }, onInfo).then(done, failed);
  }

  engineMove(player) {
    const speed = this.watching ? this.state.speed : 1;
    const hurried = { ...player, seconds: Math.max(0.01, player.seconds / Math.max(1, speed)) };
    const pace = () => (this.state.paused ? 0 : this.watching ? 1000 / this.state.speed : this.game.Art.settle);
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
  play(move, fail) {
    return this.show({ paused: false }, { play: move, player: PERSON, fail });
  }

  // Why no move can be made with these clicks, or by a person at all.
  async refusal(clicks) {
    if (this.over || this.node.conceded) return "the game is over";
    if (!this.humanToMove) return `an engine plays ${this.game.sides[this.view.turn]}`;
    const { node, epoch } = this;
    const { reason } = await ask("refusal", { ...this.request(this.state.record, pathTo(node)), clicks });
    return epoch === this.epoch ? reason : "";
  }

  // Shows another record. The one before stays in the store.
  begin(record, paused, how) {
    return this.show({ record, node: endOf(record.root), paused }, how);
  }

  newGame(record, players, fail) {
    return this.show({ record, node: record.root, players, paused: false, flipped: null }, { isNew: true, fail });
  }

  // Takes back a resignation or a loss on time, or else goes back to a person's last turn. The moves after it stay.
  undo() {
    const { node, view } = this;
    if (node.conceded) {
      withdrawConcession(this.state.record, node);
      this.stored.edit();
      return void this.show();
    }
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
    if (this.timed && this.humanToMove) return this.show({ paused: false });
    this.show(again ? { node: record.root } : { paused: !this.atEnd && paused }, { task: "replay" });
  }

  // Two engines wait for Play, so that changing sides one seat at a time gives away no move.
  setPlayer(side, changes) {
    const { watching } = this;
    Object.assign(this.state.players[side], changes);
    if (changes.style) this.state.flipped = null;
    if (watching !== this.watching) this.state.paused = this.watching;
    this.show();
  }
}
