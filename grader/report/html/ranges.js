// The picture of kind "ranges": which grid worked on which part of an array, by depth.
/* global el, svg, fill, panel, plural, clamp */
/* exported rangesPanel */
"use strict";

const RANGES = { left: 70, width: 950, row: 26, values: 54, gap: 10, shortestLabel: 52 };

/** A grid that touches nothing itself gets the range of its descendants. */
function rangesOfGrids(run, touched) {
  const ranges = run.grids.map((grid) => ({ grid, begin: Infinity, end: 0, isOwn: false }));
  for (const [index, begin, end, written] of touched) {
    Object.assign(ranges[index], { begin, end, written, isOwn: true });
  }
  for (const range of [...ranges].reverse()) {
    const above = range.grid.parent && ranges[range.grid.parent.index];
    if (!above || above.isOwn) continue;
    above.begin = Math.min(above.begin, range.begin);
    above.end = Math.max(above.end, range.end);
  }
  return ranges.filter((range) => range.begin < range.end);
}

/** A row for each depth, and further ones where ranges of that depth share elements. */
function rowsOfRanges(ranges) {
  const rows = [];
  let firstOfDepth = 0;
  for (const range of [...ranges].sort(
    (a, b) => a.grid.depth - b.grid.depth || a.begin - b.begin
  )) {
    if (rows.length > 0 && rows.at(-1)[0].grid.depth < range.grid.depth) firstOfDepth = rows.length;
    range.row = rows.findIndex((row, i) => i >= firstOfDepth && row.at(-1).end <= range.begin);
    if (range.row < 0) range.row = rows.push([]) - 1;
    rows[range.row].push(range);
  }
  return rows;
}

/** The elements as columns, the taller the larger. */
function valueColumns(array, side, top) {
  const numbers = array[side].map(Number);
  const known = [...array.input, ...array.values].map(Number).filter(Number.isFinite);
  const least = known.reduce((a, b) => Math.min(a, b), Infinity);
  const spread = known.reduce((a, b) => Math.max(a, b), least) - least || 1;
  const step = RANGES.width / numbers.length;
  const column = (number, i) => {
    const height = Number.isFinite(number) ? 4 + ((RANGES.values - 4) * (number - least)) / spread : 0;
    const width = step * 0.8;
    return `M${RANGES.left + (i + 0.1) * step} ${top + RANGES.values}v${-height}h${width}v${height}z`;
  };
  const isWrong = (i) => side === "values" && array.wrong[i];
  const columns = (wrong) => numbers.map((number, i) => (isWrong(i) === wrong ? column(number, i) : ""));
  return [
    svg("text.lane", { x: 0, y: top + RANGES.values - 4 }, side === "input" ? "before" : "after"),
    svg("path.columns", { d: columns(false).join("") }),
    svg("path.columns.wrong", { d: columns(true).join("") }),
  ];
}

function rangeStory(run, array, range) {
  if (!range) return `The selected grid and those that it launched never touch ${array.name}.`;
  const part = el("code", `${array.name}[${range.begin}..${range.end})`);
  return [
    run.gridButton(range.grid.index),
    `, at depth ${range.grid.depth}, `,
    range.isOwn
      ? ["works on ", part, ` and writes ${plural(range.written, "element")} there.`]
      : ["leaves ", part, " to the grids that it launches."],
  ];
}

function rangesPanel(run, view, touched) {
  const array = run.array(view.array);
  const ranges = rangesOfGrids(run, touched);
  const rows = rowsOfRanges(ranges);
  const step = RANGES.width / array.size;
  const topOf = (row) => RANGES.values + RANGES.gap + row * RANGES.row;
  const bottom = topOf(rows.length) + RANGES.gap / 2;
  const selected = () => ranges.find((range) => range.grid === run.selected);

  function bar({ grid, begin, end, row, isOwn }) {
    const [x, y, width] = [RANGES.left + begin * step, topOf(row), (end - begin) * step];
    return svg(
      `g.bar.${grid.findings.size > 0 ? "flagged" : ""}`,
      { onclick: () => run.select(grid.index) },
      svg(`rect.${isOwn ? "running" : "waiting"}`, { x, y, width, height: RANGES.row - 5, rx: 3 }),
      width >= RANGES.shortestLabel &&
        svg("text", { x: x + width / 2, y: y + 15, "text-anchor": "middle" }, `${begin}..${end}`)
    );
  }

  function onkeydown(event) {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    if (!move || rows.length === 0) return;
    event.preventDefault();
    const from = selected() || rows[0][0];
    const row = rows[clamp(from.row + move[1], 0, rows.length - 1)];
    const nearest = row.find((range) => range.end > from.begin) || row.at(-1);
    run.select(row[clamp(row.indexOf(nearest) + move[0], 0, row.length - 1)].grid.index);
  }

  const bars = ranges.map(bar);
  const story = el("div.facts", { "aria-live": "polite" });
  run.follow(() => {
    ranges.forEach((range, i) => bars[i].classList.toggle("selected", range.grid === run.selected));
    fill(story, rangeStory(run, array, selected()));
  });

  const summary = `${plural(ranges.length, "grid works", "grids work")} on ${array.name}.`;
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${RANGES.left + RANGES.width + 2} ${bottom + RANGES.values}`,
      role: "img",
      "aria-label": summary,
    },
    valueColumns(array, "input", 0),
    rows.map((row, i) => svg("text.lane", { x: 0, y: topOf(i) + 15 }, `depth ${row[0].grid.depth}`)),
    bars,
    valueColumns(array, "values", bottom)
  );
  const help = [
    `${summary} A bar reaches from the first element that a grid touches to the last, and is `,
    "dashed if only its descendants do. Grids of one depth whose ranges overlap get separate rows.",
    array.wrongCount > 0 && el("span.flag", ` ✗ ${plural(array.wrongCount, "element")} wrong`),
    run.grids.length < run.data.gridCount && ` Only the first ${run.grids.length} grids are drawn.`,
  ];
  const frame = el("div.scroll", { tabindex: 0, onkeydown }, picture);
  return panel("ranges", "The ranges", help, frame, story);
}
