// The queue of figures. A key acts at once on the figure on screen; saving follows behind.
import { onOutcome, settled, waiting } from "../deciding/outbox.js";
import { embedded } from "../deciding/vocabulary.js";
import { shortcuts } from "../keys.js";
import { prefetch } from "../sheet/pictures.js";
import { onStatus } from "../work.js";
import { chooseMetrics, resumeChoice } from "./choosing.js";
import { Desk, fetchCell } from "./desk.js";
import { List } from "./list.js";
import { drawCounts, drawEnding, drawRail } from "./rail.js";
import { pageOf } from "./stage.js";

const AHEAD = 4;
const RETRY_MS = 3000;
const query = embedded("query");
const list = new List(query, draw);
const cells = new Map(); // those that were fetched ahead, by key
const changed = new Set(); // keys of figures whose decisions are on their way
const desk = new Desk(["figures", query], {
  canSkip: true,
  onAnswer(figure, answer) {
    changed.add(figure.key);
    list.answer(figure, answer);
  },
  onUndo(cell, answer) {
    changed.add(cell.figure.key);
    cells.set(cell.figure.key, cell);
    shown = undefined;
    list.go(answer === "note" ? (list.find(cell.figure.key) ?? list.reopen(cell.figure)) : list.reopen(cell.figure));
  },
});
let shown; // the item that the desk has, or is waiting for
let failure = null;
let isFetchingAhead = false;

function draw() {
  if (shown !== list.current) {
    [shown, failure] = [list.current, null];
    desk.show(cells.get(shown?.figure.key) ?? null);
    if (shown) refresh(shown);
  }
  drawRail(list);
  drawCounts(list.totals, query);
  drawEnding(list, query, failure);
  fetchAhead();
}

/** What was fetched ahead may be older than a decision, here or by another reviewer. */
async function refresh(item) {
  const { key } = item.figure;
  cells.delete(key);
  if (changed.has(key) && waiting().length && desk.cell) return; // its outcome asks again
  const cell = await fetchCell(item.figure).catch((error) => ({ error }));
  if (item !== shown || (changed.has(key) && waiting().length && desk.cell)) return;
  failure = desk.cell ? null : cell.error;
  if (failure) setTimeout(() => item === shown && refresh(item), RETRY_MS);
  if (cell.figure) {
    if (!changed.has(key)) item.figure = cell.figure;
    if (!desk.cell) desk.show(cell);
    else if (desk.differsFrom(cell)) desk.update(cell);
  }
  draw();
}

/** One at a time: a browser has six connections, and a decision must find one free. */
async function fetchAhead() {
  const ahead = list.upcoming.slice(0, AHEAD).map((item) => item.figure);
  const figure = ahead.find(({ key }) => !cells.has(key));
  if (isFetchingAhead || !desk.cell) return;
  if (!figure) {
    const firsts = ahead.map(({ key }) => cells.get(key).candidates[0]).filter((one) => one?.boxes.length);
    return prefetch(firsts.map((one) => [one.report, pageOf(one)]));
  }
  isFetchingAhead = true;
  const cell = await fetchCell(figure).catch(() => null);
  isFetchingAhead = false;
  if (!cell) return;
  cells.set(figure.key, cell);
  fetchAhead();
}

/** The list then shows what the server holds, which after a refusal is not what was foreseen. */
async function catchUp() {
  if (waiting().length) return;
  const items = [...changed].map((key) => list.find(key)).filter((item) => item && item !== shown);
  changed.clear();
  list.refill();
  if (shown) refresh(shown);
  for (const item of items) {
    const cell = await fetchCell(item.figure).catch(() => null);
    if (cell && !changed.has(item.figure.key)) item.figure = cell.figure;
  }
  drawRail(list);
}

onOutcome(({ body }, saved) => {
  const isIts = ({ figure }) => changed.has(figure.key) && figure.metric === body.metric && figure.year === body.year && figure.report === body.report;
  if (!saved) for (const item of list.items.filter(isIts)) item.answer = null;
  catchUp();
});
onStatus((_, ended) => ended && (cells.clear(), catchUp()));
document.getElementById("scope").addEventListener("change", ({ currentTarget }) => settled().then(() => currentTarget.submit()));

function step(way) {
  const item = list.current ? list.items[list.items.indexOf(list.current) + way] : list.items.at(way > 0 ? 0 : -1);
  if (item) list.go(item);
}

shortcuts("Figures", [
  ...desk.shortcuts(),
  { keys: ["j", "k"], label: "Next or previous key figure", run: ({ key }) => step(key === "j" ? 1 : -1), repeat: true },
  { keys: "m", label: "Choose the metrics", run: chooseMetrics },
  { keys: "f", label: "Change what to review", run: () => document.querySelector("#scope select").focus() },
]);
draw();
if (!resumeChoice()) list.refill();
