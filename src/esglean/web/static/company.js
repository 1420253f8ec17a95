// A company's page: its aliases. The rest is in profile.js.
import { post } from "./api.js";
import { shortcuts } from "./keys.js";
import { showError } from "./messages.js";
import "./profile.js";
import { onStatus } from "./work.js";

const company = document.getElementById("company").dataset.name;
const form = document.getElementById("aliases");

function change(path, alias) {
  post(path, { company, alias }).then(({ is_gone }) => (is_gone ? location.assign("/news") : location.reload()), showError);
}

form.alias.disabled = false; // until now, Enter would have left the page
form.addEventListener("submit", (event) => (event.preventDefault(), change("/api/aliases", form.alias.value)));
form.addEventListener("click", ({ target }) => target.dataset.alias && change("/api/aliases/remove", target.dataset.alias));
onStatus((_, ended) => ended && !ended.failed && !form.alias.value && location.reload());
shortcuts("Company", [{ keys: "a", label: "Add an alias", run: () => form.alias.focus() }]);
