// Short notices, and the lasting warning that the browser is not keeping the game.
import { byId } from "./dom.js";

let timer;

export function notify(text, kind = "") {
  const notice = Object.assign(byId("notice"), { textContent: text, className: kind, hidden: false });
  clearTimeout(timer);
  timer = setTimeout(() => (notice.hidden = true), 9000);
}

export const complain = (error) => notify(error.message, "error");

// Says why a move was not made.
export const refuse = (reason) => reason && notify(reason, "error refusal");

export function dismiss(kind) {
  if (byId("notice").classList.contains(kind)) byId("notice").hidden = true;
}

// An error is about what was last tried, so it goes with the next try. It can still be copied.
for (const type of ["pointerdown", "keydown", "input", "paste"]) {
  addEventListener(type, ({ target, ctrlKey, metaKey }) => target.id === "notice" || ctrlKey || metaKey || dismiss("error"), true);
}

export function kept(forked) {
  byId("unkept").hidden = true;
  if (forked) notify("Another tab has changed this game too. Both versions are under Games.");
}

export function notKept(error) {
  const textContent =
    error?.name === "QuotaExceededError"
      ? "The browser's storage is full, so this game will not survive a reload. Save it, or delete some under Games."
      : "The browser blocks this page's storage, so this game will not survive a reload. Save it to keep it.";
  Object.assign(byId("unkept"), { textContent, hidden: false });
}
