// Topics, kinds and goals by their ids, and the small parts that show them.
import { el } from "../dom.js";

export const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

const given = embedded("vocabulary");
const byId = new Map(given.topics.map((topic) => [topic.id, topic]));
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const { reviewer, topics, kinds, goals } = given;
export const ANSWERED = { accept: "Accepted", reject: "Rejected", skip: "Skipped", note: "Noted" };

/** A decision may outlive its topic's place in the list. */
export const topicOf = (id) => byId.get(id) ?? { id, name: id, group: "", description: "" };
export const kindName = (id) => kinds.find((kind) => kind.id === id)?.name ?? id;
export const who = (name) => (name === reviewer ? "you" : name);
export const when = (timestamp) => MOMENT.format(new Date(timestamp));
export const scoreText = (score) => score?.toFixed(2) ?? "";
export const shortened = (text, most = 60) =>
  text.length > most ? `${[...text].slice(0, most - 1).join("").trimEnd()}…` : text;

export function topicChip(id, verdict) {
  const { name, group } = topicOf(id);
  const states = verdict ? [verdict.accepted ? "accepted" : "rejected", verdict.disputed && "disputed"] : [];
  const state = states.filter(Boolean).join(" ");
  return el("span", { class: `chip ${group} ${state}`, title: state || null }, name);
}

export function goalChip(number) {
  const goal = goals.find((one) => one.number === number);
  const dot = el("i");
  dot.style.background = goal.colour;
  return el("span", { class: "goal" }, dot, `${number} ${goal.name}`);
}

export function meter(share) {
  const bar = el("span", { class: "meter", "aria-hidden": "true" });
  bar.style.setProperty("--share", `${Math.round(100 * (share ?? 0))}%`);
  return bar;
}

export function pageName({ page, page_label: label }) {
  if (!page) return "";
  return label && label !== String(page) ? `page ${page} (printed ${label})` : `page ${page}`;
}

export const addressOf = (passage) => `/reports/${passage.report.id}?passage=${passage.id}`;

export function sourceLink(passage) {
  const { company, year, name } = passage.report;
  const parts = [company ?? name, year, pageName(passage)];
  return el("a", { href: addressOf(passage), title: name }, parts.filter(Boolean).join(" · "));
}
