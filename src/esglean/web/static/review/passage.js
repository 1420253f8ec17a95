// The passage under review, and then, without holding up a key, what helps to judge it.
import { historyList, signature } from "../deciding/answers.js";
import { redraw } from "../deciding/controls.js";
import { afterPause } from "../deciding/later.js";
import { settled } from "../deciding/outbox.js";
import { meter, reviewer, scoreText, shortened, sourceLink, topicOf } from "../deciding/vocabulary.js";
import { coded, el } from "../dom.js";
import { showDoubt } from "./audit.js";

const PAUSE_MS = 180;
const card = document.getElementById("passage");
const [topicName, description, section, words, source, score, drivers, said, near] = [
  "topic", "description", "section", "words", "source", "score", "drivers", "said", "neighbours",
].map((id) => document.getElementById(id));
const remark = (...text) => el("p", { class: "muted small" }, ...text);
const failing = (part) => (error) => part.replaceChildren(remark(coded(error.message)));
const [explain, compare, recount] = [drivers, near, said].map((part) => afterPause(PAUSE_MS, failing(part)));

export function showPassage(item, isBlind) {
  card.hidden = !item;
  if (!item) return [explain, compare, recount].forEach((cancel) => cancel());
  const { passage, topic: id } = item;
  const topic = topicOf(id);
  Object.assign(card, { className: `judged ${topic.group}`, scrollTop: 0 });
  Object.assign(card.dataset, { passage: passage.id, topic: id });
  topicName.textContent = topic.name;
  description.textContent = topic.description;
  section.textContent = section.title = passage.section.slice(-2).join(" › ");
  Object.assign(words, { textContent: passage.text, lang: passage.report.language });
  source.replaceChildren(sourceLink(passage));
  score.replaceChildren(meter(item.score), el("b", {}, scoreText(item.score)), ...caveats(item));
  for (const part of [drivers, said, near]) part.replaceChildren();
  showDoubt(document.getElementById("doubt"), item.doubt);

  // Reports often hold nearly the same sentence, and it must be plain that this is the next.
  words.parentElement.animate({ backgroundColor: ["var(--rule)", "var(--paper)"] }, 350);

  const path = `/api/passages/${passage.id}`;
  explain(async (ask) => showDrivers(passage.text, (await ask(`${path}/drivers`, { topic: id })).words));
  compare(async (ask) => {
    await settled(); // or the decision just made would be missing
    showNeighbours(await ask(`${path}/neighbours`, { topic: id }));
  });
  showHistory(item, isBlind);
}

/** Only the user's own topics have any. */
function caveats({ rough, has_keyword }) {
  const badge = (kind, title, text) => el("span", { class: `badge ${kind}`, title }, text);
  return [
    rough && badge("warning", "The topic has few decisions. Its scores put passages in order, but are not probabilities yet.", "Uncalibrated"),
    has_keyword === false && badge("no-keyword", "It has none of your keywords, but a similar meaning. Deciding it teaches the topic other wordings.", "No keyword"),
  ].filter(Boolean);
}

/** For a second opinion, others' answers and notes stay out of sight. */
export function showHistory({ passage, topic }, isBlind) {
  recount(async (ask) => {
    const { history } = await ask(`/api/passages/${passage.id}`);
    const list = historyList(history.filter((one) => one.topic === topic && (!isBlind || one.reviewer === reviewer)));
    redraw(said, list && [el("h3", {}, "Decisions and notes"), list]);
  });
}

function showDrivers(text, spans) {
  const letters = [...text]; // the offsets count code points
  const cut = (start, end) => letters.slice(start, end).join("");
  const marked = spans.flatMap(([start, end, weight], at) => {
    const mark = el("mark", {}, cut(start, end));
    mark.style.setProperty("--weight", weight);
    return [cut(spans[at - 1]?.[1] ?? 0, start), mark];
  });
  words.replaceChildren(...marked, cut(spans.at(-1)?.[1] ?? 0));
  const strongest = spans.toSorted((a, b) => b[2] - a[2]).map(([start, end]) => cut(start, end));
  drivers.textContent = spans.length ? `Driven by: ${[...new Set(strongest)].join(", ")}` : "No single word drives the score.";
}

function showNeighbours(neighbours) {
  const line = ({ passage, verdict, similarity }) =>
    el(
      "li",
      {},
      el("p", { dir: "auto" }, shortened(passage.text, 220)),
      el(
        "p",
        { class: "about" },
        el("span", { class: `badge ${verdict.accepted ? "good" : "error"}`, title: signature(verdict) }, verdict.accepted ? "Accepted" : "Rejected"),
        verdict.disputed && el("span", { class: "badge warning" }, "Disputed"),
        sourceLink(passage),
        el("span", { class: "number", title: "Similarity, from 0 to 1" }, `${scoreText(similarity)} alike`),
      ),
      verdict.note && el("p", { class: "note" }, verdict.note),
    );
  const none = remark("None yet. As this topic is reviewed, the most alike appear here.");
  near.replaceChildren(el("h3", {}, "Similar passages, already decided"), neighbours.length ? el("ul", {}, neighbours.map(line)) : none);
}
