// Chooses a case and a schedule, and shows every view of that run.
/* global el, fill, mark, plural, Run, treePanel, timelinePanel, outputPanel, arraysPanel, graphPanel, imagePanel */
/* global rangesPanel, stepsPanel, cellsPanel */
/* exported Explorer, choices */
"use strict";

/** A group of radio buttons, which the browser makes usable by keyboard. */
function choices(legend, options, onChoose) {
  return el(
    "fieldset.choices",
    el("legend", legend),
    options.map((option, i) =>
      el(
        "label",
        { title: option.title },
        el("input", {
          type: "radio",
          name: legend,
          onchange: () => onChoose(i),
          checked: option.chosen ? "" : undefined,
          disabled: option.disabled ? "" : undefined,
        }),
        mark(option.status),
        " ",
        option.text
      )
    )
  );
}

const PICTURES = new Map([
  ["graph", graphPanel],
  ["image", imagePanel],
  ["ranges", rangesPanel],
  ["steps", stepsPanel],
  ["cells", cellsPanel],
]);

class Explorer {
  constructor(lab, sources) {
    Object.assign(this, { lab, sources, pickers: el("div"), about: el("div"), views: el("div") });
    this.node = el("div", this.pickers, this.about, this.views);
    const drawn = lab.cases.filter((one) => one.detail);
    const first = drawn.find((one) => one.status === "failed") || drawn[0];
    this.drawCases(first);
    if (first) this.showCase(first, first.detail.runs[0]);
  }

  /** A function that shows where a finding was seen, or null if the page lacks that run. */
  wayTo(seen) {
    const one = seen && this.lab.cases[seen.case];
    const data = one && one.detail && one.detail.runs.find((run) => run.number === seen.run);
    return (
      data &&
      (() => {
        this.drawCases(one);
        this.showCase(one, data);
        this.run.select(seen.grids[0]);
        this.node.scrollIntoView();
        (this.views.querySelector("[role=tree]") || this.views).focus({ preventScroll: true });
      })
    );
  }

  drawCases(chosen) {
    const { cases } = this.lab;
    if (!cases[0].name) return;
    const options = cases.map((one) => ({
      text: one.hidden && !one.name.includes("hidden") ? `${one.name} (hidden)` : one.name,
      title: one.about,
      status: one.status,
      chosen: one === chosen,
      disabled: !one.detail,
    }));
    const undrawn = cases.some(
      (one) => !one.detail && !one.hidden && ["passed", "failed"].includes(one.status)
    );
    fill(
      this.pickers,
      choices("Case", options, (i) => this.showCase(cases[i], cases[i].detail.runs[0])),
      undrawn &&
        el(
          "p.help",
          "To draw a case that is left out here, run ",
          el("code", `cdplab check ${this.lab.name} --case NAME --html feedback.html`)
        )
    );
  }

  showCase(one, chosen) {
    const { detail } = one;
    const runs = [...detail.runs].sort((a, b) => a.number - b.number);
    const options = runs.map((run) => ({
      text: run.schedule,
      status: run.failed ? "failed" : "passed",
      chosen: run === chosen,
    }));
    const scalars = Object.entries(detail.scalars)
      .map(([name, value]) => `${name} = ${value}`)
      .join(", ");
    fill(
      this.about,
      one.name && [
        choices("Schedule", options, (i) => this.showRun(detail, runs, runs[i])),
        el(
          "p.about",
          el("b", one.name),
          one.about && `: ${one.about}`,
          " ",
          scalars && el("code", scalars),
          one.failedCriteria.length > 0 &&
            el("span.flag", ` ✗ fails on ${one.failedCriteria.join(", ")}`)
        ),
        el(
          "p.help",
          "A schedule is one order in which a GPU may run your code. A right answer passes under all.",
          runs.length < detail.scheduleCount &&
            ` This page holds ${runs.length} of the ${plural(detail.scheduleCount, "schedule")}.`
        ),
      ]
    );
    this.showRun(detail, runs, chosen);
  }

  showRun(detail, runs, data) {
    const run = new Run(data, detail, this.sources);
    const others = runs
      .filter((other) => other !== data)
      .map((other) => () => new Run(other, detail, this.sources));
    this.run = run;
    fill(
      this.views,
      !data.finished &&
        el("p.flag", "▲ This run was stopped early. What follows is its state at that point."),
      this.lab.views.map((view, i) => PICTURES.get(view.kind)(run, view, data.pictures[i])),
      run.selected ? [treePanel(run), timelinePanel(run, others)] : el("p", "No kernel ran."),
      outputPanel(run),
      arraysPanel(run)
    );
    // Lists can scroll to their selection only once they are on the page.
    queueMicrotask(() => run.selected && run.select(run.selected.index));
  }
}
