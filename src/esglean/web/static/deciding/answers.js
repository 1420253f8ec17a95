// What reviewers said, in words.
import { el } from "../dom.js";
import { ANSWERED, kindName, topicOf, when, who } from "./vocabulary.js";

function inWords({ question, topic, answer, value }) {
  if (question === "kind") return `Kind: ${kindName(value)}`;
  if (question === "figure") return `${answer === "accept" ? "Taken" : ANSWERED[answer]} as a key figure: ${[value.printed, value.year].filter(Boolean).join(", ")}`;
  if (question === "issue") topic = value;
  if (question === "initiative") return answer === "accept" ? "An initiative" : "Not an initiative";
  return `${answer === "note" ? "Note on" : ANSWERED[answer]} ${topicOf(topic).name}`;
}

export const signature = ({ reviewer, made_at }) => `${who(reviewer)}, ${when(made_at)}`;

/** Latest first. A note that went on with an answer is shown once, with the answer. */
export function historyList(decisions, isWanted = () => true) {
  const repeats = (note, other) =>
    other.answer !== "note" && ["reviewer", "topic", "note"].every((name) => other[name] === note[name]);
  const shown = decisions.filter(isWanted).filter((one) => one.answer !== "note" || !decisions.some((other) => repeats(one, other)));
  const line = (one) =>
    el(
      "li",
      {},
      el("span", {}, inWords(one)),
      el("span", { class: "muted" }, signature(one)),
      one.note && el("p", { class: "note" }, one.note),
    );
  return shown.length > 0 && el("ul", { class: "history" }, shown.toReversed().map(line));
}
