import { colour } from "../js/art.js";
import { Chequered } from "../js/chequered.js";
import { svg } from "../js/dom.js";
import { cellAt, everyPoint, unique } from "../js/points.js";
import { arrow, at, disc, ghost, label, path } from "../js/shapes.js";

const CROWN = "M-15 9L-19-9L-8-1L0-15L8-1L19-9L15 9zM-15 12h30v4h-30z";

function checker(shade, crowned) {
  const layer = (y) => [disc([0, y + 5], 38, "edge"), disc([0, y], 38, "face")];
  const top = crowned ? -7 : -3;
  return svg(
    "g",
    { class: `checker ${shade}` },
    disc([2, 7], 46, "shadow"),
    crowned && layer(1),
    layer(top),
    at([0, top], disc([0, 0], 33.5, "milling"), disc([0, 0], 28, "groove"), crowned ? path(CROWN, "crown") : disc([0, 0], 16, "groove")),
  );
}

const isDark = ([column, row]) => (column + row) % 2 === 0;
const numberOf = ([column, row]) => `${(7 - row) * 4 + (column >> 1) + 1}`;

export default class extends Chequered {
  static icon = () => checker("white", true);
  static bottom = 1;
  margin = 24;

  backdrop() {
    const number = (point) => at(this.centre(point), label([-48, -38], numberOf(point), 16, "number"));
    return [this.slab("walnut"), this.squares(), everyPoint(this.view).filter(isDark).map(number)];
  }

  cellName(point) {
    return isDark(point) ? numberOf(point) : "light square";
  }

  pieceName(rank) {
    return rank === "K" ? "king" : "";
  }

  piece({ owner, label: rank }) {
    return checker(colour(this.game, owner), rank === "K");
  }

  over(state) {
    const { picked, open, starts, end } = state;
    const centre = (point) => this.centre(point);
    if (!picked.length) return starts.map((point) => disc(centre(point), 44, "movable"));
    const later = unique(open.flatMap(({ clicks }) => clicks.slice(picked.length + 1)));
    return [
      end && open.map(({ clicks }) => arrow(clicks.map(centre), "trail", 9)),
      later.map((point) => disc(centre(point), 11, "later")),
      picked.length > 1 && [
        arrow(picked.map(centre), "trail", 9),
        ghost(at(centre(picked.at(-1)), this.piece(cellAt(this.view, picked[0])))),
      ],
      super.over(state),
    ];
  }

  prompt({ picked, end }) {
    return end ? "Which route?" : picked.length > 1 ? "Keep jumping" : "Choose a square";
  }
}
