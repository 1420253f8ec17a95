// Search works as a plain form. This swaps only the results, so that the focus stays where it is.
import { link } from "./api.js";
import { shortcuts } from "./keys.js";
import { announce } from "./messages.js";

const form = document.getElementById("search");
const results = document.getElementById("results");
let latest;

async function search() {
  const url = link("/search", Object.fromEntries(new FormData(form)));
  latest?.abort();
  latest = new AbortController();
  results.ariaBusy = true;
  try {
    const response = await fetch(url, { signal: latest.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    results.replaceChildren(...page.getElementById("results").childNodes);
    results.ariaBusy = null;
    if (url !== location.pathname + location.search) history.pushState(null, "", url);
    document.title = page.title;
    announce(results.querySelector("[data-summary]")?.textContent ?? "");
  } catch (error) {
    if (error.name !== "AbortError") location.assign(url); // that page says what is wrong
  }
}

function move(step) {
  const hits = [...results.querySelectorAll(".passage")];
  hits[Math.max(hits.indexOf(document.activeElement) + step, 0)]?.focus();
}

form.addEventListener("submit", (event) => (event.preventDefault(), search()));
form.addEventListener("change", ({ target }) => target.matches("select") && search());
form.q.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown" || event.isComposing) return;
  event.preventDefault();
  move(1);
});
results.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && event.target.matches(".passage")) event.preventDefault(), move(step);
});
addEventListener("popstate", () => location.hash || location.reload());

const follow = (direction) => results.querySelector(`[rel=${direction}]`)?.click();
shortcuts("Search", [
  { keys: "ArrowDown", label: "From the field to the passages" },
  { keys: "j", label: "Next passage", run: () => move(1), repeat: true },
  { keys: "k", label: "Previous passage", run: () => move(-1), repeat: true },
  { keys: "Enter", label: "Show it in its report" },
  { keys: "n", label: "Next page of results", run: () => follow("next") },
  { keys: "p", label: "Previous page of results", run: () => follow("prev") },
]);
