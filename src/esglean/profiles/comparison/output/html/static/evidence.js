// What the panel shows for a topic's cell, a figure's cell and a company.
import { cellOf, coverageIn, data, field, figureOf, topics, yearBefore } from "./data.js";
import { coded, el, facts, linked, meter } from "./dom.js";
import { placeOf } from "./figures.js";
import { gapsOf } from "./gaps.js";
import { brief, capital, counted, exact, fixed, growth, percent, signed, unitOf } from "./numbers.js";
import { awaited, ownPassages, peersPassages } from "./passages.js";
import { host } from "./state.js";
import { seriesOf } from "./trends.js";

const WHY_NO_VALUE = {
  unsure: "The report has candidates, but none was sure enough to be chosen.",
  not_found: "esglean found no such figure, and no reviewer has checked. That does not mean zero, and it may still be in the report.",
  not_disclosed: "A reviewer looked, and the company does not disclose it.",
};

const titled = (row, year, title) => [
  el("p", { class: "whose" }, linked(host.links.company?.(row), el("b", {}, row.company)), ` ${year}`),
  el("h2", {}, title),
];
const tile = (name, value, below) => el("div", {}, el("dt", {}, name), el("dd", {}, el("b", {}, value), el("small", {}, below)));
const noticed = (note) => el("p", { class: "notice small" }, coded(note));
const wayTo = (href, words) => href && el("a", { class: "button small", href }, words);

/** The formula, with this cell's numbers in it. */
function worked(cell) {
  const terms = data.formula.split(" = ")[1].replace(/[a-z]+/g, (name) => `${fixed(cell[name], 2)} ${name}`);
  return el("p", { class: "formula" }, el("code", {}, `${terms} = ${fixed(cell.risk)}`));
}

export function topicEvidence({ row, topic, year = row.year }) {
  const head = [titled(row, year, topic.name), el("p", { class: "muted small" }, topic.description), topic.rough && noticed(data.rough_topic)];
  const review = wayTo(host.links.review?.(row, topic, year), "Review this topic");
  if (year !== row.year) {
    const coverage = tile("Coverage", brief(coverageIn(row, topic, year)), "per 100 passages");
    return [head, el("dl", { class: "tiles" }, coverage), ownPassages(row, topic, year), el("p", {}, review)];
  }
  const cell = cellOf(row, topic);
  const counts = [
    `${fixed(cell.passages)} of its ${counted(row.length, "ESG passage")}`,
    cell.passages && cell.deeds != null && `${fixed(cell.deeds)} with an action or a figure`,
    cell.accepted && `${fixed(cell.accepted)} accepted`,
    cell.rejected && `${fixed(cell.rejected)} more rejected`,
  ];
  return [
    head,
    el(
      "dl",
      { class: "tiles" },
      tile("Coverage", brief(cell.passages && (cell.coverage || 0.01)), cell.peer_median == null ? "no median" : `median ${brief(cell.peer_median)}`),
      tile("Percentile", fixed(cell.percentile), counted(row.peer_count, "peer")),
      tile("Risk", fixed(cell.risk), `weight ${percent(cell.weight, cell.weight && cell.weight < 0.095 ? 1 : 0)}`),
      tile("Change", signed(cell.change, 1), yearBefore(row) ? `since ${yearBefore(row)}` : "first year"),
    ),
    cell.risk != null && worked(cell),
    cell.passages + cell.rejected > 0 && el("p", { class: "muted small" }, `${counts.filter(Boolean).join("; ")}.`),
    cell.gap > 0 && noticed(`A gap: ${cell.reporting_peers} of its ${counted(row.peer_count, "peer")} ${cell.reporting_peers === 1 ? "reports" : "report"} on this topic, and it does not.`),
    row.notes.map(noticed),
    ownPassages(row, topic, year),
    !cell.reported && peersPassages(row, topic),
    el("p", {}, review),
  ];
}

