// The picture of kind "steps": a loop of launches, with a row for each grid and what it changed.
/* global el, panel, plural, clamp, valueText */
/* exported stepsPanel */
"use strict";

const MOST_STEPS = 1000;
const MOST_CHANGES_IN_A_CELL = 3;

function changesCell(array, changes) {
  const shown = changes.slice(0, MOST_CHANGES_IN_A_CELL);
  return el(
    "td",
    shown.map(({ element, from, to }) =>
      el(
        "div",
        array.size > 1 && el("small", `[${element}] `),
        to === null ? "written" : [`${valueText(from)} → `, el("b", to)]
      )
    ),
    changes.length > shown.length && el("small", `and ${changes.length - shown.length} more`)
  );
}

function nextStepText(run, grid) {
  const { children } = grid;
  if (children.length === 1) return `↺ ${children[0].index}`;
  if (children.length > 1) return `↺ ${plural(children.length, "grid")}`;
  const isKnown = run.data.finished && run.grids.length === run.data.gridCount;
  return isKnown ? "■ ends" : "…";
}

function stepsPanel(run, view, { changes, grids: told }) {
  const grids = run.grids.slice(0, Math.min(told, MOST_STEPS));
  if (grids.length === 0) return null;
  const changesOf = grids.map(() => run.arrays.map(() => []));
  for (const [grid, array, element, from, to] of changes) {
    if (grid < grids.length) changesOf[grid][array].push({ element, from, to });
  }
  const columns = [...run.arrays.keys()].filter((i) => changesOf.some((of) => of[i].length > 0));

  const rows = grids.map((grid) =>
    el(
      `tr.step.${grid.findings.size > 0 ? "flagged" : ""}`,
      { onclick: () => run.select(grid.index) },
      el("th", { scope: "row" }, el("span", grid.index), grid.findings.size > 0 && " ✗"),
      columns.map((i) => changesCell(run.arrays[i], changesOf[grid.index][i])),
      el("td", nextStepText(run, grid))
    )
  );

  function onkeydown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!step) return;
    event.preventDefault();
    run.select(clamp(run.selected.index + step, 0, grids.length - 1));
  }

  const heads = ["Run", ...columns.map((i) => run.arrays[i].name), "Then"];
  const head = el(
    "tr",
    heads.map((text) => el("th", { scope: "col" }, text))
  );
  const frame = el(
    "div.scroll",
    { tabindex: 0, onkeydown },
    el("table", el("thead", head), el("tbody", rows))
  );
  run.follow(() => {
    rows.forEach((row, i) => row.classList.toggle("selected", i === run.selected.index));
    const row = rows[run.selected.index];
    if (!row) return;
    const lowest = row.offsetTop + row.offsetHeight - frame.clientHeight;
    frame.scrollTop = clamp(frame.scrollTop, lowest, row.offsetTop - head.offsetHeight);
  });

  const help = [
    `${plural(run.data.gridCount, "run")} of a kernel, in the order of their launches. `,
    "A row has the elements that one run changed, and the run that it launched.",
    grids.length < run.data.gridCount && ` The page holds the first ${grids.length}.`,
  ];
  return panel("steps", "The loop", help, frame);
}
