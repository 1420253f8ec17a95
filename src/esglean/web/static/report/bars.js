// The controls around the page: its number, the topic filter and the warnings.
import { link } from "../api.js";
import { topics } from "../deciding/vocabulary.js";
import { el } from "../dom.js";
import { toast } from "../messages.js";
import { outline, pageBeside, toPage } from "./outline.js";
import { go, INITIATIVES, report, select, view } from "./view.js";

const [page, filter, previous, next, review] = ["page", "filter", "previous", "next", "review"].map((id) => document.getElementById(id));

export const askForPage = () => (page.focus(), page.select());
export const askForFilter = () => filter.focus();
export const showWarnings = () => document.getElementById("warnings")?.showModal();

export function drawBars() {
  if (document.activeElement !== page) page.value = view.sheet.page || "";
  previous.disabled = !view.sheet.earlier && pageBeside(-1) === undefined;
  next.disabled = !view.sheet.later && pageBeside(1) === undefined;
  review.href = link("/review", { report: report.id, topic: view.filter === INITIATIVES ? "" : view.filter });
  if (document.activeElement !== filter || filter.length === 1) drawFilter();
}

function drawFilter() {
  const counts = new Map([[INITIATIVES, outline.stops.filter((stop) => stop.initiative).length]]);
  for (const topic of outline.stops.flatMap((stop) => stop.topics)) counts.set(topic, (counts.get(topic) ?? 0) + 1);
  const offered = [{ id: INITIATIVES, name: "Initiatives" }, ...topics].filter(({ id }) => counts.get(id) || id === view.filter);
  const option = ({ id, name }) => el("option", { value: id }, outline.isKnown ? `${name} (${counts.get(id) ?? 0})` : name);
  filter.replaceChildren(el("option", { value: "" }, "All topics"), ...offered.map(option));
  filter.value = view.filter;
}

previous.addEventListener("click", () => toPage(-1));
next.addEventListener("click", () => toPage(1));
document.getElementById("warn")?.addEventListener("click", showWarnings);
filter.addEventListener("change", () => {
  view.filter = filter.value;
  if (!filter.dataset.typing) filter.blur(); // so that the keys work at once after a click
  select(null);
});
filter.addEventListener("pointerdown", () => delete filter.dataset.typing);
filter.addEventListener("keydown", (event) => {
  filter.dataset.typing = "yes";
  if (event.key === "Enter") (event.preventDefault(), filter.blur());
});
document.getElementById("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  const number = Number(page.value);
  const most = Math.max(report.page_count, ...outline.pages.slice(-1));
  if (!Number.isInteger(number) || number < 1 || number > most) return toast(`Type a page from 1 to ${most}.`);
  page.blur();
  go({ page: number });
});
