// The two players' cards: who plays each side, and how.
import { colour } from "./art.js";
import { html, range, replace, select } from "./dom.js";
import { HUMAN } from "./table.js";

const SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60];

export const field = (name, control) => html("label", { class: "field" }, html("span", {}, name), control);

export function drawSeats(element, table) {
  replace(element, [0, 1].map((side) => card(table, side)));
  markSeats(element, table);
}

function card(table, side) {
  const { game, state } = table;
  const control = (key, choices, read) => {
    const change = ({ target }) => table.seat(side, { [key]: read(target.value) });
    return select({ id: `${key}-${side}`, change }, choices, state.seats[side][key]);
  };
  const players = [[HUMAN, "Human"], ...game.styles.map((style) => [style, `Engine: ${style}`])];
  const levels = range(21).map((level) => [20 - level, level ? `${20 - level}` : "20 (full)"]);
  return html(
    "div",
    { class: "card seat" },
    html("h2", {}, html("i", { class: `swatch ${colour(game, side)}` }), game.sides[side], html("span", { class: "name" })),
    field("Player", control("style", players, String)),
    field("Level", control("level", levels, Number)),
    field("Per move", control("seconds", SECONDS.map((time) => [time, `${time} s`]), Number)),
  );
}

export function markSeats(element, table) {
  [...element.children].forEach((card, side) => {
    const toMove = !table.finished && table.view.turn === side;
    card.classList.toggle("human", table.isHuman(side));
    card.classList.toggle("to-move", toMove);
    card.classList.toggle("thinking", toMove && table.task === "think");
    card.querySelector(".name").textContent = table.state.record.players[side]?.replace(/^\?$/, "") ?? "";
  });
}
