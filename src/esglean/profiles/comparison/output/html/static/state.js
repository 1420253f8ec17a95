// What is chosen, which the address keeps, and the page around the board.

const DEFAULTS = { view: "topics", show: "", of: "", sector: "", find: "", sort: "company", open: "", topic: "", metric: "", in: "" };
const asked = new URLSearchParams(location.search);

/** `open` is the company in the panel, with its `topic` or `metric`, `in` a year. */
export const state = Object.fromEntries(Object.entries(DEFAULTS).map(([name, value]) => [name, asked.get(name) ?? value]));

/**
 * The app and the page that stands alone fill this in.
 * passages(cells, topic, limit): for each { row, year }, { total, best }, or null if it is not held.
 * series(metric): what `series_json` wrote. Both may be promises.
 * links: functions that give addresses. The page that stands alone has none.
 * firstStep: a way out of an empty board.
 */
export const host = { links: {} };

export function keep(changes, place = history.state) {
  Object.assign(state, changes);
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(state)) {
    if (value === DEFAULTS[name]) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  try {
    history.replaceState(place, "", address);
  } catch {
    // A sandboxed preview has no address to keep, and Safari rations changes to it.
  }
}
