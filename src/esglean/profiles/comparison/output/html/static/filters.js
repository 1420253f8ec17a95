// Choosing the companies, and the notes that stand above the table.
import { data, folded, rows } from "./data.js";
import { byId, coded, el, fill } from "./dom.js";
import { counted } from "./numbers.js";
import { state } from "./state.js";

function offer(name, all, values, change) {
  const menu = byId(name);
  const option = (value) => el("option", { value, selected: value === state[name] }, value);
  // A choice from an old address stays in the menu, so that the empty table has a visible cause.
  const offered = [...new Set([...values, state[name]])].filter(Boolean);
  fill(menu, el("option", { value: "" }, all), offered.map(option));
  menu.hidden = !state[name] && new Set(values).size < 2;
  menu.addEventListener("change", () => change({ [name]: menu.value }));
}

export function startFilters(change) {
  offer("sector", "All sectors", rows.map((row) => row.sector ?? "").sort((a, b) => a.localeCompare(b)), change);
  byId("find").value = state.find;
  byId("find").addEventListener("input", ({ target }) => change({ find: target.value }));
}

export function clearFilters(change) {
  const names = ["find", "sector"];
  for (const name of names) byId(name).value = "";
  change(Object.fromEntries(names.map((name) => [name, ""])));
  byId("find").focus();
}

/** Commas part the names of several companies, to see them side by side. */
export function shownRows() {
  const names = folded(state.find).split(",").map((name) => name.split(/\s+/).filter(Boolean)).filter((words) => words.length);
  return rows.filter(
    (row) =>
      (!state.sector || row.sector === state.sector) &&
      (!names.length || names.some((words) => words.every((word) => row.folded.includes(word)))),
  );
}

let notedSector;

/** Those of the chosen sector. What the page around the board has added stays. */
export function drawNotes() {
  if (notedSector === state.sector) return;
  notedSector = state.sector;
  const notes = new Map(data.sector_notes).get(state.sector) ?? data.notes;
  const byReason = new Map(data.left_out.map(([, reason]) => [reason, []]));
  for (const [name, reason] of data.left_out) byReason.get(reason).push(name);
  const line = ([reason, names]) => el("li", {}, el("b", {}, names.join("; ")), ": ", coded(reason));
  const summary = el("summary", {}, `Left out: ${counted(data.left_out.length, "report or company", "reports or companies")}`);
  fill(
    byId("notes"),
    notes.map((note) => el("p", {}, coded(note))),
    data.left_out.length > 0 && el("details", { open: !rows.length }, summary, el("ul", {}, [...byReason].map(line))),
    byId("notes").querySelector(".stale"),
  );
}
