// The list of games that the browser keeps.
import { confirm } from "./dialogs.js";
import { byId, html, replace } from "./dom.js";
import { forget, list } from "./store.js";
import { endOf, pathTo, unpack } from "./tree.js";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const SCORES = { p1win: "1-0", p2win: "0-1", draw: "½-½" };

function describe({ changed, state }) {
  const { root, players, result, file } = unpack(state.record);
  const [moves, end] = [pathTo(endOf(root)), endOf(root)];
  const names = players.some((name) => name && name !== "?") && players.map((name) => name || "?").join(" – ");
  const opening = moves.slice(0, 6).map(({ label, move }) => label ?? move);
  const length = `${moves.length} ${moves.length === 1 ? "ply" : "plies"}`;
  const details = [length, SCORES[end.final ? result : end.outcome], file?.name, TIME.format(changed)];
  return { title: names || opening.join(" ") || "No moves", details: details.filter(Boolean).join(" · ") };
}

// Calls `resume` with the entry chosen.
export async function earlierGames(controller, resume) {
  const dialog = byId("earlier");
  const row = (entry) => {
    const { title, details } = describe(entry);
    const shown = entry.id === controller.stored.id;
    const open = () => {
      dialog.close();
      if (!shown) resume(entry);
    };
    const drop = async () => {
      if (!(await confirm(`Delete the game “${title}”?`, "Delete"))) return;
      await forget(entry.id);
      await controller.keep(); // there may now be room
      item.remove();
    };
    const item = html(
      "li",
      {},
      html("button", { class: "open", click: open, "aria-current": shown && "true" }, title, html("small", {}, details)),
      html("button", { class: "drop", click: drop, disabled: shown }, "Delete"),
    );
    return item;
  };
  const hasWork = ({ state: { record } }) => record.nodes.length > 1 || record.start || record.file;
  replace(byId("earlier-list"), (await list(controller.game.name)).filter(hasWork).map(row));
  byId("earlier-title").textContent = `Your games of ${controller.game.title}`;
  dialog.showModal();
}
