import { colour } from "../js/art.js";
import { Chequered } from "../js/chequered.js";
import { svg } from "../js/dom.js";
import { cellAt, everyPoint } from "../js/points.js";
import { at, disc } from "../js/shapes.js";
import { chessman } from "./chess-pieces.js";

const PROMOTIONS = "QRBN";
const NAMES = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };
const promotion = (move) => move.at(-1).toUpperCase();

export default class extends Chequered {
  static icon = () => chessman("N", "white");

  backdrop() {
    return [this.slab("walnut"), this.squares(), this.coordinates(16)];
  }

  piece({ owner, label }) {
    return chessman(label, colour(this.game, owner));
  }

  pieceName(letter) {
    return NAMES[letter] ?? "";
  }

  under(state) {
    const { view } = this;
    const checked = /[+#]$/.test(view.labels[view.cursor - 1] ?? "");
    const isKing = ({ owner, label }) => owner === view.turn && label === "K";
    const kings = checked ? everyPoint(view).filter((point) => isKing(cellAt(view, point))) : [];
    return [super.under(state), kings.map((point) => disc(this.centre(point), 56, "check"))];
  }

  prompt({ next }) {
    return next.length ? "Choose a square" : "Promote to";
  }

  order(choices) {
    const rank = ({ move }) => PROMOTIONS.indexOf(promotion(move));
    return choices.toSorted((a, b) => rank(a) - rank(b));
  }

  choice(move) {
    const piece = this.piece({ owner: this.view.turn, label: promotion(move) });
    return svg("svg", { viewBox: "0 0 100 100" }, at([50, 50], piece));
  }
}
