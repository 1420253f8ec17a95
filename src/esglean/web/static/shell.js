// What every page has: the ways to the other pages, the help, and the reviewer's name.
import { call } from "./api.js";
import { shortcuts, showHelp } from "./keys.js";
import { dismissToasts } from "./messages.js";
import "./work.js";

function search() {
  const field = document.getElementById("query");
  if (location.pathname !== "/search" || !field) return location.assign("/search");
  field.focus();
  field.select();
}

shortcuts("Everywhere", [
  { keys: "/", label: "Search", run: search },
  ...[...document.querySelectorAll(".top nav a")].map((page) => ({
    keys: `g ${page.dataset.key}`,
    label: `Go to ${page.textContent}`,
    run: () => page.click(),
  })),
  { keys: "Escape", label: "Leave a field, close a message", run: dismissToasts },
  { keys: "?", label: "Show this help", run: showHelp },
]);
document.getElementById("help").addEventListener("click", showHelp);
document.addEventListener("click", ({ target }) => target.closest("[data-close]")?.closest("dialog").close());

const naming = document.getElementById("reviewer-dialog");
const nameField = naming.querySelector("input");
document.getElementById("reviewer").addEventListener("click", () => {
  naming.showModal();
  nameField.select();
});
naming.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await call("PUT", "/api/reviewer", { name: nameField.value });
    location.reload(); // a queue, and what can be undone, depend on who asks
  } catch (error) {
    naming.querySelector(".error").textContent = error.message;
  }
});
