// A point is [column, row], counted from 0 at the bottom left, as the adapters count.

export const same = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];

export const among = (points, point) => points.some((other) => same(other, point));

export const unique = (points) => [...new Map(points.map((point) => [`${point}`, point])).values()];

export const file = (column) => String.fromCharCode(97 + column);

export const square = ([column, row]) => `${file(column)}${row + 1}`;

export const cellAt = (view, [column, row]) => view.cells[view.cells.length - 1 - row]?.[column];

export const everyPoint = (view) =>
  view.cells.flatMap((cells, index) => cells.map((_, column) => [column, view.cells.length - 1 - index]));
