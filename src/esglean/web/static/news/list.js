// The News page: filters, adding files and companies, and keeping up with the labelling.
import { get, link, post } from "../api.js";
import { shortcuts } from "../keys.js";
import { about, note, underWay, upload } from "../library-transfers.js";
import { showError } from "../messages.js";
import { onStatus, refreshStatus } from "../work.js";

const byId = (id) => document.getElementById(id);
const [filters, dialog] = [byId("filters"), byId("adding")];
const form = dialog.querySelector("form");

async function redraw() {
  const page = new DOMParser().parseFromString(await get(location.href), "text/html");
  for (const part of page.querySelectorAll("[data-fresh]")) byId(part.id).replaceWith(part);
  const chosen = filters.company.value;
  filters.company.replaceChildren(...page.getElementById("filters").company.children);
  filters.company.value = chosen;
}

async function send(files, details) {
  for (const file of files) {
    try {
      const url = link("/api/uploads/news", { name: file.name, ...details });
      const { message, warnings } = await underWay(`Adding ${file.name}`, () => upload(url, file));
      note("", "Added", message);
      for (const warning of warnings) note("warning", "Warning", `${file.name}: ${warning}`);
    } catch (error) {
      note("error", "Not added", about(file, error));
    }
  }
  refreshStatus();
  redraw().catch(showError);
}

function move(step) {
  const links = [...document.querySelectorAll(".passage")];
  links[Math.max(links.indexOf(document.activeElement) + step, 0)]?.focus();
}

byId("add").addEventListener("click", () => dialog.showModal());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send([...form.files.files], { company: form.company.value, dates: form.dates.value });
  dialog.close();
  form.reset();
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  form.files.files = event.dataTransfer.files;
  dialog.showModal();
});
byId("follow").addEventListener("submit", (event) => {
  event.preventDefault();
  post("/api/companies", { name: event.target.company.value }).then(({ name }) => location.assign(link("/company", { name })), showError);
});
filters.addEventListener("change", ({ target }) => target.matches("select") && filters.requestSubmit());
filters.addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(link("/news", Object.fromEntries(new FormData(filters))));
});
onStatus((_, ended) => ended && redraw().catch(showError));

const follow = (selector) => () => document.querySelector(selector)?.click();
shortcuts("News", [
  { keys: ["j", "k"], label: "Next or previous article", run: ({ key }) => move(key === "j" ? 1 : -1), repeat: true },
  { keys: "Enter", label: "Open it" },
  { keys: "n", label: "Earlier articles", run: follow("[rel=next]") },
  { keys: "p", label: "Later articles", run: follow("[rel=prev]") },
  { keys: "f", label: "Filter", run: () => filters.q.focus() },
  { keys: "r", label: "Review labels", run: follow("#review") },
  { keys: "a", label: "Add news", run: follow("#add") },
]);
