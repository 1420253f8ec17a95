// What is known of the figure on screen: its value, candidates, other years and history.
import { link } from "../api.js";
import { signature } from "../deciding/answers.js";
import { button, keyHint, redraw } from "../deciding/controls.js";
import { meter, reviewer, scoreText } from "../deciding/vocabulary.js";
import { counted, el } from "../dom.js";
import { typeset, wrappedRow } from "../sheet/typeset.js";
import { cellAddress, flagSign, metricOf, ownerOf, signs, stateBadge, valueOf } from "./words.js";

const [summary, rivals, years, history] = ["summary", "rivals", "years", "history"].map((id) => document.getElementById(id));
const FIRST_RIVALS = 5;
const WAYS = { accepted: "Accepted", picked: "Picked", typed: "Typed" };
const ANSWERS = { reject: "Not disclosed", skip: "Skipped", note: "Noted" };

const flagList = (flags) =>
  flags.length > 0 && el("ul", { class: "flags notice" }, flags.map(({ code, message }) => el("li", { "data-flag": code }, message)));

/** A row stands under its headers. */
export function quoted(passage, spots, language) {
  if (passage.cells.length) return el("div", { class: "quote", lang: language }, wrappedRow(passage, spots));
  const { lines, draw } = typeset([passage]);
  draw(spots.map((spot) => ({ ...spot, passage: passage.id })));
  return el("div", { class: "quote", lang: language }, lines);
}

export function drawSummary({ figure, why, methods, history: log }) {
  const owner = figure.company ? link("/company", { name: figure.company }) : `/reports/${figure.report}`;
  const latest = new Map(log.filter((one) => !one.undone && ["accept", "reject"].includes(one.answer)).map((one) => [one.reviewer, one]));
  const opinion = (one) => el("li", {}, `${one.reviewer === reviewer ? "You" : one.reviewer}: `, el("b", {}, one.amount ?? "not disclosed"));
  redraw(
    summary,
    el("p", { class: "label" }, el("a", { href: owner }, ownerOf(figure)), ` · ${figure.year ?? "year not stated"}`),
    el("h2", {}, metricOf(figure.metric).name),
    el("p", { class: "standing" }, valueOf(figure), stateBadge(figure), figure.disputed && el("span", { class: "badge error" }, "Disputed")),
    el("p", { class: "muted small" }, why),
    figure.amount === null && methods.map((one) => el("p", { class: "small" }, el("a", { href: cellAddress(one) }, metricOf(one.metric).name), ": ", valueOf(one))),
    figure.note && el("p", { class: "note" }, figure.note),
    figure.disputed && el("ul", { class: "opinions notice error" }, [...latest.values()].map(opinion)),
    figure.amount !== null && flagList(figure.flags),
  );
}

/** The one on show is opened up. A long list is cut until `isWhole`. */
export function drawRivals(cell, shown, { isWhole, choose, unfold }) {
  const { candidates, figure, reports } = cell;
  const hasSeveralSources = new Set(candidates.map((one) => one.report)).size > 1;
  const count = isWhole || candidates.indexOf(shown) >= FIRST_RIVALS || candidates.length === FIRST_RIVALS + 1 ? candidates.length : FIRST_RIVALS;
  const line = (one, at) => {
    const report = reports.find(({ id }) => id === one.report);
    const source = [hasSeveralSources && (report.year ? `${report.year} report` : report.name), one.page && `p. ${one.page}`];
    const isTyped = one.stands && figure.state === "typed";
    const label = [
      keyHint(at < 9 && String(at + 1)) ?? el("span"),
      el("span", { class: "amount" }, el("b", {}, one.amount), one.stands && el("span", { class: "badge good" }, "Key figure"), flagSign(one.flags)),
      el("span", { class: "muted small" }, source.filter(Boolean).join(", ")),
      el("span", { class: "score", title: !isTyped && "How likely this number is the key figure, from 0 to 1" }, isTyped ? "typed" : [meter(one.score), scoreText(one.score)]),
    ];
    const head = button(`rival ${one.id}`, label, null, () => choose(one), { "aria-expanded": String(one === shown) });
    return el("li", { "aria-current": one === shown && "true" }, head, one === shown && details(one, report, isTyped));
  };
  const more = count < candidates.length && button("more", `Show ${candidates.length - count} more`, null, unfold, { class: "quiet small" });
  const title = candidates.length === 1 && candidates[0].stands ? "Source" : counted(candidates.length, "candidate");
  redraw(rivals, candidates.length > 0 && [el("h3", {}, title), el("ol", {}, candidates.slice(0, count).map(line)), more]);
  const [quote, mark] = [".quote > p", ".quote > p .shown"].map((selector) => rivals.querySelector(selector));
  if (mark) quote.scrollTo(0, mark.offsetTop - quote.clientHeight / 2);
}

function details(one, report, isTyped) {
  const { passage, method, boundary, span } = one;
  const facts = [
    [isTyped ? "Typed as" : "Printed as", one.printed],
    ["Boundary", boundary ?? (!isTyped && el("span", { class: "muted" }, "not stated"))],
    ["Method", method && `${method}-based`],
    ["Year", one.year === null && "not stated"],
    ["Section", passage?.section.slice(-2).join(" › ")],
  ];
  const fact = ([name, said]) => [el("dt", {}, name), el("dd", { dir: "auto" }, said)];
  return el(
    "div",
    { class: "details" },
    passage && quoted(passage, [{ span, kind: "shown" }], report.language),
    el("dl", {}, facts.filter(([, said]) => said).flatMap(fact)),
    !one.stands && flagList(one.flags),
  );
}

export function drawYears({ figure, years: all }) {
  const most = Math.max(...all.map((one) => one.value ?? 0)) || 1;
  const line = (other) => {
    const one = other.year === figure.year ? figure : other;
    const address = { href: cellAddress(one), "aria-current": one === figure && "true" };
    return el("a", address, el("span", {}, String(one.year ?? "–")), one.value === null ? el("span") : meter(Math.min(one.value / most, 1)), valueOf(one), signs(one));
  };
  redraw(years, all.some((one) => one.year !== figure.year) && [el("h3", {}, "Year by year"), ...all.map(line)]);
}

/** Latest first. The log keeps what was taken back, and so does this. */
export function drawHistory({ history: log }, withdraw) {
  const line = (one) => {
    const said = one.amount ? `${WAYS[one.way]} ${one.amount}` : ANSWERS[one.answer];
    const undo = one.reviewer === reviewer && !one.undone && button(`withdraw ${one.id}`, "Undo", null, () => withdraw(one.id, said), { class: "plain" });
    const sign = el("span", { class: "muted" }, signature(one), undo && " · ", undo);
    return el("li", {}, one.undone ? el("span", { class: "muted" }, el("s", {}, said), " (undone)") : el("span", {}, said), sign, one.note && el("p", { class: "note" }, one.note));
  };
  redraw(history, log.length > 0 && [el("h3", {}, "History"), el("ul", { class: "history" }, log.toReversed().map(line))]);
}
