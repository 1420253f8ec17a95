// The queue of news labels: one article and one issue at a time.
import { get } from "../api.js";
import { settled } from "../deciding/outbox.js";
import { embedded } from "../deciding/vocabulary.js";
import { coded, counted, el } from "../dom.js";
import { showError } from "../messages.js";
import { onStatus } from "../work.js";
import { Desk } from "./desk.js";

const AHEAD = 20;
const FEWEST_AHEAD = 5;
const RENEW_MS = 30000; // well within a lease
const { query } = embedded("given");
const ending = document.getElementById("ending");
const keyOf = (id, issue) => `${id} ${issue}`;
const answered = new Set();
const articles = new Map(); // as they were shown, so that an undo needs no answer from the server
let items = [];
let last = null; // the server's latest answer
let asked = 0;

const desk = new Desk(["news", query], {
  maySkip: true,
  answered(issue) {
    const [onScreen] = items;
    answered.add(keyOf(desk.article.id, issue));
    items = items.filter(isOpen);
    if (items[0] !== onScreen) showFirst();
    if (items.length < FEWEST_AHEAD) fill();
  },
  async undone({ decision, context }) {
    answered.delete(keyOf(decision.article, decision.issue));
    const article = articles.get(decision.article) ?? (await get(`/api/news/${decision.article}`).catch(showError));
    if (!article?.text) return;
    items = [{ article, issue: context.asked }, ...items.filter((one) => one.article.id !== article.id || one.issue !== context.asked)];
    showFirst();
  },
});

function isOpen({ article, issue }) {
  return !answered.has(keyOf(article.id, issue));
}

function showFirst() {
  const [item] = items;
  if (item) articles.set(item.article.id, item.article);
  desk.show(item?.article, item?.issue);
  ending.hidden = Boolean(item) || !last?.isEnd;
  if (ending.hidden) return;
  const held = last.held ? `Other reviewers have ${counted(last.held, "label")}.` : "";
  ending.replaceChildren(
    el("h2", {}, "Nothing is left to review here"),
    el("p", {}, coded([last.remark, held].join(" ").trim() || "Retraining learns from your decisions.")),
    el("a", { class: "button", href: "/models" }, "Go to Models"),
  );
}

async function fill() {
  const mine = ++asked;
  await settled();
  // A disputed label stays in the queue until the others give way.
  const limit = Math.min(AHEAD + (query.show === "new" ? 0 : answered.size), 200);
  const answer = await get("/api/news/queue", { ...query, limit }).catch((error) => void showError(error));
  if (!answer || mine !== asked) return;
  const [onScreen] = items;
  const fresh = answer.items.filter((one) => isOpen(one) && (one.article.id !== onScreen?.article.id || one.issue !== onScreen.issue));
  items = onScreen ? [onScreen, ...fresh] : fresh;
  last = { ...answer, isEnd: !fresh.length };
  if (!onScreen) showFirst();
}

document.getElementById("scope").addEventListener("change", ({ currentTarget }) => currentTarget.submit());
onStatus((_, ended) => ended && fill());
setInterval(() => document.hidden || fill(), RENEW_MS);
showFirst();
fill();
