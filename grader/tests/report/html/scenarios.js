// What a reader does with the page, and what should follow. browser_test.cpp plays one scenario.
/* exported play */
"use strict";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const settle = () => new Promise((resolve) => setTimeout(resolve));

function expect(holds, claim) {
  if (!holds) throw new Error(claim);
}

function shows(selector, text) {
  const actual = $(selector) ? $(selector).textContent : "nothing";
  expect(actual.includes(text), `${selector} should show '${text}' but shows '${actual}'`);
}

function counts(selector, count) {
  expect(
    $$(selector).length === count,
    `there should be ${count} of ${selector}, not ${$$(selector).length}`
  );
}

function press(selector, ...keys) {
  $(selector).focus();
  expect(document.activeElement === $(selector), `${selector} should take the focus`);
  for (const key of keys) {
    $(selector).dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }
}

function click(text) {
  $$("button, label, summary")
    .find((node) => node.textContent.includes(text))
    .click();
  return settle();
}

function expectSoundPage() {
  expect(performance.getEntriesByType("resource").length === 0, "nothing should be loaded");
  expect(
    $$("[role=img]").every((node) => node.ariaLabel),
    "every picture should have a text"
  );
  expect(
    $$("svg, canvas").every((node) => node.closest("[role=img]")),
    "every drawing should be such a picture"
  );
  expect(document.documentElement.scrollWidth <= innerWidth, "the page should fit the window");
  expect(!/undefined|NaN|\[object/.test($("main").innerHTML), "no value should be missing");
}

const SELECTED_GRID = "[role=tree] [aria-selected=true]";

const SCENARIOS = {
  async race() {
    shows("h1", "not passed");
    shows(".score", "7.5 / 10");
    for (const place of [".student", ".finding h3", "#line-0-4"]) {
      shows(place, "<img src=x onerror=alert(1)>");
    }
    counts("img", 0);
    shows(".notes", "turned \\u{202e} round \\u{202c} and broken \ufffd");

    shows(".race .common", "parent<<<1, (8, 2)>>>");
    shows(".race .chain.side-1", "thread (1, 1) of block 0");
    shows(".race .end.side-0", "*p = 1;");
    shows(".race .end.side-1", "*q += 1;");
    shows("#line-0-3 + .remark", "the child too");

    shows(".cell.wrong", "✗ want 9001");
    await click("Next wrong element");
    shows(".arrays .facts", "data[100] is -7 ✗ expected 9100");
    shows(SELECTED_GRID, "▲ race");
    shows(".output .related", "from 2");
    press(".cells", "ArrowLeft");
    shows(".arrays .facts", "Nothing wrote to it");

    press(".output .list", "ArrowUp");
    shows(".tree .facts", "Grid 1 ");
    press("[role=tree]", "ArrowLeft", "ArrowLeft");
    counts("[role=treeitem]", 1);
    press(".timeline .scroll", "ArrowDown");
    counts("[role=treeitem]", 3);
    shows(".bar.selected", "grid 1");

    await click("Compare with");
    counts(".timeline svg", 2);
    await click("children-last");
    counts(".cell.wrong", 0);
    await click("See it in the run");
    shows(".timeline h3", "children-first");

    const before = getComputedStyle(document.body).backgroundColor;
    await click("Light / dark");
    expect(getComputedStyle(document.body).backgroundColor !== before, "the theme should change");
  },

  async wide() {
    shows("h1", "no errors found");
    shows(".tree .help", "20,000 grids, down to depth 1");
    press("[role=tree]", "End");
    shows(SELECTED_GRID, "19999");
    shows(".output .related", "from 19999");
    shows(".bar.selected", "grid 19999");
    expect($$("*").length < 1000, "only what is in view should be drawn");
  },

  async deep() {
    counts("[role=treeitem]", 2);
    press(".output .list", "End");
    expect($(SELECTED_GRID).ariaLevel === "20000", "the last line should lead to the deepest grid");
    expect(
      $(`${SELECTED_GRID} code`).getBoundingClientRect().right < innerWidth / 2,
      "it should be in view"
    );
    await click("Fold all");
    shows(SELECTED_GRID, "+19999");
  },

  async pictures() {
    counts(".node", 3);
    counts(".edge", 3);
    counts(".edge.taken", 2);
    counts(".node.wrong", 1);
    shows(".node.wrong", "✗ want 3/4");
    shows(".graph table", "✗ 3/4, parent 0");
    expectSoundPage();

    $$("[name=Lab]")[1].click();
    shows(".image", "1 pixel is wrong, within x 2 to 2 and y 1 to 1");
    const marks = $$("canvas")[2].getContext("2d").getImageData(0, 1, 4, 1).data;
    expect(marks[2 * 4 + 1] < 50 && marks[1 * 4 + 1] > 200, "only the wrong pixel should be dark");
    press(".pixels", "ArrowUp");
    shows(".image .facts", "i[2] is 3");
    expectSoundPage();

    await click("absent");
    shows("h1", "not handed in");
    $$("[name=Lab]")[3].click();
  },

  async steps() {
    counts(".node", 4);
    counts(".step", 8);
    shows(".step:nth-child(2)", "[1] -1 → 1");
    shows(".step:nth-child(2)", "↺ 2");
    shows(".step:last-child", "[0] -1 → 7");
    shows(".step:last-child", "ends");
    press(".steps .scroll", "End", "ArrowUp");
    shows(".step.selected th", "6");
  },

  async ranges() {
    const labels = $$(".ranges .bar").map((bar) => bar.textContent);
    expect(labels.join() === "0..9,0..4,5..9,0..2,5..8", `the ranges should not be ${labels}`);
    press(".ranges .scroll", "ArrowDown", "ArrowRight");
    shows(".ranges .facts", "at depth 1, works on data[5..9)");
    shows(SELECTED_GRID, "begin=5, end=9");
  },

  async cells() {
    counts("figure:nth-child(1) .square", 13);
    counts("figure:nth-child(2) .square", 9);
    counts("figure:nth-child(1) circle", 6);
    counts(".plane rect.wrong", 1);
    shows(".plane-cells .facts", "nodes[1] is {x: 0, y: 0, size: 4, begin: 0, end: 2, first_child: ");
    expect(!/want|expected/.test($(".arrays").textContent), "many values would be right");
    press(".plane", "ArrowRight");
    shows(".plane-cells .facts", "nodes[2] is {x: 4, y: 0");
  },
};

function play(name) {
  const report = (outcome) =>
    (document.documentElement.dataset.outcome =
      document.documentElement.dataset.outcome || outcome);
  addEventListener("error", (event) => report(event.message));
  addEventListener("load", () => {
    SCENARIOS[name]()
      .then(expectSoundPage)
      .then(
        () => report("ok"),
        (error) => report(error.message)
      );
  });
}
