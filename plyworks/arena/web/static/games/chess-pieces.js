// The chessmen, each in a box of 100 by 100: solid parts from back to front, then engraved lines.
import { svg } from "../js/dom.js";
import { at, path } from "../js/shapes.js";

const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const band = (half, y, r) => `M${50 - half} ${y}h${2 * half}a${r} ${r} 0 0 1 0 ${2 * r}h${-2 * half}a${r} ${r} 0 0 1 0 ${-2 * r}z`;
const foot = (half) => `M${50 - half} 88v-4q0-8 8-8h${2 * half - 16}q8 0 8 8v4z`;

const MEN = {
  P: { parts: ["M34 77C42 70 44 61 44 50H56C56 61 58 70 66 77z", ball(50, 33, 12.5), band(10, 44, 3.5), foot(23)] },
  R: {
    parts: ["M32 72L36 39H64L68 72z", "M28 16h10v8h7v-8h10v8h7v-8h10v17l-7 8H35l-7-8z", band(19, 69, 3.5), foot(27)],
    lines: "M34 33H66",
  },
  N: {
    parts: [
      "M30 77C30 63 44 60 48 46C44 50 39 51 35 53C32 56 30 60 26 59C21 58 16 54 17 49C21 42 26 37 29 30" +
        "C31 26 34 23 38 21L38 10L47 18C71 18 80 46 73 77z",
      foot(27),
    ],
    lines: `M53 26C66 32 69 50 66 69M48 46Q51 42 51 38M23 50l1.5-1.5${ball(37, 33, 1.3)}`,
  },
  B: {
    parts: [
      "M34 77C41 73 43 68 43 61H57C57 68 59 73 66 77z",
      "M50 18C61 27 68 36 68 45C68 52 64 57 60 59H40C36 57 32 52 32 45C32 36 39 27 50 18z",
      ball(50, 14, 5),
      band(13, 57, 3.5),
      foot(26),
    ],
    lines: "M57 32L48 45",
  },
  Q: {
    parts: [
      "M32 70L17 31L35 49L33 21L45 46L50 16L55 46L67 21L65 49L83 31L68 70z",
      ...[[16, 29], [33, 19], [50, 14], [67, 19], [84, 29]].map(([x, y]) => ball(x, y, 4.6)),
      band(19, 69, 3.5),
      foot(28),
    ],
    lines: "M35 62Q50 57 65 62",
  },
  K: {
    parts: [
      "M47 6h6v6h6v6h-6v11h-6V18h-6v-6h6z",
      "M32 70C28 59 17 54 17 44C17 31 37 28 50 44C63 28 83 31 83 44C83 54 72 59 68 70z",
      "M50 26C58 26 60 33 58 40C56 46 52 50 50 55C48 50 44 46 42 40C40 33 42 26 50 26z",
      band(19, 69, 3.5),
      foot(28),
    ],
    lines: "M35 63Q50 58 65 63",
  },
};

export function chessman(letter, colour) {
  const { parts, lines } = MEN[letter];
  return at(
    [-50, -49],
    svg("ellipse", { cx: 51, cy: 88, rx: 38, ry: 7, class: "shadow" }),
    svg("g", { class: `chessman ${colour}` }, parts.map((d) => path(d)), lines && path(lines, "engraving")),
  );
}
