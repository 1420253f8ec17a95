// How many relevant passages probably remain, and whether to stop.
import { get } from "../api.js";
import { meter } from "../deciding/vocabulary.js";
import { coded, el } from "../dom.js";

const REST_MS = 1000; // between two counts, which are slow in a large library
const bar = document.getElementById("progress");
const whole = (number) => Math.round(number).toLocaleString("en-GB");
let isCounting = false;
let isStale = false;

export async function updateProgress(scope) {
  isStale = isCounting;
  if (isCounting) return;
  isCounting = true;
  await get("/api/tally", scope).then(show, (error) => bar.replaceChildren(el("p", { class: "muted" }, coded(error.message))));
  setTimeout(() => {
    isCounting = false;
    if (isStale) updateProgress(scope);
  }, REST_MS);
}

function show({ accepted, rejected, flagged, remaining, low, high, found, stage, advice, rough }) {
  const figure = (id, number, label, title) => el("p", { id, class: "figure", title }, el("b", {}, number), " ", el("span", {}, label));
  const range = `relevant left (${whole(Math.floor(low))} to ${whole(Math.ceil(high))})`;
  bar.dataset.stage = stage;
  bar.replaceChildren(
    figure("accepted", whole(accepted), "accepted"),
    figure("rejected", whole(rejected), "rejected"),
    figure("flagged", whole(flagged), flagged === 1 ? "finding not reviewed" : "findings not reviewed", "Flagged by the model, and not decided by anybody"),
    figure("remaining", rough ? "?" : `≈ ${whole(remaining)}`, range, "How many are probably still to be accepted, flagged or not. Nine times in ten, the true count is in the range."),
    el("p", { class: "advice" }, !rough && meter(found), el("span", {}, advice)),
  );
}
