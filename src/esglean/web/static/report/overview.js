// A strip with a bar for each page, as tall as its findings are many. The reviewed part is solid.
import { counted, el } from "../dom.js";
import { isWanted, outline } from "./outline.js";
import { go, INITIATIVES, report, view } from "./view.js";

const MOST_BARS = 120;
const PASSAGES_A_BAR = 25;
const strip = document.getElementById("overview");

/** A file with few pages and many passages is cut by passages instead. */
function ruler() {
  const byPage = report.page_count > 1 && report.unit_count < 200 * report.page_count && !outline.pages.includes(0);
  const size = byPage ? report.page_count : report.unit_count;
  const step = Math.max(Math.ceil(size / MOST_BARS), byPage ? 1 : PASSAGES_A_BAR);
  const span = (bar) => [bar * step + 1, Math.min((bar + 1) * step, size)];
  return {
    count: Math.ceil(size / step),
    barOf: ({ id, page }) => Math.floor((byPage ? page - 1 : id - report.first) / step),
    name: (bar) => `${byPage ? "Page" : "Passage"}${step > 1 ? `s ${span(bar).join("–")}` : ` ${bar + 1}`}`,
    start: (bar) => (byPage ? { page: span(bar)[0] } : { passage: report.first + bar * step }),
  };
}

export function drawOverview() {
  if (!outline.isKnown) return;
  const { count, barOf, name, start } = ruler();
  const bars = Array.from({ length: count }, () => []);
  for (const stop of outline.stops) if (isWanted(stop)) bars[barOf(stop)]?.push(stop);
  const tallest = Math.max(...bars.map((stops) => stops.length), 1);
  const here = barOf({ id: view.selected ?? view.sheet.passages[0]?.id, page: view.sheet.page });
  const isReviewed = ({ topics, decided }) =>
    view.filter && view.filter !== INITIATIVES ? decided.includes(view.filter) : decided.length && topics.every((topic) => decided.includes(topic));
  const drawn = (stops, bar) => {
    const jump = () => go(stops.length ? { passage: stops[0].id } : start(bar));
    const column = el("span", { class: bar === here && "here", title: `${name(bar)}: ${counted(stops.length, "passage")}`, onclick: jump });
    column.style.setProperty("--found", `${stops.length && 10 + (90 * stops.length) / tallest}%`);
    column.style.setProperty("--reviewed", stops.filter(isReviewed).length / (stops.length || 1));
    return column;
  };
  strip.replaceChildren(...bars.map(drawn));
}
