// The board element: it draws a view with a game's Art, and turns the pointer's work into moves.
import { html, replace, svg } from "./dom.js";
import { shift } from "./motion.js";
import { among, everyPoint, same, square } from "./points.js";
import { Selection } from "./selection.js";
import { box } from "./shapes.js";

const LAYERS = ["backdrop", "under", "pieces", "over", "squares"];
const DRAG_PIXELS = 5;

export class Board {
  constructor(element, chooser, { onMove, onPrompt }) {
    Object.assign(this, { element, chooser, onMove, onPrompt, selection: new Selection([]), candidates: [] });
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
    element.append(...Object.values(this.layers));
    element.addEventListener("pointerdown", (event) => event.button === 0 && this.press(event));
    element.addEventListener("pointermove", (event) => this.track(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", () => this.cancel());
    element.addEventListener("pointerleave", () => this.point(null));
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.cancel();
    });
  }

  // `tempo` scales the animation of the last move; 0 shows none.
  show(art, { active, tempo }) {
    const before = this.art;
    Object.assign(this, { art, hint: null, candidates: [], held: null });
    if (art.shape !== before?.shape) this.drawBackdrop();
    replace(this.layers.pieces, art.pieces());
    this.activate(active);
    if (tempo && art.shape === before?.shape && !matchMedia("(prefers-reduced-motion)").matches) {
      const { pieces: layer, over } = this.layers;
      art.animate({ before, layer, over, tempo, dropped: this.dropped });
    }
    this.dropped = false;
  }

  drawBackdrop() {
    const { art, element } = this;
    const [x, y, width, height] = art.bounds;
    element.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    element.setAttribute("class", art.game.name);
    element.parentNode.style.setProperty("--ratio", width / height);
    replace(this.layers.backdrop, art.backdrop());
    const target = (point) => {
      const node = box(art.centre(point), 100, "square");
      node.dataset.square = square(point);
      return Object.assign(node, { point });
    };
    replace(this.layers.squares, everyPoint(art.view).map(target));
  }

  activate(active) {
    this.selection = new Selection(active ? this.art.routes() : []);
    this.drawMarks();
  }

  suggest(clicks) {
    this.hint = clicks;
    this.drawMarks();
  }

  // Marks the first move of each of the engine's lines, the best first.
  markLines(moves) {
    if (`${moves}` === `${this.candidates.map(({ move }) => move)}`) return;
    this.candidates = moves.map((move) => this.art.view.legal.find((legal) => legal.move === move));
    this.drawMarks();
  }

  cancel() {
    this.drop();
    this.selection.picked = [];
    this.drawMarks();
  }

  drawMarks() {
    const { art, selection, hint } = this;
    const { picked, next, starts, open, complete } = selection;
    const pointed = this.hover && art.target(this.hover, picked);
    const hover = among(next, pointed) ? pointed : null;
    const state = { picked, next, starts, open, hover };
    replace(this.layers.under, art.under(state));
    const candidate = ({ clicks }, index) => svg("g", { class: `candidate rank-${index + 1}` }, art.candidate(clicks, index + 1));
    replace(this.layers.over, this.candidates.map(candidate).reverse(), art.over(state), hint && art.hint(hint));
    this.element.classList.toggle("ready", Boolean(hover) || among(starts, pointed));
    const choice = ({ move }) =>
      html("button", { "aria-label": move, click: () => this.finish(move) }, art.choice(move));
    const choices = `${complete.map(({ move }) => move)}`;
    if (choices !== this.choices) replace(this.chooser, art.order(complete).map(choice));
    this.choices = choices;
    this.onPrompt(picked.length ? art.prompt(state) : "");
  }

  pointAt(event) {
    return document.elementFromPoint(event.clientX, event.clientY)?.point ?? null;
  }

  point(hover) {
    if (!this.art || hover === this.hover) return;
    this.hover = hover;
    this.drawMarks();
  }

  // A press picks a piece up, where pieces are carried. Anything else happens on release.
  press(event) {
    const point = this.pointAt(event);
    if (!point) return;
    const { picked, next, starts } = this.selection;
    const again = picked.length === 1 && same(point, picked[0]);
    const lifts = this.art.game.Art.carries && among(starts, point) && !(picked.length && among(next, point));
    this.held = { point, lifts, again, start: [event.clientX, event.clientY], nodes: [] };
    this.element.setPointerCapture(event.pointerId);
    if (lifts) this.selection.picked = [point];
    this.hover = point;
    this.drawMarks();
  }

  track(event) {
    this.point(this.pointAt(event));
    const { held } = this;
    if (!held?.lifts) return;
    const [x, y] = [event.clientX - held.start[0], event.clientY - held.start[1]];
    if (!held.nodes.length && Math.hypot(x, y) > DRAG_PIXELS) {
      held.nodes = this.art.carried(held.point);
      this.layers.pieces.append(...held.nodes);
    }
    const scale = this.element.getScreenCTM().a;
    for (const node of held.nodes) node.style.transform = shift([x / scale, y / scale], [0, 0]);
  }

  release(event) {
    const { held, selection } = this;
    const point = this.pointAt(event);
    if (!held) return;
    const stays = held.lifts && !held.again && same(point, held.point);
    if (point && !stays) selection.click(this.art.target(point, selection.picked));
    if (event.pointerType !== "mouse") this.hover = null;
    const { move, picked } = selection;
    this.dropped = Boolean(move) && held.nodes.length > 0;
    this.drop(this.dropped && shift(this.art.centre(picked.at(-1)), this.art.centre(held.point)));
    if (move) this.finish(move);
    else this.drawMarks();
  }

  drop(transform) {
    for (const node of this.held?.nodes ?? []) node.style.transform = transform || "";
    this.held = null;
  }

  finish(move) {
    this.selection = new Selection([]);
    this.onMove(move);
  }
}
