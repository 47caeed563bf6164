// The board element: it draws a view with a game's Art, and turns clicks, drags and keys into moves.
import { html, replace, svg } from "./dom.js";
import { Grid } from "./grid.js";
import { shift } from "./motion.js";
import { among, same } from "./points.js";
import { Selection } from "./selection.js";

const LAYERS = ["backdrop", "under", "pieces", "over", "squares"];
const DRAG_PIXELS = 5;
const SCROLL_PIXELS = 15;
const HOLD_MILLISECONDS = 300; // a finger that moves sooner is scrolling

export class Board {
  constructor(element, chooser, { onMove, onRefuse, onPrompt }) {
    Object.assign(this, { element, chooser, onMove, onRefuse, onPrompt, selection: new Selection([]), candidates: [] });
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name, "aria-hidden": name !== "squares" && "true" })]));
    this.grid = new Grid(element, this.layers.squares);
    element.append(...Object.values(this.layers));
    element.addEventListener("pointerdown", (event) => event.button === 0 && this.press(event));
    element.addEventListener("pointermove", (event) => this.track(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", () => this.abandon());
    element.addEventListener("pointerleave", () => this.point(null));
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (!this.held?.touch) this.cancel();
    });
    const holdPage = (event) => this.held && event.timeStamp >= this.held.scrollsUntil && event.preventDefault();
    element.addEventListener("touchmove", holdPage, { passive: false });
    element.addEventListener("keydown", (event) => this.key(event));
    element.addEventListener("mousedown", (event) => {
      event.preventDefault(); // only Tab gives the board the arrow keys
      document.activeElement.blur();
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
    const [, , width, height] = art.bounds;
    art.fit(element);
    element.ariaLabel = `${art.game.title} board`;
    element.parentNode.style.setProperty("--ratio", width / height);
    replace(this.layers.backdrop, art.backdrop());
    this.grid.draw(art);
  }

  activate(active) {
    this.selection = new Selection(active ? this.art.routes() : [], this.art.view.losing);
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
    this.selection.pick([]);
    this.drawMarks();
  }

  // The press was the start of a scroll.
  abandon() {
    if (this.held) this.selection.pick(this.held.picked);
    this.drop();
    this.hover = null;
    this.drawMarks();
  }

  drawMarks() {
    const { art, selection, hint } = this;
    const { picked, next, starts, open, fatal, end } = selection;
    const pointed = this.hover && art.target(this.hover, picked);
    const hover = among(next, pointed) ? pointed : null;
    const state = { picked, next, starts, open, fatal, end, hover };
    replace(this.layers.under, art.under(state));
    const candidate = ({ clicks }, index) => svg("g", { class: `candidate rank-${index + 1}` }, art.candidate(clicks, index + 1));
    replace(this.layers.over, this.candidates.map(candidate).reverse(), art.over(state), hint && art.hint(hint));
    this.element.classList.toggle("ready", Boolean(hover) || among(starts, pointed));
    this.grid.name(art, state);
    this.drawChooser();
    this.onPrompt(picked.length ? art.prompt(state) : "");
  }

  // Between routes, it keeps to the far half of the board so as not to hide them.
  drawChooser() {
    const { art, chooser, element } = this;
    const { complete, end, picked } = this.selection;
    const choices = `${complete.map(({ move }) => move)}`;
    if (choices === this.choices) return;
    const byKeys = element === document.activeElement || Boolean(chooser.querySelector(":focus-visible"));
    const choice = ({ move }) => html("button", { "aria-label": move, click: () => this.finish(move) }, art.choice(move));
    this.choices = choices;
    replace(chooser, art.order(complete).map(choice));
    chooser.className = !end ? "" : art.centre(picked[0])[1] + art.centre(end)[1] < art.rows * 100 ? "low" : "high";
    if (byKeys) (chooser.firstChild ?? element).focus();
  }

  key(event) {
    const { art, grid, selection } = this;
    const chooses = ["Enter", " "].includes(event.key);
    if (!art || event.altKey || event.ctrlKey || event.metaKey || !(chooses || grid.step(event.key, art))) return;
    event.preventDefault();
    this.hover = grid.cursor;
    this.conclude(chooses && selection.click(art.target(grid.cursor, selection.picked)));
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
    const touch = event.pointerType === "touch";
    const scrollsUntil = touch && !(lifts && again) ? event.timeStamp + HOLD_MILLISECONDS : 0;
    this.held = { point, picked, lifts, again, touch, scrollsUntil, start: [event.clientX, event.clientY], nodes: [] };
    this.element.setPointerCapture(event.pointerId);
    if (lifts) this.selection.pick([point]);
    this.hover = point;
    this.drawMarks();
  }

  track(event) {
    this.point(this.pointAt(event));
    const { held } = this;
    if (!held) return;
    const [x, y] = [event.clientX - held.start[0], event.clientY - held.start[1]];
    if (event.timeStamp < held.scrollsUntil) return void (Math.hypot(x, y) > SCROLL_PIXELS && this.abandon());
    if (held.lifts && !held.nodes.length && Math.hypot(x, y) > DRAG_PIXELS) {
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
    const refused = point && this.choose(point);
    if (event.pointerType !== "mouse") this.hover = null;
    const { move, picked } = selection;
    this.dropped = Boolean(move) && held.nodes.length > 0;
    this.drop(this.dropped && shift(this.art.centre(picked.at(-1)), this.art.centre(held.point)));
    this.conclude(refused);
  }

  // Ends a press on a point. Returns the clicks if they are refused.
  choose(point) {
    const { art, held, selection } = this;
    const dragged = art.game.Art.carries && !same(point, held.point);
    if (held.lifts && !held.again && !dragged) return null;
    if (dragged && !held.lifts && !among(selection.next, held.point)) {
      selection.pick([]);
      return [held.point];
    }
    return selection.click(art.target(point, selection.picked), dragged);
  }

  conclude(refused) {
    if (refused) this.onRefuse(refused);
    if (this.selection.move) this.finish(this.selection.move);
    else this.drawMarks();
  }

  drop(transform) {
    for (const node of this.held?.nodes ?? []) node.style.transform = transform || "";
    this.held = null;
  }

  finish(move) {
    this.selection = new Selection([]);
    this.drawChooser();
    this.onMove(move);
  }
}
