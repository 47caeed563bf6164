// The box in which a move is typed.
import { byId } from "./dom.js";
import { complain, dismiss, refuse } from "./notices.js";

const box = byId("typed");
let shown = {}; // the record and the node that the box was last drawn for

// A refusal and its text go with the position. A move that is typed ahead stays for as long as the game.
export function drawEntry(controller) {
  const { node, view, state } = controller;
  box.placeholder = view.example ? `Type a move, such as ${view.example}` : "The game is over";
  if (node === shown.node) return;
  if (box.ariaInvalid || state.record !== shown.record) Object.assign(box, { value: "", ariaInvalid: null });
  dismiss("refusal");
  shown = { node, record: state.record };
}

export async function submitEntry(controller) {
  const text = box.value.trim();
  const reject = (error) => {
    if (!error.refused) return complain(error);
    refuse(error.message);
    box.ariaInvalid = "true";
    box.select();
  };
  if (!text) return;
  if (!controller.humanToMove) return refuse(await controller.refusal());
  if ((await controller.play(text, reject)) && box.value.trim() === text) box.value = "";
}

box.oninput = () => (box.ariaInvalid = null);
