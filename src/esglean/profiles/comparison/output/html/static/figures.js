// The table of companies by key figure.
import { COMPANY, SECTOR, YEAR } from "./columns.js";
import { data, figureOf, metrics } from "./data.js";
import { el, linked } from "./dom.js";
import { amount, capital, fixed, growth, unitOf } from "./numbers.js";
import { keyed } from "./scales.js";
import { host, state } from "./state.js";

const SHOWN = { value: ["Value", amount], change: ["Change", growth], percentile: ["Percentile", fixed] };
const WITHOUT_VALUE = { unsure: "unsure", not_found: "not found", not_disclosed: "not disclosed" };
const tickMark = () => el("i", { class: "tick", role: "img", "aria-label": "reviewed" });
export const flagMark = () => el("i", { class: "flag", role: "img", "aria-label": "to check" });

export const placeOf = ({ source, page, page_label: label }) =>
  [source, page && `page\u00a0${page}${label && label !== String(page) ? ` (printed ${label})` : ""}`].filter(Boolean).join(" · ");

function described(figure) {
  const source = figure.printed && `“${figure.printed}” in ${placeOf(figure)}`;
  return [capital(data.states[figure.state]), source, figure.boundary, ...figure.flags].filter(Boolean).join("\n");
}

/** In the app it leads to the number on its page. `year` is the one that the cell stands under. */
export function figureCell(row, metric, figure, year, show = "value") {
  const words = figure.value == null ? WITHOUT_VALUE[figure.state] : SHOWN[show][1](figure[show]);
  const parts = [
    figure.flags.length > 0 && flagMark(),
    figure.year !== year && el("small", { title: `The figure is of ${figure.year}` }, `’${String(figure.year).slice(2)}`),
    el("span", {}, words),
    figure.reviewer && tickMark(),
  ];
  const classes = `figure opens ${figure.state}${figure.flags.length ? " flagged" : ""}`;
  const href = host.links.figure?.(row, metric, figure.year);
  return el("td", { class: classes, title: described(figure) }, linked(href, parts, { class: "whole", tabindex: href && -1 }));
}

export function figureKeys() {
  const sample = (classes, ...parts) => el("span", { class: `figure ${classes}` }, parts);
  return [
    keyed(sample("found", el("span", {}, "120")), "Not reviewed"),
    keyed(sample("accepted", el("span", {}, "120"), tickMark()), "Reviewed"),
    keyed(sample("found", el("span", {}, "0")), "Zero"),
    keyed(sample("flagged", flagMark()), "To check"),
    keyed(sample("unsure", el("span", {}, "unsure")), "Candidates, none chosen"),
    keyed(sample("not_found", el("span", {}, "not found")), "No candidate, and not reviewed"),
    keyed(sample("not_disclosed", el("span", {}, "not disclosed")), "Confirmed by a reviewer"),
  ];
}

export function figuresView(shown) {
  const show = Object.hasOwn(SHOWN, state.show) ? state.show : "value";
  const column = (metric) => ({
    key: `metric.${metric.id}`, name: metric.name, class: "metric", hint: metric.name,
    unit: { value: unitOf(metric) || "number", change: "since the last value", percentile: "100 is the largest" }[show],
    value: ({ row }) => figureOf(row, metric)[show],
    draw: ({ row }) => figureCell(row, metric, figureOf(row, metric), row.year, show),
    opens: ({ row }) => ({ row, metric }),
  });
  const isAnyEarlier = shown.some((row) => metrics.some((metric) => figureOf(row, metric).year !== row.year));
  return {
    name: "Key figures of each company",
    kind: "figures",
    choices: { chosen: show, all: Object.entries(SHOWN).map(([id, [name]]) => [id, name]) },
    columns: [COMPANY, SECTOR, YEAR, ...metrics.map(column)],
    items: shown.map((row) => ({ row })),
    empty: !metrics.length && ["No key figures", "None of the key figures is on these topics."],
    legend: [figureKeys(), isAnyEarlier && keyed(el("span", { class: "figure" }, el("small", {}, "’21")), "Of an earlier year")],
  };
}
