// The report's key figures and targets, in tabs beside its findings. Each leads to its place.
import { button, redraw } from "../deciding/controls.js";
import { topicChip } from "../deciding/vocabulary.js";
import { el } from "../dom.js";
import { cellAddress, metricOf, signs, valueOf } from "../figures/words.js";
import { outline } from "./outline.js";
import { changed, go, passageOf, report, select, view } from "./view.js";

const TABS = { findings: "Findings", figures: "Figures", targets: "Targets" };
const [tabs, list] = ["tabs", "facts"].map((id) => document.getElementById(id));
const ofFindings = [document.querySelector(".where"), document.getElementById("findings")];

export const isTab = (name) => Object.hasOwn(TABS, name);

/** A passage that is out of sight is not selected, so that no key answers for it. */
function openTab(tab) {
  Object.assign(view, { tab, pointed: null });
  list.scrollTop = 0;
  if (tab === "findings") changed("selection");
  else select(null);
}

export function nextTab() {
  const names = Object.keys(TABS);
  openTab(names[(names.indexOf(view.tab) + 1) % names.length]);
}

export async function toFact(way) {
  const facts = placed();
  const at = facts.findIndex(isPointed);
  const fact = facts[at < 0 ? 0 : at + way];
  if (fact) await point(fact);
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** The numbers to ring on the page. */
export function factSpots() {
  const spot = (fact) => ({ ...fact, kind: isPointed(fact) ? "shown" : "listed", title: metricOf(fact.metric).name, pick: () => point(fact) });
  return view.tab === "figures" ? placed().filter((fact) => fact.span).map(spot) : [];
}

const isPointed = (fact) => fact.key === view.pointed?.key;
const placed = () => (outline[view.tab] ?? []).filter((fact) => fact.passage || fact.page);

async function point(fact) {
  view.pointed = fact;
  const page = fact.boxes?.[0]?.[0] ?? fact.page;
  const byPassage = fact.passage && !report.is_printed;
  if (byPassage ? passageOf(fact.passage) : page === view.sheet.page) select(null);
  else await go(byPassage ? { passage: fact.passage } : { page }, () => null);
}

export function drawFacts() {
  const counts = { figures: outline.figures?.filter((one) => one.value !== null).length, targets: outline.targets?.length };
  const tab = ([name, label]) =>
    button(name, [label, counts[name] !== undefined && el("span", { class: "muted" }, String(counts[name]))], null, () => openTab(name), { "aria-current": name === view.tab && "true" });
  redraw(tabs, Object.entries(TABS).map(tab), el("kbd", { title: "The next tab" }, "v"));
  for (const part of ofFindings) part.hidden = view.tab !== "findings";
  list.hidden = view.tab === "findings";
  if (list.hidden) return;
  redraw(list, !outline.isKnown ? empty(el("progress", { "aria-label": "Fetching" })) : view.tab === "figures" ? figures() : targets());
}

const empty = (...parts) => el("div", { class: "empty" }, parts);
const pageText = ({ page }) => el("span", { class: "muted small" }, page ? `p. ${page}` : "");

function figures() {
  const line = (one) => {
    const label = [el("span", { class: "muted" }, String(one.year ?? "–")), valueOf(one), signs(one), pageText(one)];
    const place = button(one.key, label, null, () => point(one), { disabled: !one.passage && !one.page });
    const address = cellAddress(one, { passage: one.passage });
    return el("div", { class: "fact", "aria-current": isPointed(one) && "true" }, place, el("a", { href: address, class: "small" }, one.state === "not_found" ? "Look" : "Review"));
  };
  const metrics = [...new Set(outline.figures.map((one) => one.metric))];
  const of = (metric) => outline.figures.filter((one) => one.metric === metric);
  const missing = metrics.filter((metric) => of(metric).every((one) => one.state === "not_found"));
  const group = (metric) => el("section", { "data-metric": metric }, el("h3", {}, metricOf(metric).name), of(metric).map(line));
  const sought = (metric) => el("li", {}, el("a", { href: cellAddress({ ...of(metric)[0], company: null }) }, metricOf(metric).name));
  return [
    ...metrics.filter((metric) => !missing.includes(metric)).map(group),
    missing.length > 0 && el("section", { class: "missing" }, el("h3", {}, "Not found, not reviewed"), el("ul", {}, missing.map(sought))),
  ];
}

function targets() {
  const line = (one) => {
    const label = [el("b", { dir: "auto" }, one.summary), el("span", { class: "text", dir: "auto" }, one.text), el("span", { class: "tags" }, one.topic && topicChip(one.topic), pageText(one))];
    return button(one.key, label, null, () => point(one), { class: "finding", "aria-current": isPointed(one) && "true" });
  };
  const none = () => empty(el("h2", {}, "No targets were found"), el("p", {}, "A target has an amount or a year. Looser aims are among the findings, with the kind “Target”."));
  return outline.targets.length ? outline.targets.map(line) : none();
}
