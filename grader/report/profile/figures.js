// Times, counters and bars, as every part of the profile's page shows them.
/* global el, fact */
/* exported time, boundClass, lengthBar, table, counterFacts, counterName */
"use strict";

function time(microseconds) {
  let value = microseconds;
  for (const unit of ["µs", "ms"]) {
    if (value < 999.5) return `${value.toFixed(value < 99.95 ? 1 : 0)} ${unit}`;
    value /= 1000;
  }
  return `${value.toFixed(1)} s`;
}

function boundClass(bound) {
  return bound.replaceAll(" ", "-");
}

function lengthBar(share, bound = "") {
  const attributes = { style: `width: ${100 * share || 0}%`, "aria-hidden": true };
  return el("td.wide", el(`div.length.${boundClass(bound)}`, attributes));
}

/** Each row is its name and then its cells, which are elements or text. */
function table(heads, rows) {
  const cell = (content) => (content instanceof Node ? content : el("td", content));
  const body = rows.map(([name, ...cells]) =>
    el("tr", el("th", { scope: "row" }, name), cells.map(cell))
  );
  const head = heads.map((text) => (text instanceof Node ? text : el("th", text)));
  return el(
    "div.scrolls",
    { tabindex: 0 },
    el("table", heads.length > 0 && el("thead", el("tr", head)), el("tbody", body))
  );
}

function counterName(name) {
  return name.replaceAll("_", " ");
}

function counterFacts(counters) {
  const counted = Object.entries(counters).filter(([, count]) => count > 0);
  return el(
    "dl",
    counted.map(([name, count]) => fact(counterName(name), count.toLocaleString("en")))
  );
}
