// The board's cells as the pointer, the keyboard and a screen reader meet them.
import { replace, svg } from "./dom.js";
import { among, cellAt, everyPoint, same, square } from "./points.js";
import { box } from "./shapes.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Grid {
  cells = [];

  constructor(element, layer) {
    Object.assign(this, { element, layer });
  }

  // Lays the cells out in the order in which they are seen, with the cursor in the middle.
  draw(art) {
    const cell = (point) => {
      const node = box(art.centre(point), 100, "square");
      Object.assign(node, { point, id: `cell-${square(point)}`, role: "gridcell" }).dataset.square = square(point);
      return node;
    };
    const points = everyPoint(art.view);
    this.cells = (art.flipped ? points.reverse() : points).map(cell);
    const row = (_, index) => svg("g", { role: "row" }, this.cells.slice(index * art.columns, (index + 1) * art.columns));
    replace(this.layer, art.view.cells.map(row));
    this.cursor = [(art.columns - 1) >> 1, (art.rows - 1) >> 1];
  }

  // Names what stands on each cell. The cursor's also says what choosing it would do.
  name(art, { picked, next, fatal }) {
    for (const node of this.cells) {
      const { point } = node;
      const current = same(point, this.cursor);
      const target = current && art.target(point, picked);
      const use = among(fatal, target) ? "loses at once" : among(next, target) && "can be chosen";
      const name = [art.cellName(point), art.contents(cellAt(art.view, point)), among(picked, point) && "chosen", use].filter(Boolean).join(", ");
      if (node.ariaLabel !== name) node.ariaLabel = name;
      node.classList.toggle("cursor", current);
    }
    this.element.setAttribute("aria-activedescendant", `cell-${square(this.cursor)}`);
  }

  // Moves the cursor as an arrow key asks. Says whether the key is one.
  step(key, { view, flipped }) {
    if (!STEPS[key]) return false;
    const point = this.cursor.map((n, axis) => n + STEPS[key][axis] * (flipped ? -1 : 1));
    if (cellAt(view, point)) this.cursor = point;
    return true;
  }
}
