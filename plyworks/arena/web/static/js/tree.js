// A game's moves as a tree. A node is a move and the position after it; the root has no move.
// Its first child continues the line, and the others are variations.

export const newRoot = (data = {}) => ({ ...data, parent: null, children: [], ply: 0 });

export function addChild(parent, data) {
  const node = { ...data, parent, children: [], ply: parent.ply + 1 };
  parent.children.push(node);
  return node;
}

// The moves that lead to a node, itself last.
export function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

export function endOf(node) {
  while (node.children.length) node = node.children[0];
  return node;
}

// A node and all below it, each before its children.
export function* walk(node) {
  for (const stack = [node]; stack.length; stack.push(...node.children.toReversed())) {
    node = stack.pop();
    yield node;
  }
}

// The first move of the innermost variation that a node is in. The main line has none.
export const branchOf = (node) => pathTo(node).findLast((each) => each !== each.parent.children[0]);

export function remove(node) {
  node.parent.children.splice(node.parent.children.indexOf(node), 1);
}

export function promote(node) {
  remove(node);
  node.parent.children.unshift(node);
}

// A record as it is sent and stored: a list of nodes, each with its parent's index. Nesting would go too deep.
export function pack({ root, ...record }) {
  const indexes = new Map([...walk(root)].map((node, index) => [node, index]));
  const nodes = [...indexes.keys()].map(({ parent, children, ply, ...data }) => ({ ...data, parent: indexes.get(parent) }));
  return { ...record, nodes };
}

export function unpack({ nodes: [first, ...rest], ...record }) {
  const nodes = [newRoot(first)];
  for (const data of rest) nodes.push(addChild(nodes[data.parent], data));
  return { ...record, root: nodes[0] };
}
