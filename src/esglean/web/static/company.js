// A company's page: its aliases, and the keyboard among its issues.
import { post } from "./api.js";
import { shortcuts } from "./keys.js";
import { showError } from "./messages.js";
import { onStatus } from "./work.js";

const company = document.getElementById("company").dataset.name;
const form = document.getElementById("aliases");
const rows = [...document.querySelectorAll(".issue summary")];

function change(path, alias) {
  post(path, { company, alias }).then(({ is_gone }) => (is_gone ? location.assign("/news") : location.reload()), showError);
}

function move(step) {
  const at = rows.indexOf(document.activeElement.closest(".issue")?.firstElementChild);
  rows[Math.max(at + step, 0)]?.focus();
}

function openNamed() {
  document.getElementById(location.hash.slice(1))?.closest(".issue")?.setAttribute("open", "");
}

form.addEventListener("submit", (event) => (event.preventDefault(), change("/api/aliases", form.alias.value)));
form.addEventListener("click", ({ target }) => target.dataset.alias && change("/api/aliases/remove", target.dataset.alias));
addEventListener("hashchange", openNamed);
openNamed();
onStatus((_, ended) => ended && !ended.failed && !form.alias.value && location.reload());
shortcuts("Company", [
  { keys: ["j", "k"], label: "Next or previous issue", run: ({ key }) => move(key === "j" ? 1 : -1), repeat: true },
  { keys: "Enter", label: "Open or close it" },
  { keys: "a", label: "Add an alias", run: () => form.alias.focus() },
]);
