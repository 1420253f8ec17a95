// The library's table: filtering, sorting, the keyboard, and keeping up with background work.
import { get, link } from "./api.js";
import { counted, el } from "./dom.js";
import { shortcuts } from "./keys.js";
import { chooseFiles, onAdded } from "./library-adding.js";
import { openExportMenu } from "./library-exchange.js";
import { Row } from "./library-row.js";
import { choreOf, onStatus } from "./work.js";

const AT_A_TIME = 100;
const RELOAD_MS = 1500;
const STATES = {
  waiting: (one) => one.state === "waiting" || (one.state === "ready" && !one.scored),
  failed: (one) => one.error,
  warned: (one) => one.warnings.length,
  bare: (one) => !one.company || !one.year,
};
const byId = (id) => document.getElementById(id);
const table = document.querySelector(".reports");
const filters = byId("filters");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const keyed = (list) => new Map(list.map((one) => [one.id, one]));

let reports = keyed(JSON.parse(byId("reports").textContent));
const rows = new Map();
let order = []; // ids. It changes only on request, so that a row stays put while it is edited.
let sorting = "company"; // "-" in front is descending
let limit = AT_A_TIME;
let changes = 0;

function compare(a, b) {
  for (const key of [sorting, "company", "-year", "name"]) {
    const [x, y] = [a, b].map((one) => one[key.replace("-", "")]);
    if ((x === null) !== (y === null)) return x === null ? 1 : -1;
    const difference = typeof x === "number" ? x - y : collator.compare(x, y);
    if (difference) return key[0] === "-" ? -difference : difference;
  }
  return a.id - b.id;
}

function arrange() {
  const wanted = Object.fromEntries(new FormData(filters));
  const words = folded(wanted.words).split(/\s+/);
  const fits = (one) => {
    const text = folded([one.company, one.name, one.sector, one.year].join(" "));
    return (
      words.every((word) => text.includes(word)) &&
      ["year", "sector"].every((key) => !wanted[key] || wanted[key] === `${one[key]}`) &&
      (!wanted.state || STATES[wanted.state](one))
    );
  };
  order = [...reports.values()].filter(fits).sort(compare).map((one) => one.id);
  limit = AT_A_TIME;
  for (const head of table.querySelectorAll("[data-sort]")) {
    head.ariaSort = { [head.dataset.sort]: "ascending", [`-${head.dataset.sort}`]: "descending" }[sorting] ?? null;
  }
  history.replaceState(null, "", link("/", { ...wanted, sort: sorting === "company" ? "" : sorting }));
  draw();
}

function draw() {
  order = order.filter((id) => reports.has(id));
  const visible = order.slice(0, limit).map((id) => {
    if (!rows.has(id)) rows.set(id, new Row(reports.get(id), changed));
    rows.get(id).show(reports.get(id));
    return rows.get(id).element;
  });
  const kept = new Set(visible);
  for (const body of [...table.tBodies]) if (!kept.has(body)) body.remove();
  visible.reduce((last, body) => (last.nextElementSibling === body || last.after(body), body), table.tHead);
  byId("shelf").hidden = !reports.size;
  byId("no-reports").hidden = reports.size > 0;
  table.hidden = !order.length;
  byId("no-match").hidden = order.length > 0;
  byId("more").hidden = order.length <= limit;
  byId("more").textContent = `Show more (${(order.length - limit).toLocaleString("en-GB")} left)`;
  const count = order.length < reports.size ? `${order.length} of ${counted(reports.size, "report")}` : "";
  if (filters.querySelector("output").textContent !== count) filters.querySelector("output").textContent = count;
}

function summarise() {
  const all = [...reports.values()];
  const distinct = (key) => [...new Set(all.map((one) => one[key]).filter(Boolean))].sort(collator.compare);
  const [companies, sectors] = [distinct("company"), distinct("sector")];
  offer(byId("company-names"), companies);
  offer(byId("sector-names"), sectors);
  offer(filters.year, distinct("year").reverse());
  offer(filters.sector, sectors);
  const [waiting, failed] = [STATES.waiting, STATES.failed].map((state) => all.filter(state).length);
  const findings = all.reduce((sum, one) => sum + one.findings, 0);
  byId("summary").textContent = [
    all.length && counted(all.length, "report"),
    companies.length && counted(companies.length, "company", "companies"),
    findings && counted(findings, "finding"),
    waiting && `${waiting} in progress`,
    failed && `${failed} failed`,
  ].filter(Boolean).join(" · ");
}

