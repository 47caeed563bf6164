// Animations of SVG groups. Each ends with the group where it was drawn.

const EASING = "cubic-bezier(.4, 0, .2, 1)";

export const shift = ([x, y], [homeX, homeY]) => `translate(${x - homeX}px, ${y - homeY}px)`;

export const animate = (node, frames, duration, delay = 0) =>
  node?.animate(frames, { duration, delay, easing: EASING, fill: "backwards" });

// Brings the node along the places, the last of which is its own.
export function slide(node, places, duration) {
  if (!node) return;
  node.parentNode.append(node);
  const frames = places.map((place) => ({ transform: shift(place, places.at(-1)), easing: EASING }));
  node.animate(frames, { duration });
}

export const appear = (node, duration) => animate(node, { opacity: [0, 1] }, duration);

export function vanish(node, duration, delay = 0, end = {}) {
  animate(node, [{ opacity: 1 }, { opacity: 0, ...end }], duration, delay).onfinish = () => node.remove();
}
