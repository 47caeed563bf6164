// Drawing helpers that the boards share. A cell is 100 units wide.
import { range, svg } from "./dom.js";

export const at = ([x, y], ...children) => svg("g", { transform: `translate(${x} ${y})` }, children);

export const disc = ([cx, cy], r, kind) => svg("circle", { cx, cy, r, class: kind });

export const box = ([x, y], size, kind, rx = 0) =>
  svg("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, rx, class: kind });

export const path = (d, kind) => svg("path", { d, class: kind });

export const label = ([x, y], text, size, kind = "coordinate") =>
  svg("text", { x, y, "font-size": size, class: kind }, text);

export const ghost = (...children) => svg("g", { class: "ghost" }, children);

export const stone = (colour, radius = 45) => [
  disc([3, 6], radius * 1.16, "shadow"),
  disc([0, 0], radius, `stone ${colour}`),
];

export function arrow(places, kind, width = 15) {
  const [[x0, y0], [x1, y1]] = places.slice(-2);
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const head = width * 2.3;
  const neck = [x1 - Math.cos(angle) * head, y1 - Math.sin(angle) * head];
  return svg(
    "g",
    { class: `arrow ${kind}` },
    svg("polyline", { points: [...places.slice(0, -1), neck].join(" "), "stroke-width": width }),
    svg("path", {
      d: `M0 ${-head * 0.62}L${head} 0L0 ${head * 0.62}z`,
      transform: `translate(${neck}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}

// Wavy lines that pass for wood, the same on every drawing.
export function grain(x, y, width, height) {
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const line = () => {
    const sway = () => (random() - 0.5) * width * 0.022;
    const d = `M${x + random() * width} ${y}c${sway()} ${height / 3} ${sway()} ${height / 1.5} ${sway()} ${height}`;
    return svg("path", { d, "stroke-width": (width * (0.4 + random() ** 3 * 7)) / 600, opacity: random() });
  };
  return svg("g", { class: "grain" }, range(110).map(line));
}
