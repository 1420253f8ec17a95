// The Compare page: it gives the board its evidence and its links, and adds weights and downloads.
import { start } from "/compare/board.js";
import { call, get, link, request } from "./api.js";
import { coded, el } from "./dom.js";
import { shortcuts } from "./keys.js";
import { dismissToasts, showError, toast } from "./messages.js";
import { topicChooser } from "./topic-choice.js";
import { onStatus } from "./work.js";

const KEEP_MS = 60_000; // until the browser has surely begun to save it
const byId = (id) => document.getElementById(id);
const asked = (name) => new URLSearchParams(location.search).get(name);

function passages(cells, topic, limit) {
  const whose = cells.flatMap(({ row, year }) => [["company", row.company], ["year", year]]);
  return call("GET", `/api/compare/passages?${new URLSearchParams([["topic", topic.id], ["limit", limit], ...whose])}`);
}

const links = {
  company: (row) => link("/company", { name: row.company }),
  sector: (name) => link("/sector", { name }),
  report: (id) => `/reports/${id}`,
  passage: ({ report, page, id }, topic) => link(`/reports/${report}`, { page, passage: id, topic: topic.id }),
  figure: (row, metric, year) => link("/figures/cell", { company: row.company, year, metric: metric.id }),
  review: (row, topic, year) => link("/review", { topic: topic.id, company: row.company, year }),
};

const boardKeys = start({
  passages,
  series: (metric) => get("/api/compare/series", { metric: metric.id }),
  links,
  firstStep: el("a", { class: "button primary", href: "/" }, "Go to the library"),
  onDraw({ sector }) {
    if (byId("sector-profile")) Object.assign(byId("sector-profile"), { hidden: !sector, href: links.sector(sector) });
  },
});

// The year, the peers and the topics change the scores, which the server works out.
function compareAgain(name, value) {
  sessionStorage.setItem("compare-focus", name);
  location.assign(link("/compare", { ...Object.fromEntries(new URLSearchParams(location.search)), in: "", [name]: value }));
}
for (const menu of document.querySelectorAll(".choices select[name]")) {
  menu.addEventListener("change", () => compareAgain(menu.name, menu.value));
  if (sessionStorage.getItem("compare-focus") === menu.name) menu.focus();
}
let chooseTopics;
byId("choose-topics").addEventListener("click", async () => {
  try {
    chooseTopics ??= topicChooser(await get("/api/export-topics"), (ids) => compareAgain("topics", ids.join()));
    chooseTopics(asked("topics")?.split(",") ?? []);
  } catch (error) {
    showError(error);
  }
});
if (sessionStorage.getItem("compare-focus") === "topics") byId("choose-topics").focus();
sessionStorage.removeItem("compare-focus");

async function download(button) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    const query = { sector: asked("sector"), year: asked("year"), peers: asked("peers"), topics: asked("topics") };
    const response = await request("GET", link(`/api/compare/export/${button.value}`, query));
    const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    const href = URL.createObjectURL(await response.blob());
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
    toast(`Exported ${name}.`);
  } catch (error) {
    showError(error);
  }
  button.ariaBusy = null;
}
byId("downloads")?.addEventListener("click", ({ target }) => target.value && download(target));

const weights = byId("weights-dialog");
const picker = byId("weights-file");
const showRefusal = (message) => weights.querySelector(".error").replaceChildren(...(message ? coded(message) : []));
const reloadAfter = (change) => change.then(() => location.reload(), (error) => showRefusal(error.message));

function showWeights() {
  showRefusal("");
  weights.showModal();
}
byId("weights")?.addEventListener("click", showWeights);
byId("choose-weights").addEventListener("click", () => picker.click());
byId("forget-weights")?.addEventListener("click", () => reloadAfter(call("DELETE", "/api/compare/materiality")));
picker.addEventListener("change", () => {
  const [file] = picker.files;
  picker.value = "";
  if (file) reloadAfter(call("POST", link("/api/uploads/materiality", { name: file.name }), undefined, { body: file }));
});

// A page that the browser kept would miss what was reviewed since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
onStatus((status, ended) => {
  if (!ended || ended.failed || ended.chore === "audit") return;
  if (!byId("downloads")) return location.reload(); // nothing is shown that could be lost
  byId("notes").querySelector(".stale")?.remove();
  const reload = el("button", { class: "link", onclick: () => location.reload() }, "Reload");
  byId("notes").append(el("p", { class: "stale" }, "The library has been updated since this was drawn. ", reload));
});

shortcuts("Compare", [
  ...boardKeys.map((one) => (one.keys === "Escape" ? { ...one, run: () => (one.run(), dismissToasts()) } : one)),
  { keys: "w", label: "Weights", run: showWeights },
  { keys: "x", label: "Go to the downloads", run: () => byId("downloads")?.querySelector("button").focus() },
]);
