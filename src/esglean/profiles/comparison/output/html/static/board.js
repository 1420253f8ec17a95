// The dashboard: it draws the chosen view, and names the keys that work it.
import { rows } from "./data.js";
import { byId, coded, el, fill } from "./dom.js";
import { figuresView } from "./figures.js";
import { clearFilters, drawNotes, shownRows, startFilters } from "./filters.js";
import { gapsView } from "./gaps.js";
import { Grid } from "./grid.js";
import { heatView } from "./heat.js";
import { counted, fixed } from "./numbers.js";
import { Panel } from "./panel.js";
import { host, keep, state } from "./state.js";
import { trendsView } from "./trends.js";

const VIEWS = { topics: heatView, figures: figuresView, trends: trendsView, gaps: gapsView };
let grid, panel, choices;
let drawings = 0;

const emptyState = (title, text, action) => el("div", { class: "empty" }, el("h2", {}, title), el("p", {}, coded(text)), action);

function drawOptions(view) {
  const hadFocus = byId("options").contains(document.activeElement);
  choices = view.choices;
  const choice = ([id, name]) => el("button", { "aria-pressed": String(id === choices.chosen), onclick: () => change({ show: id }) }, name);
  view.menu?.addEventListener("change", () => (panel.close(), change({ of: view.menu.value })));
  fill(
    byId("options"),
    choices && el("div", { class: "switch", role: "group", "aria-label": "Show" }, choices.all.map(choice)),
    view.menu,
    (view.about || view.remark) && el("span", { class: "muted small" }, view.about || view.remark),
  );
  if (hadFocus) byId("options").querySelector("select, [aria-pressed=true]")?.focus();
}

function drawTable(view, shown) {
  if (!rows.length) return grid.clear(emptyState("Nothing to compare yet", "A company needs a report that has been read, with its company and year filled in. Companies of the same sector are each other’s peers.", host.firstStep));
  if (!shown.length) {
    const clear = el("button", { onclick: () => clearFilters(change) }, "Show all companies");
    return grid.clear(emptyState("No company matches", `None of the ${counted(rows.length, "company", "companies")} has this name and sector.`, clear));
  }
  if (view.empty) return grid.clear(emptyState(...view.empty));
  grid.show({ ...view, sort: state.sort });
  panel.mark();
}

async function draw() {
  const [mine, shown] = [++drawings, shownRows()];
  if (!Object.hasOwn(VIEWS, state.view)) keep({ view: "topics" });
  for (const tab of byId("views").children) tab.setAttribute("aria-pressed", tab.value === state.view);
  drawNotes();
  let view;
  try {
    view = await VIEWS[state.view](shown);
  } catch (error) {
    view = { empty: ["This could not be loaded", error.message, el("button", { onclick: draw }, "Try again")] };
  }
  if (mine !== drawings) return;
  drawOptions(view);
  drawTable(view, shown);
  fill(byId("legend"), view.legend);
  host.onDraw?.(state);
  const companies = `${shown.length < rows.length ? `${fixed(shown.length)} of ` : ""}${counted(rows.length, "company", "companies")}`;
  byId("summary").textContent = view.noun ? `${counted(view.items.length, view.noun)} among ${companies}` : companies;
}

function change(changes) {
  keep(changes);
  byId("frame").scrollTop = 0;
  return draw();
}

async function showView(view, focus) {
  if (view !== state.view) {
    // The trend starts with what was being looked at.
    const { topic, metric } = panel.opening ?? grid.opening ?? {};
    const of = topic ? `topic.${topic.id}` : metric ? `metric.${metric.id}` : state.of;
    panel.close();
    grid.place = [0, 0];
    await change({ view, show: "", of: view === "trends" ? of : "" });
    byId("frame").scrollLeft = 0;
  }
  if (focus) grid.moveTo(...grid.place);
}

function nextChoice() {
  const ids = choices?.all.map(([id]) => id);
  if (ids) keep({ show: ids[(ids.indexOf(choices.chosen) + 1) % ids.length] });
  return draw();
}

/** `page` is what `host` describes. Returns the shortcuts, each { keys, label, run }. */
export function start(page) {
  Object.assign(host, page);
  grid = new Grid(byId("frame"), {
    onSort: (sort) => change({ sort }),
    onOpen: (opening) => panel.open(opening),
    onMove: (opening) => panel.follow(opening),
  });
  panel = new Panel(grid);
  byId("board").classList.toggle("bare", !rows.length);
  byId("views").addEventListener("click", ({ target }) => target.value && showView(target.value));
  byId("explain").addEventListener("click", () => panel.explain());
  byId("find").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    grid.moveTo(0, grid.place[1]);
  });
  // Coming back from a report finds the same cell.
  byId("board").addEventListener("click", ({ target }) => target.closest("a[href]") && keep({}, grid.place));
  startFilters(change);
  draw().then(() => {
    if (history.state) grid.moveTo(...history.state);
    panel.restore();
    document.body.dataset.drawn = "";
  });
  const views = Object.keys(VIEWS);
  return [
    { keys: ["1", "2", "3", "4"], label: "Topics, key figures, trends or gaps", run: ({ key }) => showView(views[key - 1], true) },
    { keys: "m", label: "Show the next measure", run: nextChoice },
    { keys: "f", label: "Find a company", run: () => byId("find").select() },
    { keys: "t", label: "Go to the table", run: () => grid.moveTo(...grid.place) },
    { keys: ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"], label: "Move in the table" },
    { keys: "Enter", label: "Open a cell’s evidence" },
    { keys: "s", label: "Sort by this column", run: () => grid.sortHere() },
    { keys: "h", label: "How it is scored", run: () => panel.explain() },
    { keys: "Escape", label: "Close the evidence", run: () => panel.close() },
  ];
}
