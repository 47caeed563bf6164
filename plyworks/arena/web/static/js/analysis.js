// Live analysis: while it is on, an engine of its own searches whatever position it is shown.
import { Engines } from "./api.js";
import { keepChoice, recallChoice } from "./store.js";

const CORES = Math.min(navigator.hardwareConcurrency || 1, 256);

// What may be chosen for each setting, and the default.
export const SETTINGS = {
  lines: { choices: [1, 2, 3, 4, 5], usual: 3 },
  threads: { choices: Array.from({ length: CORES }, (_, index) => index + 1), usual: 1 },
  hash: { choices: [16, 64, 256, 1024, 4096], usual: 64 },
};

function recalled([name, { choices, usual }]) {
  const value = Number(recallChoice(name));
  return [name, choices.includes(value) ? value : usual];
}

export class Analysis {
  engines = new Engines();
  settings = Object.fromEntries(Object.entries(SETTINGS).map(recalled));
  active = false;
  node = null; // whose position is being searched
  reports = []; // on it, by rank

  // `on` has the callbacks change() and error(error).
  constructor(on) {
    this.on = on;
  }

  // The best lines from a node, if it is the one searched. While a depth is under way, a move may have two ranks.
  linesAt(node) {
    const reports = node === this.node ? this.reports.filter(Boolean) : [];
    return reports.filter(({ moves }, rank) => reports.findIndex((other) => other.moves[0] === moves[0]) === rank);
  }

  // Ends the engine, and frees its memory.
  close() {
    this.engines.close();
    this.node = null;
  }

  set(name, value) {
    this.settings[name] = value;
    this.node = null;
    keepChoice(name, value, true);
  }

  // Searches a node's position, unless it is doing so already. Without a request, there is nothing to search.
  follow(node, request) {
    if (!this.active || node === this.node) return;
    this.engines.cancel();
    Object.assign(this, { node, reports: [] });
    if (!request) return;
    const onInfo = (info) => {
      const report = { ...info, style: "best" };
      this.reports[info.rank - 1] = report;
      if (info.rank === 1) node.report = report;
      this.on.change();
    };
    this.engines.think({ ...request, analysis: this.settings }, onInfo).catch((error) => {
      this.active = false;
      this.close();
      this.on.error(error);
    });
  }
}
