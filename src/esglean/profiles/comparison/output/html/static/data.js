// The comparison, unpacked from what payload.py wrote.
import { byId } from "./dom.js";

export const data = JSON.parse(byId("comparison").textContent);
export const { rows, topics, metrics } = data;
const MEASURED = Object.entries(data.scales).map(([name, scale], place) => [name, { place, scale: scale || 1 }]);
const FIELDS = new Map(MEASURED);

export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

for (const list of [rows, topics, metrics]) list.forEach((one, place) => (one.place = place));
for (const row of rows) row.folded = folded(row.company);

/** One field of a company's cell on a topic, or null where it cannot be known. */
export function field(row, topic, name) {
  const { place, scale } = FIELDS.get(name);
  return row.cells[place] && row.cells[place][topic.place] / scale;
}

export const cellOf = (row, topic) => Object.fromEntries(MEASURED.map(([name]) => [name, field(row, topic, name)]));

/** Null for a year in which the company has no report. */
export function coverageIn(row, topic, year) {
  const place = row.years.indexOf(year);
  return place < 0 ? null : row.trend[place][topic.place] / data.scales.coverage;
}

export const yearBefore = (row) => row.years[row.years.indexOf(row.year) - 1];

export function unpackFigure(fields) {
  const figure = Object.fromEntries(data.figure_fields.map((name, place) => [name, fields[place] ?? null]));
  return Object.assign(figure, { flags: figure.flags ?? [], source: data.files[figure.report] });
}

export const figureOf = (row, metric) => unpackFigure(row.figures[metric.place]);

/** From `series_json`: for one metric, a Map from each company to a Map of its figures by year. */
export function unpackSeries({ series, files }, metric) {
  Object.assign(data.files, files);
  const byYear = (figures) => new Map(figures.map(unpackFigure).map((one) => [one.year, one]));
  return new Map((new Map(series).get(metric.id) ?? []).map(([company, figures]) => [company, byYear(figures)]));
}

/** Those of its peers that are on this page. */
export const peersOf = (row) =>
  rows.filter((other) => other !== row && (data.peers !== "sector" || (row.sector && other.sector === row.sector)));
