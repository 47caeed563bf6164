// The move list, with a record's comments.
import { html, replace } from "./dom.js";

export function drawMoves(element, table) {
  const { labels, turns, cursor } = table.view;
  const { comments } = table.state.record;
  const comment = (ply) => comments[ply] && html("p", { class: "comment" }, comments[ply]);
  let number = turns[0];
  const entry = (text, ply) => {
    if (turns[ply] === 0) number += 1;
    const opensRow = turns[ply] === 0 || ply === 0 || comments[ply];
    const attributes = { class: `move side-${turns[ply]}`, "aria-current": ply + 1 === cursor && "step" };
    return [
      opensRow && html("span", { class: "number" }, `${number}.`),
      html("button", { ...attributes, click: () => table.goTo(ply + 1) }, text),
      comment(ply + 1),
    ];
  };
  replace(element, comment(0), labels.map(entry));
  const current = element.querySelector("[aria-current]");
  element.scrollTop = current ? current.offsetTop - element.clientHeight / 2 : 0;
}
