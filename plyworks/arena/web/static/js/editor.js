// The dialog in which a position is set up, by mouse or as text. Each follows the other.
import { ask } from "./api.js";
import { byId, html, replace, svg } from "./dom.js";
import { everyPoint, square } from "./points.js";
import { blank } from "./record.js";
import { box } from "./shapes.js";

const EMPTY = { owner: null, label: "", present: true };

class Editor {
  asked = 0; // so that a slow answer gives way to a later one

  constructor(game, options, flipped) {
    Object.assign(this, { game, options, flipped, piece: game.pieces[0] });
  }

  ask(route, details) {
    return ask(route, { game: this.game.name, options: this.options, ...details });
  }

  // Runs a request, whose `isLatest` says whether its answer still counts, and shows why it was refused.
  attempt(request) {
    const turn = ++this.asked;
    const isLatest = () => turn === this.asked;
    const say = (text) => isLatest() && replace(byId("editor-error"), text);
    this.pending = request(isLatest).then(() => say(""), ({ message }) => say(message));
    return this.pending;
  }

  // `start` is where the view's game began, which gives the board its size.
  show(view, start) {
    this.start = start;
    this.view = { ...structuredClone(view), last: null };
    byId("editor-turn").value = view.turn;
    this.draw();
  }

  // Shows the position that a text stands for, or without one the usual start.
  read(start) {
    return this.attempt(async (isLatest) => {
      const view = await this.ask("view", { start });
      if (!isLatest()) return;
      this.show(view, view.start);
      if (start === null) byId("editor-text").value = view.position;
    });
  }

  // Gives the text for what is on the board, and checks it.
  write() {
    this.draw();
    const { cells, turn } = this.view;
    this.attempt(async (isLatest) => {
      const { position } = await this.ask("arrange", { start: this.start, cells, turn });
      if (!isLatest()) return;
      byId("editor-text").value = position;
      await this.ask("view", { start: position });
    });
  }

  place(points, piece) {
    for (const point of points) this.art.place(point, piece, EMPTY);
    this.write();
  }

  draw() {
    const art = new this.game.Art(this.game, this.view, this.flipped);
    const target = (point) => {
      const node = box(art.centre(point), 100, "square");
      node.dataset.cell = square(point);
      node.onclick = () => this.place([point], this.piece);
      return node;
    };
    this.art = art;
    art.fit(byId("diagram"));
    replace(byId("diagram"), svg("g", {}, art.backdrop(), art.pieces()), svg("g", { class: "squares" }, everyPoint(this.view).map(target)));
  }

  drawPalette() {
    const { game, art } = this;
    const choice = (piece) => {
      const name = piece === EMPTY ? "Remove" : `${game.sides[piece.owner]} ${piece.label}`.trim();
      const click = () => {
        this.piece = piece;
        this.drawPalette();
        byId("palette").querySelector("[aria-pressed=true]").focus();
      };
      const picture = piece === EMPTY ? "✕" : svg("svg", { viewBox: "-50 -50 100 100" }, art.piece(piece));
      return html("button", { type: "button", title: name, "aria-label": name, "aria-pressed": `${piece === this.piece}`, click }, picture);
    };
    replace(byId("palette"), game.pieces.length > 0 && [...game.pieces, EMPTY].map(choice));
  }
}

// Starts from the position shown. The game before stays in the store.
export function editPosition(controller, flipped) {
  const { game, view, state } = controller;
  const [dialog, text] = [byId("editor"), byId("editor-text")];
  const editor = new Editor(game, view.options, flipped);
  replace(byId("editor-turn"), game.sides.map((name, value) => html("option", { value }, `${name} to move`)));
  replace(byId("editor-error"));
  text.value = view.position;
  editor.show(view, state.record.start);
  editor.drawPalette();
  text.oninput = () => editor.read(text.value.trim());
  byId("editor-usual").onclick = () => editor.read(null);
  byId("editor-clear").onclick = () => editor.place(everyPoint(editor.view), EMPTY);
  byId("editor-clear").hidden = !game.pieces.length;
  byId("editor-turn").onchange = ({ target }) => {
    editor.view.turn = Number(target.value);
    editor.write();
  };
  dialog.onclose = () => {
    editor.asked += 1;
    replace(byId("diagram"));
  };
  dialog.querySelector("form").onsubmit = async (event) => {
    event.preventDefault();
    await editor.pending;
    const fail = ({ message }) => replace(byId("editor-error"), message);
    if (await controller.begin(blank(view.options, text.value.trim() || null), true, { fail })) dialog.close();
  };
  dialog.showModal();
}
