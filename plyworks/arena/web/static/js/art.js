// How a position looks. This class draws any game from its cells and clicks alone;
// a module games/NAME.js may export a subclass for one game.
import { range, svg } from "./dom.js";
import { appear, slide, vanish } from "./motion.js";
import { cellAt, everyPoint, file, same, square } from "./points.js";
import { arrow, at, box, disc, ghost, grain, label, stone } from "./shapes.js";

export function colour(game, side) {
  const name = game.sides[side].toLowerCase();
  return ["white", "black"].includes(name) ? name : ["amber", "teal"][side];
}

const kind = (cell) => (cell.present ? `${cell.owner} ${cell.label}` : "");

export class Art {
  static icon = () => stone("amber", 36);
  static carries = false; // pieces can be dragged, and the board turns to face a player
  static bottom = 0; // the side that starts at the bottom
  static settle = 350; // milliseconds that a move's animation needs before the reply
  margin = 42;

  constructor(game, view, flipped) {
    Object.assign(this, { game, view, flipped, rows: view.cells.length, columns: view.cells[0].length });
    this.shape = `${game.name} ${this.columns} ${this.rows} ${flipped}`;
    this.nodes = new Map();
  }

  // Geometry

  get bounds() {
    const { margin } = this;
    const [a, b] = [this.centre([0, 0]), this.centre([this.columns - 1, this.rows - 1])];
    const span = (axis) => Math.abs(a[axis] - b[axis]) + 100 + 2 * margin;
    return [-margin, -margin, span(0), span(1)];
  }

  // Gives an svg element this board's size and look.
  fit(element) {
    element.setAttribute("viewBox", this.bounds.join(" "));
    element.setAttribute("class", this.game.name);
    element.style.setProperty("--span", `${Math.max(...this.bounds)}px`);
  }

  centre([column, row]) {
    const [x, y] = this.flipped ? [this.columns - 1 - column, row] : [column, this.rows - 1 - row];
    return [x * 100 + 50, y * 100 + 50];
  }

  // Input

  routes() {
    return this.view.legal;
  }

  // The click that pointing at a cell stands for.
  target(point) {
    return point;
  }

  carried(point) {
    return [this.node(point)].filter(Boolean);
  }

  prompt({ next, end }) {
    return next.length && !end ? "Choose a marked cell" : "Choose the move";
  }

  order(choices) {
    return choices;
  }

  choice(move) {
    return move;
  }

  cellName(point) {
    return square(point);
  }

  // What is on a cell, in words.
  contents({ owner, label: text, present }) {
    return present ? `${this.game.sides[owner] ?? ""} ${this.pieceName(text)}`.trim() || "empty" : "out of play";
  }

  pieceName(text) {
    return text;
  }

  // In setting up: puts a piece on a cell of the view, or takes it off if it is there already.
  place(point, piece, empty) {
    const cell = cellAt(this.view, point);
    if (cell.present) Object.assign(cell, kind(cell) === kind(piece) ? empty : piece);
  }

  // The board and its pieces

  backdrop() {
    return [this.slab("walnut"), this.coordinates()];
  }

  slab(material) {
    const [x, y, width, height] = this.bounds;
    return [svg("rect", { x, y, width, height, class: material }), grain(x, y, width, height)];
  }

  coordinates(size = this.margin * 0.44, inset = this.margin / 2) {
    const [x, y, , height] = this.bounds;
    return [
      range(this.columns).map((c) => label([this.centre([c, 0])[0], y + height - inset], file(c), size)),
      range(this.rows).map((r) => label([x + inset, this.centre([0, r])[1]], `${r + 1}`, size)),
    ];
  }

  piece({ owner, label: text }) {
    const shade = owner === null ? "plain" : colour(this.game, owner);
    return [owner !== null && stone(shade, 38), text && label([0, 0], text, 38, `letter ${shade}`)];
  }

  // What stands on the point, or null.
  draw(point, cell = cellAt(this.view, point)) {
    if (!cell?.present || (cell.owner === null && !cell.label)) return null;
    return svg("g", { "data-piece": square(point) }, at(this.centre(point), this.piece(cell, point)));
  }

  pieces() {
    this.nodes = new Map(everyPoint(this.view).map((point) => [`${point}`, this.draw(point)]));
    return [...this.nodes.values()];
  }

  node(point) {
    return this.nodes.get(`${point}`);
  }

  preview(point) {
    return ghost(at(this.centre(point), this.piece({ owner: this.view.turn, label: "" }, point)));
  }

  // Marks, below and above the pieces

  under({ picked, hover }) {
    const tile = (point, name) => box(this.centre(point), 94, name, 10);
    const present = everyPoint(this.view).filter((point) => cellAt(this.view, point).present);
    return [
      present.map((point) => tile(point, "tile")),
      this.view.last?.map((point) => tile(point, "last")),
      picked.map((point) => tile(point, "picked")),
      hover && tile(hover, "hover"),
    ];
  }

  over({ next }) {
    return next.map((point) => this.dot(point));
  }

  dot(point) {
    return this.node(point) ? disc(this.centre(point), 44, "target") : disc(this.centre(point), 13, "dot");
  }

  hint(clicks) {
    const places = clicks.map((point) => this.centre(point));
    return places.length > 1 ? arrow(places, "hint") : places.map((place) => disc(place, 38, "hint halo"));
  }

  // The first move of one of the engine's lines, with the line's number.
  candidate(clicks, rank) {
    return [this.hint(clicks), this.badge(clicks.at(-1), rank)];
  }

  badge(point, rank) {
    const radius = 13 + Math.max(this.columns, this.rows) * 1.2; // legible however small the cells are
    return at(this.centre(point), disc([0, 0], radius, "badge"), label([0, 0], `${rank}`, radius * 1.4, "rank"));
  }

  // Motion, from the position `before` the last move

  changes(before) {
    const changed = everyPoint(this.view).filter(
      (point) => kind(cellAt(before.view, point)) !== kind(cellAt(this.view, point)),
    );
    return {
      gone: changed.filter((point) => before.node(point)),
      come: changed.filter((point) => this.node(point)),
    };
  }

  animate({ before, layer, tempo, dropped }) {
    const { last } = this.view;
    let { gone, come } = this.changes(before);
    const travels = last.length > 1 && before.node(last[0]) && this.node(last.at(-1));
    const hops = travels && !dropped ? last.length - 1 : 0;
    const duration = 230 * tempo;
    if (travels) {
      gone = gone.filter((point) => !same(point, last[0]));
      come = come.filter((point) => !same(point, last.at(-1)));
      const places = last.map((point) => this.centre(point));
      slide(this.node(last.at(-1)), places, duration * hops);
    }
    for (const point of come) {
      const twin = gone.find((old) => kind(cellAt(before.view, old)) === kind(cellAt(this.view, point)));
      gone = gone.filter((old) => old !== twin);
      if (twin) slide(this.node(point), [this.centre(twin), this.centre(point)], duration);
      else appear(this.node(point), duration * 0.7);
    }
    for (const point of gone) this.fade(before, point, layer, duration, duration * Math.max(0, hops - 0.6));
  }

  fade(before, point, layer, ...timing) {
    const node = before.draw(point);
    node.removeAttribute("data-piece");
    layer.prepend(node);
    vanish(node, ...timing);
  }
}
