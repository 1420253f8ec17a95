// Around the queue's figure: the list, the counts, and what stands in its place when there is none.
import { link } from "../api.js";
import { button, redraw } from "../deciding/controls.js";
import { coded, counted, el } from "../dom.js";
import { metricOf, ownerOf, signs, valueOf } from "./words.js";

const [rail, left, counts, ending, behind] = ["items", "left", "counts", "ending", "behind"].map((id) => document.getElementById(id));
const FINISHED = {
  new: ["This queue is finished", "Every key figure in it is reviewed, or you skipped it."],
  skipped: ["No skipped key figures are left", "Those that you skip wait here until you decide them."],
  others: ["Nothing needs your second opinion", "Key figures appear here once another reviewer has decided them, and you have not."],
  disputed: ["No disputed key figures are left", "Key figures appear here when two reviewers give different values."],
  all: ["That was the last key figure", "Choose one in the list to see it again."],
};
let revealed = null;

export function drawRail(list) {
  const line = (item) => {
    const { figure, answer } = item;
    const label = [
      el("span", { class: "name" }, metricOf(figure.metric).name),
      signs(figure),
      el("span", { class: "owner" }, el("span", {}, ownerOf(figure)), String(figure.year ?? "")),
      answer === "skip" ? el("span", { class: "value", "data-state": "skipped" }, "Skipped") : valueOf(figure),
    ];
    return button(figure.key, label, null, () => list.go(item), { "aria-current": item === list.current && "true", class: answer && "answered", tabindex: item === list.current ? 0 : -1 });
  };
  redraw(rail, list.items.map(line), list.hasMore && list.items.length > 0 && button("more", "Show more", null, () => list.refill(true), { class: "more" }));
  if (revealed !== list.current) rail.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  revealed = list.current;
}

/** Each count leads to its figures. */
export function drawCounts(totals, query) {
  if (!totals?.counts) return;
  const { found, unsure, not_found: missing, ...decided } = totals.counts;
  const reviewed = Object.values(decided).reduce((sum, count) => sum + count, 0);
  const all = found + unsure + missing + reviewed;
  const count = (name, number, label, state, show = "new") => {
    const isCurrent = query.state === state && query.show === show;
    const address = link("/figures", { ...query, state: isCurrent ? "" : state, show: isCurrent ? "" : show });
    return el("a", { href: address, "data-name": name, "aria-current": isCurrent && "true", class: !number && "none" }, el("b", {}, number.toLocaleString("en-GB")), ` ${label}`);
  };
  redraw(
    counts,
    count("flagged", totals.flagged, "to check", "flagged", "all"),
    count("unsure", unsure, "unsure", "unsure"),
    count("found", found, "found, not reviewed", "found"),
    count("not_found", missing, "not found", "not_found"),
    count("reviewed", reviewed, "reviewed", "reviewed", "all"),
    count("disputed", totals.disputed, "disputed", "", "disputed"),
    all > 0 && el("progress", { max: all, value: reviewed, "aria-label": "Reviewed", title: `${reviewed} of ${counted(all, "key figure")} reviewed` }),
  );
  left.textContent = query.show === "all" ? counted(totals.total, "key figure") : `${totals.total.toLocaleString("en-GB")} to review`;
  behind.hidden = !totals.waiting;
  behind.textContent = `${counted(totals.waiting, "report is", "reports are")} still being searched. Their key figures appear here when that is done.`;
}

/** `error` is why the current figure could not be fetched. */
export function drawEnding({ current, items, totals, hasMore }, query, error) {
  const failure = current ? error : totals?.error;
  ending.hidden = Boolean(current && !error);
  const drawn = ending.hidden ? "" : JSON.stringify([failure?.message, hasMore, items.length > 0, totals?.counts, totals?.waiting]);
  if (drawn === ending.dataset.drawn) return;
  ending.dataset.drawn = drawn;
  if (failure) return ending.replaceChildren(el("h2", {}, `The ${current ? "key figure" : "queue"} could not be fetched`), el("p", {}, coded(failure.message)));
  if (ending.hidden || hasMore) return ending.replaceChildren(el("progress", { "aria-label": "Fetching figures" }));
  const isScopeEmpty = !Object.values(totals.counts).some(Boolean);
  const none = totals.waiting ? ["The reports are being searched", "Their key figures appear here by themselves."] : ["No key figures match", "No report gives a key figure for this choice of company, sector, year and metric."];
  const [title, text] = isScopeEmpty ? none : !items.length && query.state ? ["No key figures are in this state", "Choose another count above."] : FINISHED[query.show];
  const way = (label, address, kind = "") => el("a", { class: `button ${kind}`, href: address }, label);
  const within = (show) => link("/figures", { ...query, state: "", show });
  const isNew = query.show === "new" && !query.state;
  const ways = isScopeEmpty
    ? [way("Clear the filters", "/figures?metric=", "primary")]
    : [isNew ? way("Compare the companies", "/compare", "primary") : way("Review the rest", within("new"), "primary"), isNew && way("See the skipped", within("skipped")), query.show !== "all" && way("See all key figures", within("all"))];
  ending.replaceChildren(el("h2", {}, title), el("p", {}, text), el("div", { class: "toolbar" }, ways));
}
