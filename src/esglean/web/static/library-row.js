// One report in the library's table. It is changed in place, so that typing is never disturbed.
import { call, link, post } from "./api.js";
import { coded, counted, el } from "./dom.js";
import { announce, confirmed, showError, toast } from "./messages.js";
import { refreshStatus, showProgress } from "./work.js";

const DETAILS = ["company", "year", "sector"];
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });
const AGAIN = "M13.5 8a5.5 5.5 0 1 1-1.8-4.1M12.3 1.3v3h-3";
const BIN = "M2.5 4h11M6 4V2h4v2M4 4l.6 10h6.8L12 4M6.7 7v4M9.3 7v4";
const figure = (number) => number?.toLocaleString("en-GB") ?? "";

export class Row {
  /** `changed(id, report)` hears of a new state, which is null after a removal. */
  constructor(report, changed) {
    Object.assign(this, { report, changed, isOpen: false, url: `/api/library/${report.id}` });
    this.name = el("a", { class: "name", tabindex: 0, title: report.name }, report.name);
    this.state = el("span", { class: "state" });
    this.bar = el("progress", { hidden: true, "aria-label": `Work on ${report.name}` });
    this.fields = DETAILS.map((detail) => this.field(detail));
    this.pages = el("td", { class: "number muted" });
    this.findings = el("td", { class: "number" });
    const queue = link("/review", { report: report.id });
    this.review = el("a", { class: "button small", href: queue, "aria-label": `Review ${report.name}` }, "Review");
    this.company = el("a", { class: "button small", title: "The company’s profile and news" }, "Company");
    this.remarks = el("td", { colspan: 8 });
    const cells = [
      el("th", { scope: "row" }, el("div", { class: "title" }, this.name, this.state, this.bar)),
      ...this.fields.map((field) => el("td", {}, field)),
      this.pages,
      this.findings,
      el("td", { class: "added muted small" }, DAY.format(new Date(report.added_at))),
      el("td", { class: "doings" }, this.company, " ", this.review, " ", this.icon("Read again", AGAIN, () => this.reread()),
        this.icon("Remove", BIN, () => this.remove())),
    ];
    this.element = el("tbody", { "data-id": report.id }, el("tr", {}, cells), el("tr", { class: "remarks" }, this.remarks));
    this.show(report);
  }

  show(report) {
    const shown = JSON.stringify(report);
    if (shown === this.shown) return;
    for (const field of this.fields) {
      const isBeingEdited = field.value !== field.defaultValue;
      field.defaultValue = field.title = report[field.name] ?? "";
      if (!isBeingEdited) field.value = field.defaultValue;
    }
    Object.assign(this, { report, shown });
    if (report.state === "ready" || report.scored) this.name.href = `/reports/${report.id}`;
    this.pages.textContent = figure(report.pages);
    this.findings.textContent = figure(report.findings);
    if (report.state !== "waiting") this.bar.hidden = true;
    this.company.href = link("/company", { name: report.company });
    this.company.ariaLabel = `The page of ${report.company}`;
    this.company.hidden = !report.company;
    this.review.hidden = !report.scored;
    this.state.replaceChildren(...this.badges());
    this.showRemarks();
  }

  /** A stage names its file, as in "Reading annual.pdf (2 of 5)". */
  showWork(status) {
    const isMine = status.stage.replace(/ \(\d+ of \d+\)$/, "").endsWith(` ${this.report.name}`);
    this.bar.hidden = !isMine || this.report.state !== "waiting";
    if (isMine) showProgress(this.bar, status);
  }

  badges() {
    const { state, scored, warnings } = this.report;
    const badge = (tone, text) => el("span", { class: `badge ${tone}` }, text);
    const toggle = ({ currentTarget }) => {
      currentTarget.ariaExpanded = this.isOpen = !this.isOpen;
      this.showRemarks();
    };
    return [
      state === "failed" && badge("error", "Failed"),
      state === "waiting" && badge("", "In progress"),
      state === "ready" && !scored && badge("", "To be scored"),
      warnings.length > 0 &&
        el("button", { class: "badge warning", "aria-expanded": `${this.isOpen}`, onclick: toggle }, counted(warnings.length, "warning")),
    ].filter(Boolean);
  }

  showRemarks() {
    const { error, warnings, state } = this.report;
    const again = el("button", { class: "small", onclick: () => this.reread() }, "Try again");
    const start = state === "ready" ? "Could not be read again: " : "Could not be read: ";
    const notices = [
      ...(error ? [el("p", { class: "notice error" }, el("span", {}, start, coded(error)), again)] : []),
      ...(this.isOpen ? warnings : []).map((one) => el("p", { class: "notice" }, el("span", {}, coded(one)))),
    ];
    this.remarks.replaceChildren(...notices);
    this.remarks.parentElement.hidden = !notices.length;
  }

  field(detail) {
    const field = el("input", {
      name: detail,
      placeholder: detail,
      autocomplete: "off",
      list: detail !== "year" && `${detail}-names`,
      "aria-label": `${detail} of ${this.report.name}`,
      onblur: () => this.save(field),
      onanimationend: () => field.classList.remove("saved"),
      onkeydown: (event) => {
        if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
        if (event.key === "Escape") field.value = field.defaultValue;
        event.preventDefault();
        this.name.focus();
      },
    });
    return field;
  }

  async save(field) {
    const typed = field.value;
    field.ariaInvalid = null;
    this.complaint?.remove();
    if (typed === field.defaultValue) return;
    try {
      // The field may have been left for a link, and then the request must outlive the page.
      const report = await call("PATCH", this.url, { [field.name]: typed }, { keepalive: true });
      if (field.value === typed) field.value = field.defaultValue = report[field.name] ?? "";
      this.changed(report.id, report);
      field.classList.add("saved");
      announce(`Saved the ${field.name}.`);
    } catch (error) {
      field.ariaInvalid = true;
      this.complaint = toast(`Not saved. ${error.message}`, { failed: true });
    }
  }

  async reread() {
    try {
      this.changed(this.report.id, await post(`${this.url}/reread`));
      this.name.focus();
      toast(`${this.report.name} will be read again.`);
      refreshStatus();
    } catch (error) {
      showError(error);
    }
  }

  async remove() {
    const { id, name } = this.report;
    const text = "It leaves the library, with the workspace’s copy of the file. Decisions on it stay in the log, and apply again if you add the same file.";
    if (!(await confirmed({ title: `Remove ${name}?`, text, action: "Remove", danger: true }))) return;
    try {
      await call("DELETE", this.url);
      const neighbour = this.element.nextElementSibling ?? this.element.previousElementSibling;
      neighbour.querySelector(".name")?.focus();
      this.changed(id, null);
      toast(`Removed ${name}.`);
    } catch (error) {
      showError(error);
    }
  }

  icon(label, outline, onclick) {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 16 16");
    path.setAttribute("d", outline);
    svg.append(path);
    return el("button", { class: "icon quiet small", title: label, "aria-label": `${label}: ${this.report.name}`, onclick }, svg);
  }
}