function offer(list, values) {
  if (list.dataset.values === JSON.stringify(values)) return;
  list.dataset.values = JSON.stringify(values);
  const chosen = list.value;
  const options = [...new Set([...values.map(String), ...(chosen ? [chosen] : [])])];
  list.replaceChildren(...list.querySelectorAll("[value='']"), ...options.map((value) => el("option", { value }, value)));
  if (chosen) list.value = chosen;
}

function changed(id, report) {
  changes += 1;
  if (report) reports.set(id, report);
  else reports.delete(id);
  summarise();
  draw();
}

let loadedAt = 0;
async function reload() {
  const before = changes;
  loadedAt = Infinity;
  const list = await get("/api/library").catch(() => null); // the header tells of a lost server
  loadedAt = performance.now();
  if (!list) return;
  if (before !== changes) return reload(); // the list may be older than the change
  order.unshift(...list.filter((one) => !reports.has(one.id)).map((one) => one.id));
  reports = keyed(list);
  summarise();
  draw();
}

onAdded((report) => {
  order = [report.id, ...order.filter((id) => id !== report.id)];
  changed(report.id, report);
});
onStatus((status, ended) => {
  for (const row of rows.values()) row.showWork(status);
  const isBehind = choreOf(status) || (!status.problem && [...reports.values()].some(STATES.waiting));
  if (ended || (isBehind && performance.now() - loadedAt > RELOAD_MS)) reload();
});
addEventListener("focus", reload); // a colleague or a command may have changed it

filters.addEventListener("input", arrange);
filters.addEventListener("reset", () => setTimeout(arrange));
filters.addEventListener("submit", (event) => event.preventDefault());
filters.words.addEventListener("keydown", (event) => {
  if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  move(1);
});
table.tHead.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-sort]")?.dataset.sort;
  if (!key) return;
  const [first, second] = ["company", "name", "sector"].includes(key) ? [key, `-${key}`] : [`-${key}`, key];
  sorting = sorting === first ? second : first;
  arrange();
});
byId("more").addEventListener("click", () => {
  const next = order[limit];
  limit += AT_A_TIME;
  draw();
  rows.get(next).name.focus();
});

const current = () => rows.get(Number(document.activeElement.closest("tbody")?.dataset.id));
function move(step) {
  const at = Math.min(Math.max(order.indexOf(current()?.report.id) + step, 0), order.length - 1);
  if (at >= limit) byId("more").click();
  else rows.get(order[at])?.name.focus();
}
shortcuts("Library", [
  { keys: "j", label: "Next report", run: () => move(1), repeat: true },
  { keys: "k", label: "Previous report", run: () => move(-1), repeat: true },
  { keys: "Enter", label: "Open it" },
  { keys: "r", label: "Review it", run: () => current()?.report.scored && current().review.click() },
  { keys: "c", label: "Open its company’s page", run: () => current()?.report.company && current().company.click() },
  { keys: "e", label: "Edit its details", run: () => (current()?.fields[0].focus(), current()?.fields[0].select()) },
  { keys: "Delete", label: "Remove it", run: () => current()?.remove() },
  { keys: "f", label: "Filter", run: () => filters.words.focus() },
  { keys: "a", label: "Add reports", run: chooseFiles },
  { keys: "x", label: "Export", run: openExportMenu },
]);

summarise();
const asked = new URLSearchParams(location.search);
for (const field of filters.querySelectorAll("[name]")) {
  field.value = asked.get(field.name) ?? "";
  if (field.selectedIndex < 0) field.selectedIndex = 0;
}
const sortable = [...table.querySelectorAll("[data-sort]")].map((head) => head.dataset.sort);
if (sortable.includes(asked.get("sort")?.replace(/^-/, ""))) sorting = asked.get("sort");
arrange();
