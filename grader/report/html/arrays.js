// The arrays after a run, and the story of the selected element.
/* global el, fill, button, panel, plural, clamp */
/* exported arraysPanel, elementStory, lastWriter, valueText */
"use strict";

const CELLS_IN_VIEW = 64;
const LONGEST_STORY = 8;

/** The index of the grid that last wrote an element; NaN if none did. */
function lastWriter(array, i) {
  return parseInt(array.writers[i], 10);
}

function valueText(value) {
  return value === "?" ? "unset" : value;
}

/** A struct is given with its members' names, unless none of them is set. */
function elementText(array, value) {
  if (!array.members) return valueText(value);
  const numbers = value.replace(/[{}]/g, "").split(",");
  if (numbers.every((number) => number === "?")) return "unset";
  return `{${numbers.map((number, i) => `${array.members[i]}: ${valueText(number)}`).join(", ")}}`;
}

function elementStory(run, array, i) {
  const writes = array.writes.filter(([element]) => element === array.first + i);
  const steps = writes
    .slice(-LONGEST_STORY)
    .map(([, value, grid, block, thread, site]) =>
      el(
        "li",
        array.members ? "Written" : ["Set to ", el("b", value)],
        ` by ${run.threadText(grid, block, thread)} of `,
        run.gridButton(grid),
        run.siteLink(site),
        "."
      )
    );
  const writer = lastWriter(array, i);
  const untold = Number.isNaN(writer)
    ? array.traced && "Nothing wrote to it."
    : ["Last written by ", run.gridButton(writer), "."];
  return [
    el(
      "h4",
      el("code", `${array.name}[${array.first + i}]`),
      ` is ${elementText(array, array.values[i])} `,
      array.wrong[i] &&
        el(
          "span.flag",
          array.uncompared ? "✗ wrong" : `✗ expected ${elementText(array, array.expected[i])}`
        )
    ),
    el(
      "ul",
      el("li", `At the start it was ${elementText(array, array.input[i])}.`),
      writes.length > steps.length &&
        el("li", `${plural(writes.length - steps.length, "write")} came first.`),
      steps.length > 0 ? steps : untold && el("li", untold)
    ),
  ];
}

class ArrayView {
  constructor(run, array) {
    Object.assign(this, { run, array, current: Math.max(0, array.wrong.indexOf(true)) });
    this.id = `array-${run.arrays.indexOf(array)}`;
    this.cells = el("div.cells", {
      role: "listbox",
      tabindex: 0,
      "aria-label": array.name,
      "aria-orientation": "horizontal",
      onkeydown: (event) => this.press(event),
    });
    this.story = el("div.facts", { "aria-live": "polite" });
    const paged = array.values.length > CELLS_IN_VIEW;
    const tools = el(
      "div.tools",
      paged && button("Earlier", () => this.move(this.current - CELLS_IN_VIEW)),
      paged && button("Later", () => this.move(this.current + CELLS_IN_VIEW)),
      array.wrongCount > 1 && button("Next wrong element", () => this.nextWrong()),
      array.values.length < array.size &&
        el(
          "span.help",
          `The page holds elements ${array.first} to ${array.first + array.values.length - 1}.`
        )
    );
    this.node = el("div.sides", el("div", this.cells, tools), this.story);
    run.follow(() => this.draw());
  }

  move(to) {
    this.current = clamp(to, 0, this.array.values.length - 1);
    this.run.select(lastWriter(this.array, this.current));
    this.draw();
  }

  nextWrong() {
    const next = this.array.wrong.indexOf(true, this.current + 1);
    this.move(next < 0 ? this.array.wrong.indexOf(true) : next);
  }

  press(event) {
    const columns = getComputedStyle(this.cells).gridTemplateColumns.split(" ").length;
    const step = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -CELLS_IN_VIEW,
      PageDown: CELLS_IN_VIEW,
      Home: -Infinity,
      End: Infinity,
    }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.move(this.current + step);
  }

  cell(i) {
    const { array, run } = this;
    const related = run.selected && lastWriter(array, i) === run.selected.index;
    return el(
      `div.cell.${array.wrong[i] ? "wrong" : ""}.${related ? "related" : ""}`,
      {
        id: `${this.id}-${i}`,
        role: "option",
        "aria-selected": i === this.current,
        onclick: () => this.move(i),
      },
      el("small", array.first + i, related && " ●"),
      " ",
      el("code", valueText(array.values[i])),
      " ",
      array.wrong[i] &&
        el("small.flag", array.uncompared ? "✗ wrong" : `✗ want ${valueText(array.expected[i])}`)
    );
  }

  draw() {
    const first = this.current - (this.current % CELLS_IN_VIEW);
    const values = this.array.values.slice(first, first + CELLS_IN_VIEW);
    this.cells.style.setProperty("--digits", Math.max(...values.map((value) => value.length)));
    fill(
      this.cells,
      values.map((_, offset) => this.cell(first + offset))
    );
    this.cells.setAttribute("aria-activedescendant", `${this.id}-${this.current}`);
    fill(this.story, elementStory(this.run, this.array, this.current));
  }
}

function arraysPanel(run) {
  const arrays = run.arrays.filter((array) => array.values.length > 0);
  if (arrays.length === 0) return null;
  const opened =
    arrays.find((array) => array.wrongCount > 0) || arrays.find((array) => !array.readOnly);
  const help =
    "As they were at the end. A dot marks what the selected grid wrote last; select an element to see who wrote it.";
  return panel(
    "arrays",
    "Arrays",
    help,
    arrays.map((array) =>
      el(
        "details",
        { open: array === opened ? "" : undefined },
        el(
          "summary",
          el("code", array.name),
          ` ${plural(array.size, "element")}`,
          array.readOnly && ", read-only",
          array.wrongCount > 0 && el("span.flag", ` ✗ ${array.wrongCount} wrong`)
        ),
        new ArrayView(run, array).node
      )
    )
  );
}
