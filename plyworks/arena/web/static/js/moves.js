// The move list: the main line in two columns, with comments and variations between its rows.
import { clockText } from "./clock.js";
import { html, replace } from "./dom.js";
import { moveNumber, numberText } from "./record.js";
import { recorded, scoreText } from "./reports.js";
import { mistakeOf } from "./review.js";

// PGN's numbered annotation glyphs. The rest are shown by number.
const MARKS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: " □", 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓",
  18: " +−", 19: " −+", 22: " ⊙", 23: " ⊙", 36: " ↑", 37: " ↑", 40: " →", 41: " →", 132: " ⇆", 133: " ⇆", 146: " N",
};

const buttons = new WeakMap(); // by node
let drawn; // the version of the game that the list shows

const comment = (text) => text && html("p", { class: "comment" }, text);

// A node without `prose` has no command in its comment.
const commentAfter = (node) => comment(node.prose ?? node.comment);

function button(controller, node, kind) {
  const marks = node.nags?.map((nag) => MARKS[nag] ?? ` $${nag}`).join("");
  const values = [
    node.eval && html("span", { class: "eval", title: "The record's score" }, scoreText(recorded(node), controller.game)),
    node.clock != null && html("span", { class: "clock", title: "Time left" }, clockText(node.clock)),
  ];
  const element = html(
    "button",
    { class: `${kind} ${mistakeOf(node) ?? ""}`, click: () => controller.goTo(node) },
    html("span", { class: "label" }, node.label, marks && html("span", { class: "marks" }, marks)),
    values.some(Boolean) && html("small", {}, values),
  );
  buttons.set(node, element);
  return element;
}

// Each move of the line that starts at `first`, as `draw(node, place, resumes)` has it, with what is said of it.
function line(controller, first, draw) {
  const parts = [];
  for (let node = first, resumes = true; node; node = node.children[0]) {
    const [main, ...others] = node.parent.children;
    const before = comment(node.before);
    const after = [commentAfter(node), ...(node === main ? others.map((other) => variation(controller, other)) : [])];
    parts.push(before, draw(node, moveNumber(controller, node.ply), resumes || before), after);
    resumes = after.some(Boolean);
  }
  return parts;
}

function variation(controller, first) {
  const draw = (node, place, resumes) =>
    html(
      "span",
      { class: "ply" },
      (resumes || !place.side) && html("span", { class: "number" }, numberText(place)),
      button(controller, node, "move"),
    );
  return html("div", { class: "variation" }, line(controller, first, draw));
}

function drawTree(element, controller) {
  const { root } = controller.state.record;
  const draw = (node, { side, number }, resumes) => [
    (resumes || !side) && html("span", { class: "number" }, numberText({ side, number })),
    button(controller, node, `move side-${side}`),
  ];
  replace(element, commentAfter(root), line(controller, root.children[0], draw));
}

export function drawMoves(element, controller) {
  const { version } = controller.stored;
  if (version !== drawn) drawTree(element, controller);
  drawn = version;
  const current = buttons.get(controller.node);
  element.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  element.scrollTop = current ? current.offsetTop - element.clientHeight / 2 : 0;
}
