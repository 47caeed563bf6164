// The two players' cards: who plays each side, and how.
import { colour } from "./art.js";
import { clockText } from "./clock.js";
import { html, range, replace, select } from "./dom.js";
import { HUMAN } from "./controller.js";

const SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60];

export const LEVELS = range(21).map((level) => [20 - level, level ? `${20 - level}` : "20 (full)"]);

export const field = (name, control) => html("label", { class: "field" }, html("span", {}, name), control);

export function drawPlayers(element, controller) {
  replace(element, [0, 1].map((side) => card(controller, side)));
  markPlayers(element, controller);
}

function card(controller, side) {
  const { game, state } = controller;
  const control = (key, choices, read) => {
    const change = ({ target }) => controller.setPlayer(side, { [key]: read(target.value) });
    return select({ id: `${key}-${side}`, change }, choices, state.players[side][key]);
  };
  const styles = [[HUMAN, "Human"], ...game.styles.map((style) => [style, `Engine: ${style}`])];
  return html(
    "div",
    { class: "card player" },
    html("h2", {}, html("i", { class: `swatch ${colour(game, side)}` }), game.sides[side], html("span", { class: "name" })),
    field("Player", control("style", styles, String)),
    field("Level", control("level", LEVELS, Number)),
    field("Per move", control("seconds", SECONDS.map((time) => [time, `${time} s`]), Number)),
  );
}

export function drawClocks(element, { game, clock, view }) {
  const face = (name, side) =>
    html(
      "span",
      { role: "timer", class: clock.node && view.turn === side && "running" },
      html("i", { class: `swatch ${colour(game, side)}`, role: "img", "aria-label": name }),
      clockText(Math.ceil(clock.left(side))),
    );
  replace(element, clock.control && game.sides.map(face));
}

export function markPlayers(element, controller) {
  [...element.children].forEach((card, side) => {
    const toMove = !controller.finished && controller.view.turn === side;
    card.classList.toggle("human", controller.isHuman(side));
    card.classList.toggle("to-move", toMove);
    card.classList.toggle("thinking", toMove && controller.task === "think");
    card.querySelector(".name").textContent = controller.state.record.players[side]?.replace(/^\?$/, "") ?? "";
  });
}
