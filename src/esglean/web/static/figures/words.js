// A figure's value, state and address, as every list shows them.
import { link } from "../api.js";
import { embedded } from "../deciding/vocabulary.js";
import { el } from "../dom.js";

const { metrics, states } = embedded("figure-words");
const WITHOUT_A_VALUE = { unsure: "Unsure", not_found: "Not found", not_disclosed: "Not disclosed" };
const REVIEWED = { accepted: "Accepted", picked: "Picked", typed: "Typed", not_disclosed: "Confirmed" };

/** A decision may outlive its metric. */
export const metricOf = (id) => metrics[id] ?? { name: id, unit: "" };
export const ownerOf = (figure) => figure.company ?? figure.source;
export const titleOf = (figure) => `${metricOf(figure.metric).name}, ${[ownerOf(figure), figure.year].filter(Boolean).join(" ")}`;
export const valueText = (figure) => figure.amount ?? WITHOUT_A_VALUE[figure.state];

/** Zero is set like any number, and never like the words that stand for none. */
export const valueOf = (figure) => el("span", { class: "value", "data-state": figure.state }, valueText(figure));

export const stateBadge = ({ state }) =>
  el("span", { class: `badge state ${REVIEWED[state] ? "good" : "open"}` }, REVIEWED[state] ? `✓ ${REVIEWED[state]}` : "Not reviewed");

const sign = (kind, title, letter) => el("span", { class: `sign ${kind}`, title, role: "img", "aria-label": title }, letter);
export const flagSign = (flags) => flags.length > 0 && sign("flagged", `To check: ${flags.map((flag) => flag.message).join(" ")}`, "!");

/** For lists, where there is no room for the badges. */
export function signs({ state, flags, disputed }) {
  return el(
    "span",
    { class: "signs" },
    disputed && sign("disputed", "Reviewers disagree", "≠"),
    flagSign(flags),
    sign(REVIEWED[state] ? "reviewed" : "open", states[state], REVIEWED[state] && "✓"),
  );
}

export const cellAddress = ({ company, report, year, metric }, more) =>
  link("/figures/cell", { company, report: company ? null : report, year, metric, ...more });
