// What the Report page shows: one page's passages, the selected one, and the filter.
import { get, link } from "../api.js";
import { waiting } from "../deciding/outbox.js";
import { embedded } from "../deciding/vocabulary.js";
import { showError } from "../messages.js";

export const INITIATIVES = ":initiatives"; // a filter, beside the topics' ids
export const report = embedded("about");
export const view = {
  sheet: null,
  selected: null, // a passage's id
  topic: null, // of the selected passage: the one that the keys answer for
  filter: new URLSearchParams(location.search).get("topic") ?? "",
  heading: null, // { page } or { passage }, while it is being fetched
  tab: "findings", // or "figures" or "targets"
  pointed: null, // in those: the one whose place is shown
  draft: null, // an initiative that is being drawn or fixed
};
const path = `/api/reports/${report.id}/sheet`;
const listeners = [];
let changes = 0;

/** Calls listener(what), where `what` is "page", "selection" or "content". */
export const onChange = (listener) => listeners.push(listener);
export const passageOf = (id) => view.sheet?.passages.find((passage) => passage.id === id);
export const selected = () => passageOf(view.selected);

/** One that stands comes before a rejected one. */
export function initiativeOf(id) {
  const around = view.sheet.initiatives.filter((one) => one.passages.includes(id));
  return around.find((one) => one.verdict?.accepted !== false) ?? around[0];
}

/** Flagged or decided, in an order that no answer changes. */
export const topicsOf = ({ topics, verdicts, scores }) =>
  [...new Set([...topics, ...Object.keys(verdicts)])].sort((a, b) => (scores[b] ?? -1) - (scores[a] ?? -1));

export function changed(what = "content") {
  changes++;
  for (const listener of listeners) listener(what);
  if (what !== "content") keepAddress();
}

export function select(id, what = "selection") {
  Object.assign(view, { selected: id, heading: null, draft: null });
  if (id) Object.assign(view, { tab: "findings", pointed: null });
  const passage = selected();
  const topics = passage ? topicsOf(passage) : [];
  const open = topics.find((topic) => !passage.verdicts[topic]);
  view.topic = topics.includes(view.filter) ? view.filter : (open ?? topics[0] ?? null);
  changed(what);
}

/** To { page, last } or { passage }. `pick(sheet)` may name the passage to select. */
export async function go(place, pick = () => place.passage ?? null) {
  if (passageOf(place.passage)) return select(place.passage);
  view.heading = place;
  const sheet = await get(path, place).catch((error) => void showError(error));
  if (view.heading !== place) return;
  view.heading = null;
  if (!sheet) return;
  view.sheet = sheet;
  select(pick(sheet), "page");
}

/** Replaces what was shown ahead of the server with what the server now holds. */
export async function refresh() {
  const [before, { sheet: shown }] = [changes, view];
  if (!shown || waiting().length) return;
  const sheet = await get(path, shown.part ? { passage: shown.passages[0].id } : { page: shown.page });
  if (waiting().length) return;
  if (changes !== before) return refresh();
  if (sheet.passages[0]?.id !== shown.passages[0]?.id) return location.replace(link(location.pathname, { page: shown.page })); // read again
  view.sheet = sheet;
  changed();
}

function keepAddress() {
  const query = { page: view.sheet?.page, passage: view.selected, topic: view.filter, show: view.tab === "findings" ? null : view.tab };
  try {
    history.replaceState(null, "", link(location.pathname, query));
  } catch {
    // Safari refuses a great many in a row, as from a held key.
  }
}
