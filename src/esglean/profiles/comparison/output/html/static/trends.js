// One topic or one key figure, for each company over the years.
import { COMPANY, SECTOR } from "./columns.js";
import { coverageIn, figureOf, metrics, rows, topics, unpackSeries } from "./data.js";
import { el, svg } from "./dom.js";
import { figureCell, figureKeys, flagMark } from "./figures.js";
import { brief, growth, NONE, signed, unitOf } from "./numbers.js";
import { colourOf, keyed, meaningKey, MEASURES, scaleKey, swatch } from "./scales.js";
import { host, state } from "./state.js";

const [LINE_WIDTH, LINE_HEIGHT, LINE_MARGIN] = [84, 24, 3];
const loadedSeries = new Map();

export async function seriesOf(metric) {
  if (!loadedSeries.has(metric)) loadedSeries.set(metric, unpackSeries(await host.series(metric), metric));
  return loadedSeries.get(metric);
}

/** It starts from zero, so that a small change looks small. */
function sparkline(points) {
  const size = { class: "spark", width: LINE_WIDTH, height: LINE_HEIGHT, "aria-hidden": "true" };
  if (points.length < 2) return svg("svg", size);
  const [first, last] = [points[0][0], points.at(-1)[0]];
  const values = points.map(([, value]) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const along = (share, size) => LINE_MARGIN + share * (size - 2 * LINE_MARGIN);
  const dot = ([year, value]) => [
    along((year - first) / (last - first), LINE_WIDTH),
    along(1 - (value - low) / (high - low || 1), LINE_HEIGHT),
  ];
  const dots = points.map(dot);
  return svg(
    "svg",
    size,
    svg("polygon", { points: [dot([first, 0]), ...dots, dot([last, 0])].join(" ") }),
    svg("polyline", { points: dots.join(" ") }),
    dots.map(([cx, cy]) => svg("circle", { cx, cy, r: 2 })),
  );
}

function ofTopic(topic) {
  return {
    name: `Coverage of ${topic.name} by year`,
    unit: "per 100",
    yearsOf: (row) => row.years,
    valueIn: (row, year) => coverageIn(row, topic, year),
    drawIn(row, year) {
      const value = coverageIn(row, topic, year);
      return el("td", { class: `opens ${value ? colourOf(MEASURES.coverage, value) : "nothing"}` }, brief(value));
    },
    subject: { topic },
    change: { unit: "in points of coverage", of: (first, last) => last - first, write: (value) => signed(value, 1) },
    legend: [scaleKey(MEASURES.coverage), meaningKey(MEASURES.coverage)],
  };
}

async function ofMetric(metric) {
  const series = await seriesOf(metric);
  const figuresOf = (row) => series.get(row.company) ?? new Map();
  return {
    name: `${metric.name} by year`,
    unit: unitOf(metric),
    yearsOf: (row) => [...figuresOf(row).keys()],
    valueIn: (row, year) => figuresOf(row).get(year)?.value,
    drawIn: (row, year) => figureCell(row, metric, figuresOf(row).get(year), year),
    isFlagged: (row, year) => figuresOf(row).get(year).flags.length > 0,
    subject: { metric },
    change: { of: (first, last) => (first ? (last - first) / Math.abs(first) : null), write: growth },
    legend: figureKeys(),
  };
}

function subjectMenu(chosen) {
  const option = (kind) => (one) => el("option", { value: `${kind}.${one.id}`, selected: one === chosen }, kind === "topic" ? `Coverage of: ${one.name}` : one.name);
  const groups = [...new Set(topics.map((topic) => topic.group))];
  return el(
    "select",
    { id: "of", "aria-label": "Topic or key figure" },
    metrics.length > 0 && el("optgroup", { label: "Key figures" }, metrics.map(option("metric"))),
    groups.map((group) => el("optgroup", { label: `Coverage: ${group}` }, topics.filter((one) => one.group === group).map(option("topic")))),
  );
}

/** A key figure, if one has a trend: a topic's rising line would pass for rising emissions. */
const firstMetric = () => metrics.find((metric) => rows.some((row) => figureOf(row, metric).change != null));

export async function trendsView(shown) {
  const asked = topics.find(({ id }) => `topic.${id}` === state.of);
  const metric = !asked && (metrics.find(({ id }) => `metric.${id}` === state.of) ?? firstMetric());
  const topic = asked ?? topics[0];
  const trend = metric ? await ofMetric(metric) : ofTopic(topic);
  const years = [...new Set(shown.flatMap(trend.yearsOf))].sort((a, b) => a - b);
  const items = shown.map((row) => {
    const points = years.map((year) => [year, trend.valueIn(row, year)]).filter(([, value]) => value != null);
    return { row, points, change: points.length > 1 ? trend.change.of(points[0][1], points.at(-1)[1]) : null };
  });
  const has = (row, year) => trend.yearsOf(row).includes(year);
  const yearColumn = (year) => ({
    key: `year.${year}`, name: String(year), unit: trend.unit, class: metric ? "metric" : "period",
    value: ({ row }) => trend.valueIn(row, year),
    draw: ({ row }) => (has(row, year) ? trend.drawIn(row, year) : el("td", { class: "absent", title: `No report of ${year}` }, NONE)),
    opens: ({ row }) => (has(row, year) ? { row, year, ...trend.subject } : null),
  });
  const span = (points) => points.length > 1 && el("small", {}, `${points[0][0]}–${points.at(-1)[0]}`);
  const flag = (row, points) =>
    points.length > 1 && [points[0], points.at(-1)].some(([year]) => trend.isFlagged?.(row, year)) && flagMark();
  const changeColumn = {
    key: "trend", name: "Trend", unit: `oldest to latest${trend.change.unit ? `, ${trend.change.unit}` : ""}`, class: "trend",
    value: ({ change }) => change,
    draw: ({ row, points, change }) =>
      el("td", { class: "trend opens" }, el("div", {}, sparkline(points), el("b", {}, flag(row, points), trend.change.write(change)), span(points))),
    opens: ({ row }) => ({ row, ...trend.subject }),
  };
  return {
    name: trend.name,
    kind: metric ? "trends figures" : "trends",
    menu: subjectMenu(metric || topic),
    columns: [COMPANY, SECTOR, changeColumn, ...years.map(yearColumn)],
    items,
    legend: [trend.legend, keyed(swatch("bare", NONE), "No report of that year")],
    remark: items.every(({ points }) => points.length < 2) && "No company here has two years of this. Add earlier reports to see a trend.",
  };
}
