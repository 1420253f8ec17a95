// The columns that every view starts with. An item of a view has the company as its `row`.
import { el, linked } from "./dom.js";
import { fixed } from "./numbers.js";
import { colourOf, keyed, MEASURES, swatch } from "./scales.js";
import { host } from "./state.js";

const OUT_OF_TAB_ORDER = { tabindex: -1 }; // the arrow keys reach it, and Enter follows it

export const COMPANY = {
  key: "company", name: "Company", class: "name", isText: true,
  value: ({ row }) => row.company,
  draw: ({ row }) =>
    el("th", { scope: "row", class: "name", title: row.company }, linked(host.links.company?.(row), row.company, OUT_OF_TAB_ORDER)),
  opens: ({ row }) => ({ row }),
};

export const SECTOR = {
  key: "sector", name: "Sector", class: "sector", isText: true,
  value: ({ row }) => row.sector,
  draw: ({ row }) =>
    el("td", { class: "sector", title: row.sector }, row.sector && linked(host.links.sector?.(row.sector), row.sector, OUT_OF_TAB_ORDER)),
};

export const YEAR = {
  key: "year", name: "Year", class: "year",
  value: ({ row }) => row.year,
  draw: ({ row }) => el("td", { class: "year opens" }, String(row.year)),
  opens: ({ row }) => ({ row }),
};

export const RISK = {
  key: "risk", name: "Risk", class: "overall", hint: "The company’s disclosure risk, from 0 to 100. Lower is better.",
  value: ({ row }) => row.risk,
  draw: ({ row }) =>
    el(
      "td",
      { class: `overall opens ${colourOf(MEASURES.risk, row.risk)}`, title: row.notes.join("\n") || null },
      row.too_few_peers && row.risk != null && "≈",
      fixed(row.risk),
    ),
  opens: ({ row }) => ({ row }),
};

export const roughKey = (shown) =>
  shown.some((row) => row.too_few_peers) && [
    shown.some((row) => row.too_few_peers && row.risk != null) && keyed(swatch("bare", "≈"), "Rough: too few peers"),
    shown.some((row) => row.risk == null) && keyed(swatch("unknown", "–"), "No risk score: too few peers"),
  ];
