// Lists of passages: a company's own, and those of its peers.
import { data, field, peersOf, rows } from "./data.js";
import { coded, el, fill, linked } from "./dom.js";
import { placeOf } from "./figures.js";
import { counted, fixed } from "./numbers.js";
import { host } from "./state.js";

const FIRST_PASSAGES = 12;
const MOST_PEERS = 6;

function passageItem(passage, topic, row) {
  const href = host.links.passage?.(passage, topic);
  const kind = passage.kind && el("span", { class: "badge" }, data.kinds[passage.kind]);
  const review = passage.accepted
    ? el("span", { class: "chip accepted" }, "Accepted")
    : el("span", { class: "badge", title: "The model’s score" }, `${fixed(passage.score, 2)}, not reviewed`);
  return el(
    "li",
    {},
    row && el("p", { class: "whose" }, el("b", {}, row.company), ` ${row.year}`),
    linked(href, passage.text, { class: "passage" }),
    el("p", { class: "source" }, el("span", {}, placeOf(passage)), el("span", {}, kind, " ", review)),
  );
}

/** Returns the section at once, and fills it when `content` has come. */
export function awaited(content, section = el("section", {}, el("p", { class: "muted small" }, "Loading…"))) {
  content().then(
    (parts) => fill(section, parts),
    (error) => {
      const again = el("button", { class: "small", onclick: () => awaited(content, section) }, "Try again");
      fill(section, el("p", { class: "notice error", role: "alert" }, coded(error.message), " ", again));
    },
  );
  return section;
}

export function ownPassages(row, topic, year) {
  const content = (limit) => async () => {
    const [found] = await host.passages([{ row, year }], topic, limit);
    if (!found) return el("p", { class: "muted small" }, `This page holds the passages of ${row.year} only. The app has every year’s.`);
    const { total, best } = found;
    if (!total) return el("p", { class: "muted small" }, `No passage on this topic was found in its reports of ${year}.`);
    const more = async () => {
      fill(section, await content(limit * 5)().catch((error) => [...section.children, el("p", { class: "notice error" }, coded(error.message))]));
      section.querySelectorAll(".passage")[best.length]?.focus();
    };
    const hasMore = host.links.passage && best.length === limit && limit < total;
    return [
      el("h3", {}, best.length < total ? `The best ${fixed(best.length)} of ${counted(total, "passage")}` : counted(total, "passage")),
      el("ol", { class: "passages own" }, best.map((one) => passageItem(one, topic))),
      hasMore && el("button", { class: "small", onclick: more }, "Show more"),
    ];
  };
  const section = awaited(content(FIRST_PASSAGES));
  return section;
}

/** From those that say the most. A company without such peers hears from the other companies. */
export function peersPassages(row, topic) {
  const reporting = (list) => list.filter((one) => one !== row && field(one, topic, "reported"));
  const peers = reporting(peersOf(row));
  const chosen = (peers.length ? peers : reporting(rows))
    .sort((a, b) => field(b, topic, "coverage") - field(a, topic, "coverage"))
    .slice(0, MOST_PEERS);
  const why = !row.peer_count ? "It has no peers." : field(row, topic, "reporting_peers") ? "Its peers that report on this are not on this page." : "None of its peers reports on this either.";
  const remark = !peers.length && el("p", { class: "muted small" }, why);
  if (!chosen.length) return el("section", {}, remark);
  return awaited(async () => {
    const found = await host.passages(chosen.map((one) => ({ row: one, year: one.year })), topic, 1);
    const items = found.map((cell, place) => cell?.best[0] && passageItem(cell.best[0], topic, chosen[place]));
    return [remark, el("h3", {}, peers.length ? "What its peers say" : "What other companies say"), el("ol", { class: "passages peers" }, items)];
  });
}
