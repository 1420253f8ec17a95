// Where the whole report's findings are, and moving between them. A stop is one such passage.
import { get } from "../api.js";
import { toast } from "../messages.js";
import { changed, go, INITIATIVES, passageOf, report, view } from "./view.js";

export const outline = { stops: [], pages: [], isKnown: false };
let arrival = Promise.resolve();

export function fetchOutline() {
  arrival = get(`/api/reports/${report.id}/outline`).then((answer) => {
    Object.assign(outline, answer, { isKnown: true });
    changed();
  });
  return arrival;
}

export function stopOf({ id, page, topics, verdicts }) {
  const initiative = view.sheet.initiatives.some((one) => one.passages[0] === id);
  return { id, page: page ?? 0, topics, decided: Object.keys(verdicts), initiative };
}

export function isWanted({ topics, decided, initiative }, filter = view.filter) {
  if (filter === INITIATIVES) return initiative;
  if (filter) return topics.includes(filter) || decided.includes(filter);
  return initiative || topics.length + decided.length > 0;
}

/** The page on screen is newer than the outline. */
export function absorbSheet() {
  const here = new Set(view.sheet.passages.map(({ id }) => id));
  const fresh = view.sheet.passages.map(stopOf).filter((stop) => isWanted(stop, ""));
  outline.stops = [...outline.stops.filter(({ id }) => !here.has(id)), ...fresh].sort((a, b) => a.id - b.id);
}

export function stopBeside(way) {
  const stops = outline.stops.filter((stop) => isWanted(stop));
  const ordered = way > 0 ? stops : stops.toReversed();
  const from = view.heading ? view.heading.passage : view.selected;
  if (from) return ordered.find(({ id }) => (id - from) * way > 0);
  const page = view.heading?.page ?? view.sheet.page;
  return ordered.find(({ id }) => !view.heading && passageOf(id)) ?? ordered.find((stop) => (stop.page - page) * way > 0);
}

export async function toFinding(way) {
  if (!outline.isKnown && !passageOf(stopBeside(way)?.id)) {
    const heading = (view.heading ??= { page: view.sheet.page, passage: view.selected }); // holds back answers
    await arrival.catch(() => {});
    if (view.heading === heading) view.heading = null;
  }
  const stop = stopBeside(way);
  if (stop) go({ passage: stop.id });
  else toast(`There is no ${way > 0 ? "later" : "earlier"} finding${view.filter ? " under this filter" : ""}.`);
}

export function toPassage(way) {
  const from = view.heading?.passage ?? view.selected;
  const id = from ? from + way : view.sheet.passages.at(way > 0 ? 0 : -1)?.id;
  if (id === undefined) toPage(way);
  else if (id >= report.first && id < report.first + report.unit_count) go({ passage: id });
}

/** A page number, 0 for the passages without one, or undefined at either end. */
export function pageBeside(way, page = view.heading?.page ?? view.sheet.page) {
  if (outline.isKnown && !report.is_printed) return (way > 0 ? outline.pages : outline.pages.toReversed()).find((one) => (one - page) * way > 0);
  return page + way >= 1 && page + way <= report.page_count ? page + way : undefined;
}

export function toPage(way) {
  const part = !view.heading && view.sheet[way > 0 ? "later" : "earlier"];
  const page = pageBeside(way);
  if (part) go({ passage: part }, () => null);
  else if (page !== undefined) go({ page, last: way < 0 });
}
