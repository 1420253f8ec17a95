// Adding, editing and removing the user's own topics.
import { call, get, link, post } from "./api.js";
import { coded } from "./dom.js";
import { confirmed, showError, toast } from "./messages.js";
import { onStatus, refreshStatus } from "./work.js";

const FIELDS = ["name", "description", "parent", "keywords", "patterns", "examples"];
const byId = (id) => document.getElementById(id);
const definitionOf = (id) => JSON.parse(byId("definitions").textContent)[id];
const [form, save, fault] = ["definition", "save", "fault"].map(byId);
let source = null; // the definition that the form was filled from
let isEditing = false;

function setMode(definition, editing) {
  [source, isEditing] = [definition, editing];
  byId("form-title").textContent = editing ? `Edit “${definition.name}”` : "Add a topic";
  byId("starting").hidden = editing;
  save.textContent = editing ? "Save" : "Add the topic";
  form.querySelector("[type=reset]").textContent = editing ? "Cancel" : "Clear";
  fault.replaceChildren();
}

function fill(definition, editing) {
  for (const name of FIELDS) form.elements[name].value = [definition?.[name] ?? ""].flat().join("\n");
  setMode(definition, editing);
}

async function redraw() {
  const page = new DOMParser().parseFromString(await get("/topics"), "text/html");
  byId("own").replaceWith(page.getElementById("own"));
  const picked = byId("ready").value;
  byId("ready").replaceChildren(...page.getElementById("ready").children);
  byId("ready").value = picked;
}

async function submit() {
  const definition = Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));
  if (isEditing || definition.name === source?.name) definition.id = source.id;
  const { id, scored } = await post("/api/topics", { definition, replaces: isEditing });
  form.reset();
  const action = scored && { label: "Review", run: () => location.assign(link("/review", { topic: id })) };
  toast(scored ? "Saved. Its queue is ready." : "Saved. The library is being scored for it.", { action });
  refreshStatus();
  await redraw();
}

async function remove({ id, name }) {
  const text = "It is no longer scored. Its decisions stay in the log, and train it again if you add it again.";
  if (!(await confirmed({ title: `Remove “${name}”?`, text, action: "Remove", danger: true }))) return;
  await call("DELETE", `/api/topics/${encodeURIComponent(id)}`);
  if (isEditing && source.id === id) form.reset();
  await redraw();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  save.disabled = true;
  await submit().catch((error) => fault.replaceChildren(...coded(error.message)));
  save.disabled = false;
});
form.addEventListener("reset", () => setMode(null, false));
byId("ready").addEventListener("change", ({ target }) => fill(definitionOf(target.value), false));
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  const definition = button && definitionOf(button.closest("[data-topic]").dataset.topic);
  if (button?.dataset.do === "remove") remove(definition).catch(showError);
  else if (button) (fill(definition, true), form.elements.name.focus());
});
onStatus((_, ended) => ended && redraw().catch(showError));
