// The picture of kind "cells": points in a plane, and the square cells that divide it.
/* global el, svg, fill, panel, plural, clamp, elementStory, lastWriter */
/* exported cellsPanel */
"use strict";

/** The elements in which each of some members is a number, as objects with those and `index`. */
function recordsOf(array, side, members) {
  return array[side].flatMap((text, index) => {
    const numbers = text.slice(1, -1).split(",").map(Number);
    const entries = members.map((name) => [name, numbers[array.members.indexOf(name)]]);
    const isSet = entries.every(([, number]) => Number.isFinite(number));
    return isSet ? [{ ...Object.fromEntries(entries), index }] : [];
  });
}

/** The largest come first, so that each is drawn over those that hold it. */
function cellsOf(array, side) {
  return recordsOf(array, side, ["x", "y", "size"])
    .filter((cell) => cell.size > 0)
    .sort((a, b) => b.size - a.size);
}

/** The square around the solution's cells and the input, so that a wild cell hides nothing. */
function planeOf(cells, points) {
  const boxes = [...cells, ...points.map((point) => ({ ...point, size: 0 }))];
  const least = (axis) => boxes.reduce((low, box) => Math.min(low, box[axis]), Infinity);
  const [x, y] = boxes.length > 0 ? [least("x"), least("y")] : [0, 0];
  const reach = (box) => Math.max(box.x - x, box.y - y) + box.size;
  return { x, y, size: boxes.reduce((most, box) => Math.max(most, reach(box)), 0) || 1 };
}

function cellsPanel(run, view) {
  const [points, cells] = [run.array(view.points), run.array(view.cells)];
  const [own, expected] = [cellsOf(cells, "values"), cellsOf(cells, "expected")];
  const input = recordsOf(points, "input", ["x", "y"]);
  const plane = planeOf(expected, input);
  // A point with whole coordinates stands for a unit square, and is drawn in its middle.
  const shift = input.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y)) ? 0.5 : 0;
  const radius = plane.size / (input.length > 30 ? 170 : 80);
  const box = ({ x, y, size }) => ({ x, y, width: size, height: size });

  const dot = ({ x, y }, isWrong) => {
    const [cx, cy, r] = [x + shift, y + shift, 1.5 * radius];
    return isWrong
      ? svg("path.point.wrong", {
          d: `M${cx - r} ${cy - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
        })
      : svg("circle.point", { cx, cy, r: radius });
  };

  const bySlot = [...own].sort((a, b) => a.index - b.index);
  let current = bySlot.find((cell) => cells.wrong[cell.index]) || bySlot[0];
  const story = el("div.facts", { "aria-live": "polite" });
  const cursor = svg("rect.cursor");

  function show() {
    if (!current) return fill(story, `No element of ${cells.name} is a cell yet.`);
    Object.entries(box(current)).forEach(([name, value]) => cursor.setAttribute(name, value));
    return fill(story, elementStory(run, cells, current.index));
  }

  function move(cell) {
    current = cell;
    run.select(lastWriter(cells, cell.index));
    show();
  }

  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step || !current) return;
    event.preventDefault();
    move(bySlot[clamp(bySlot.indexOf(current) + step, 0, bySlot.length - 1)]);
  }

  const squares = own.map((cell) => svg("rect.square", { ...box(cell), onclick: () => move(cell) }));
  run.follow(() =>
    own.forEach((cell, i) => {
      const isRelated = Boolean(run.selected) && lastWriter(cells, cell.index) === run.selected.index;
      squares[i].classList.toggle("related", isRelated);
    })
  );

  function figure(title, text, attributes, ...shapes) {
    const margin = plane.size / 100;
    const side = plane.size + 2 * margin;
    const viewBox = `${plane.x - margin} ${plane.y - margin} ${side} ${side}`;
    return el(
      "figure",
      el(
        "div.plane",
        { role: "img", "aria-label": `${title}. ${text}`, ...attributes },
        svg("svg", { viewBox }, shapes)
      ),
      el("figcaption", el("b", title), el("div.help", text))
    );
  }

  const wrong = [
    cells.wrongCount > 0 && ` ✗ ${plural(cells.wrongCount, "cell is", "cells are")} wrong (dashed).`,
    points.wrongCount > 0 && ` ✗ ${plural(points.wrongCount, "point is", "points are")} wrong (×).`,
  ];
  const figures = [
    figure(
      "Yours",
      `${plural(own.length, "cell")}.${wrong.filter(Boolean).join("")}`,
      { tabindex: 0, onkeydown },
      squares,
      cursor,
      own.filter((cell) => cells.wrong[cell.index]).map((cell) => svg("rect.wrong", box(cell))),
      recordsOf(points, "values", ["x", "y"]).map((at) => dot(at, points.wrong[at.index]))
    ),
    figure(
      "The solution's",
      `${plural(expected.length, "cell")} over ${plural(input.length, "point")}.`,
      {},
      expected.map((cell) => svg("rect.square", box(cell))),
      input.map((at) => dot(at, false))
    ),
  ];
  show();
  const help = [
    "x runs to the right, and y down. The selected grid wrote the shaded cells last. ",
    "Click a cell, or use the arrow keys, to see who wrote it.",
  ];
  return panel("plane-cells", "The cells", help, el("div.figures", figures, story));
}
