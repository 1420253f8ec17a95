// A dialog that narrows a comparison or an export to some topics.
import { el } from "./dom.js";

/** `topics` are { id, name, group }. `onChoice` gets the ids that are ticked: none, for all. */
export function topicChooser(topics, onChoice) {
  const box = ({ id, name }) => el("label", {}, el("input", { type: "checkbox", value: id }), name);
  const groups = [...new Set(topics.map(({ group }) => group))];
  const fieldset = (group) => el("fieldset", {}, el("legend", {}, group), topics.filter((one) => one.group === group).map(box));
  const choose = (ids) => (dialog.close(), onChoice(ids));
  const ticked = () => [...dialog.querySelectorAll(":checked")].map(({ value }) => value);
  const button = (words, onclick, more) => el("button", { type: "button", onclick, ...more }, words);
  const dialog = el(
    "dialog",
    { class: "topic-choice", "aria-label": "Topics" },
    el(
      "form",
      { onsubmit: (event) => (event.preventDefault(), choose(ticked())) },
      el("h2", {}, "Only these topics"),
      el("p", { class: "muted" }, "The key figures on other topics are left out too."),
      el("div", { class: "groups" }, groups.map(fieldset)),
      el("div", { class: "actions" }, button("Cancel", () => dialog.close()), button("All topics", () => choose([])), el("button", { class: "primary" }, "Use those ticked")),
    ),
  );
  document.head.append(el("link", { rel: "stylesheet", href: "/static/topic-choice.css" }));
  document.body.append(dialog);
  return (chosen) => {
    for (const input of dialog.querySelectorAll("input")) input.checked = chosen.includes(input.value);
    dialog.showModal();
  };
}
