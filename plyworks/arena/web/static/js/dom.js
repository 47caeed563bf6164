// Builds elements. Strings among the children become text nodes, never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return replace(node, children);
}

export function replace(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const range = (count) => Array.from({ length: count }, (_, index) => index);

export function select(attributes, choices, chosen) {
  const option = ([value, label]) => html("option", { value, selected: `${value}` === `${chosen}` }, label);
  return html("select", attributes, choices.map(option));
}
