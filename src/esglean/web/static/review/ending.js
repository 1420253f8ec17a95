// What stands in the passage's place when there is none.
import { link } from "../api.js";
import { coded, el } from "../dom.js";
import { auditButton } from "./audit.js";

const ending = document.getElementById("ending");
const FINISHED = {
  new: ["This queue is finished", "Every passage in it is reviewed, or you skipped it."],
  skipped: ["No skipped passages are left", "Those that you skip wait here until you decide them."],
  others: ["Nothing needs your second opinion", "Passages appear here once another reviewer has decided them, and you have not."],
  disputed: ["No disputed passages are left", "Passages appear here when two reviewers decide differently."],
  doubted: ["No doubted decisions are waiting", "An audit puts the likeliest mistakes here. One that you skip comes back next time."],
};
const audit = auditButton();
const HELD = ["The rest is with another reviewer", "Their passages come to you if they do not decide them for a few minutes."];

export function showEnding({ current, state, error }, query) {
  ending.hidden = Boolean(current);
  const drawn = current ? "" : `${state} ${error?.message}`;
  if (current || drawn === ending.dataset.drawn) return;
  ending.dataset.drawn = drawn;
  if (state === "loading") return ending.replaceChildren(el("progress", { "aria-label": "Fetching passages" }));
  const [title, text] = { failed: ["The queue could not be fetched", error?.message], held: HELD }[state] ?? FINISHED[query.show];
  const other = query.show === "new" ? ["skipped", "See the skipped"] : ["new", "Review new passages"];
  const ways = el(
    "div",
    { class: "toolbar" },
    el("a", { class: "button primary", href: "/review" }, "Choose a topic"),
    el("a", { class: "button", href: link("/review", { ...query, show: other[0] }) }, other[1]),
    query.show === "doubted" && audit,
  );
  ending.replaceChildren(el("h2", {}, title), el("p", {}, coded(text)), ...(state === "failed" ? [] : [ways]));
}
