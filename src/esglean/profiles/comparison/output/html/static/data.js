// The comparison, unpacked from what payload.py wrote.
import { byId } from "./dom.js";

export const data = JSON.parse(byId("comparison").textContent);
export const { rows, topics, metrics } = data;
const INTEGERS = { 8: Int8Array, 16: Int16Array, 32: Int32Array };
const unpackedColumns = {};

export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

for (const list of [rows, topics, metrics]) list.forEach((one, place) => (one.place = place));
let trendsBefore = 0;
for (const row of rows) {
  Object.assign(row, { folded: folded(row.company), firstTrend: trendsBefore });
  trendsBefore += row.years.length * topics.length;
}

function unpackColumn({ scale, bits, base64 }) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  const [numbers, missing] = [new INTEGERS[bits](bytes.buffer), -(2 ** (bits - 1))];
  return (place) => (numbers[place] === missing ? null : numbers[place] / scale);
}

const numberIn = (name, place) => (unpackedColumns[name] ??= unpackColumn(data.cells[name]))(place);

/** One field of a company's cell on a topic, or null where it cannot be known. */
export const field = (row, topic, name) => numberIn(name, row.place * topics.length + topic.place);

export const cellOf = (row, topic) =>
  Object.fromEntries(Object.keys(data.cells).filter((name) => name !== "trend").map((name) => [name, field(row, topic, name)]));

/** Null for a year in which the company has no report. */
export function coverageIn(row, topic, year) {
  const place = row.years.indexOf(year);
  return place < 0 ? null : numberIn("trend", row.firstTrend + topic.place * row.years.length + place);
}

export const yearBefore = (row) => row.years[row.years.indexOf(row.year) - 1];

function unpackFigure(fields) {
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