function figureFacts(row, metric, figure) {
  const hasValue = figure.value != null;
  return [
    hasValue ? el("p", { class: "big" }, exact(figure.value), " ", el("small", {}, unitOf(metric))) : el("p", {}, WHY_NO_VALUE[figure.state]),
    figure.flags.map((flag) => noticed(`To check: ${flag}`)),
    facts([
      ["Review", `${capital(data.states[figure.state])}${figure.reviewer ? ` by ${figure.reviewer}` : ""}`],
      [figure.state === "typed" ? "Typed as" : "Printed as", figure.printed && el("mark", {}, figure.printed)],
      [hasValue ? "Source" : figure.page ? "Best candidate" : "Looked in", placeOf(figure) || null],
      ["Boundary", figure.boundary],
      ["Percentile", figure.percentile == null ? null : `${fixed(figure.percentile)}, among ${counted(figure.peer_count, "peer")} with a value. High is large, not good.`],
      ["Change", figure.change == null ? null : `${growth(figure.change)} since the last value`],
    ]),
    el("p", {}, wayTo(host.links.figure?.(row, metric, figure.year), "Open it on its page")),
  ];
}

export function figureEvidence({ row, metric, year }) {
  const compared = figureOf(row, metric);
  const shown = year ?? compared.year;
  const line = (one) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, String(one.year)),
      el("td", { class: "number" }, one.value == null ? "" : exact(one.value)),
      el("td", { class: "muted" }, [data.states[one.state], one.flags.length && "to check", one.page && placeOf(one)].filter(Boolean).join(" · ")),
    );
  const content = async () => {
    const years = (await seriesOf(metric)).get(row.company) ?? new Map();
    const others = [...years.values()].filter((one) => one.year !== shown).sort((a, b) => b.year - a.year);
    const figure = shown === compared.year ? compared : years.get(shown);
    return [
      figure ? figureFacts(row, metric, figure) : el("p", {}, `It has no report of ${shown}, and no other gives this figure.`),
      others.length > 0 && [el("h3", {}, "Other years"), el("table", { class: "lines" }, others.map(line))],
    ];
  };
  return [titled(row, shown, metric.name), awaited(content)];
}

export function companyEvidence({ row }, open) {
  const opener = (topic, classes) => el("button", { class: classes, onclick: () => open({ row, topic }) }, topic.name);
  const points = (topic) => field(row, topic, "points");
  const ranked = topics.filter((topic) => field(row, topic, "weight")).sort((a, b) => points(b) - points(a));
  const line = (topic) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, opener(topic, "link")),
      [fixed(field(row, topic, "risk")), percent(field(row, topic, "weight"), 1)].map((text) => el("td", { class: "number" }, text)),
      el("td", { class: "number" }, meter(points(topic) / (points(ranked[0]) || 1)), fixed(points(topic), 1)),
    );
  const headings = ["Topic", "Risk", "Weight", "Adds"].map((name, place) => el("th", { scope: "col", class: place > 0 && "number" }, name));
  const gaps = gapsOf(row);
  return [
    titled(row, row.year, "Disclosure risk"),
    el(
      "dl",
      { class: "tiles" },
      tile("Risk", fixed(row.risk), "of 100"),
      tile("Peers", fixed(row.peer_count), row.too_few_peers ? "too few" : "companies"),
      tile("Gaps", field(row, topics[0], "percentile") == null ? fixed(null) : fixed(gaps.length), `of ${topics.length} topics`),
      tile("Length", fixed(row.length), "passages"),
    ),
    row.notes.map(noticed),
    el("p", { class: "muted small" }, "From ", row.reports.map((id, place) => [place > 0 && ", ", linked(host.links.report?.(id), data.files[id])]), "."),
    gaps.length > 0 && [el("h3", {}, "Gaps"), el("p", { class: "chips" }, gaps.map((topic) => opener(topic, `chip ${topic.group}`)))],
    row.risk != null && [
      el("h3", {}, data.materiality ? `Weighted by ${data.materiality}` : "With equal weights"),
      el("table", { class: "lines" }, el("tr", {}, headings), ranked.map(line)),
    ],
  ];
}
