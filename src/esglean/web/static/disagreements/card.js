// One disputed passage: what each reviewer said, and the buttons for one's own answer.
import { button, kindButtons } from "../deciding/controls.js";
import { goalChip, kindName, reviewer, sourceLink, topicChip, when } from "../deciding/vocabulary.js";
import { counted, el } from "../dom.js";

function said({ question, answer, value, passages }) {
  if (question === "kind") return el("span", { class: "badge" }, kindName(value));
  const words = question === "topic" ? ["Accepted", "Rejected"] : [`An initiative of ${counted(passages.length, "passage")}`, "Not an initiative"];
  return el("span", { class: `badge ${answer === "accept" ? "good" : "error"}` }, words[answer === "accept" ? 0 : 1]);
}

function opinion(decision, counts, agree) {
  const isOwn = decision.reviewer === reviewer;
  const isInitiative = decision.question === "initiative";
  return el(
    "li",
    { class: counts && "counts" },
    el("b", {}, decision.reviewer, isOwn && el("span", { class: "muted" }, " (you)")),
    said(decision),
    el("span", { class: "muted small when" }, counts && el("strong", {}, "Counts"), when(decision.made_at)),
    isInitiative && decision.value?.length > 0 && el("p", { class: "goals" }, decision.value.map(goalChip)),
    decision.note && el("p", { class: "note" }, decision.note),
    isInitiative && !isOwn && button(`agree ${decision.id}`, `Agree with ${decision.reviewer}`, null, () => agree(decision), { class: "small" }),
  );
}

export function opinions({ decisions, isSettled }, agree) {
  if (isSettled) return el("p", { class: "notice good" }, "Settled: the reviewers no longer differ.");
  return el("ul", {}, decisions.map((one) => opinion(one, one === decisions.at(-1), agree)));
}

export function choices({ question, own }, answer, changeKind) {
  if (question === "kind") return kindButtons(own?.value, changeKind);
  const labels = question === "topic" ? ["Accept", "Reject"] : ["An initiative", "Not one"];
  return ["accept", "reject"].map((given, at) =>
    button(given, labels[at], given[0], () => answer(given), { class: given, "aria-pressed": String(own?.answer === given) }),
  );
}

/** Its note keeps what is typed, so only `.opinions` and `.choices` are drawn again. */
export function card({ passage, question, topic }) {
  const subject = topic ? topicChip(topic) : el("span", { class: "badge" }, question === "kind" ? "Kind" : "Initiative");
  const note = el("textarea", { rows: 1, maxlength: 10000, "aria-label": "Note", placeholder: "A note, to go with your decision" });
  return el(
    "article",
    { class: "card dispute", "data-passage": passage.id },
    el("div", {}, el("p", { class: "about" }, subject, sourceLink(passage)), el("blockquote", { dir: "auto", lang: passage.report.language }, passage.text)),
    el("div", { class: "opinions" }),
    el("label", { class: "noting" }, note, el("kbd", { "aria-hidden": "true" }, "n")),
    el("div", { class: "choices" }),
  );
}
