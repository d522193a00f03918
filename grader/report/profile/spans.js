// The launch tree as a timeline to scale, with its critical path.
/* global el, svg, fill, fact, panel, plural, clamp, time, boundClass, lengthBar, table */
/* global counterFacts */
/* exported timelinePanel */
"use strict";

const SPANS = { width: 1000, left: 86, right: 990, top: 46, mostBands: 16, mostLanes: 16 };

/** A band for each depth, or run of depths. Grids that overlap in time get lanes of their own. */
function layOut(grids) {
  const depths = Math.floor(Math.max(...grids.map((grid) => grid.depth)) / SPANS.mostBands) + 1;
  const bands = [];
  const places = new Map();
  for (const grid of [...grids].sort((a, b) => a.started - b.started)) {
    const index = Math.floor(grid.depth / depths);
    if (!bands[index]) bands[index] = { depth: index * depths, ends: [] };
    const band = bands[index];
    let lane = band.ends.findIndex((end) => end <= grid.launched);
    if (lane < 0) lane = band.ends.length;
    if (lane >= SPANS.mostLanes) lane = band.ends.indexOf(Math.min(...band.ends));
    band.ends[lane] = grid.exited;
    places.set(grid.id, { band, lane });
  }
  let y = SPANS.top;
  for (const band of bands.filter(Boolean)) {
    band.label = `depth ${band.depth}${depths > 1 ? "+" : ""}`;
    band.laneHeight = clamp(64 / band.ends.length, 6, 18);
    band.top = y;
    band.height = band.ends.length * band.laneHeight + 4;
    y += band.height + 3;
  }
  return { bands: bands.filter(Boolean), places, bottom: y };
}

function ticks(total, x, bottom) {
  const power = 10 ** Math.floor(Math.log10(total / 4));
  const step = [1, 2, 5, 10].find((factor) => total / (factor * power) <= 8) * power;
  return Array.from({ length: Math.floor(total / step) + 1 }, (_, i) => [
    svg("line.rule", { x1: x(i * step), x2: x(i * step), y1: 16, y2: bottom }),
    x(i * step) < SPANS.right - 25 &&
      svg("text", { x: x(i * step), y: 11, "text-anchor": "middle" }, i ? time(i * step) : "0"),
  ]);
}

function gridDetail(grid, isCritical, sources) {
  const shape = (extents) => {
    const used = extents.slice(0, extents.findLastIndex((extent) => extent > 1) + 1);
    return used.length > 1 ? `(${used.join(", ")})` : extents[0];
  };
  const longest = Math.max(...Object.values(grid.needs));
  const needs = Object.entries(grid.needs).filter(([, need]) => need >= longest / 100);
  return [
    el("h4", el("code", `${grid.kernel}<<<${shape(grid.blocks)}, ${shape(grid.threads)}>>>`)),
    el(
      "div.sides",
      el(
        "div",
        el(
          "dl",
          fact(
            "Launched",
            grid.depth > 0 ? `into the ${grid.stream} stream` : "by the host",
            grid.line > 0 && [", at ", sources.link(grid.file, grid.line)]
          ),
          fact("Runs", `from ${time(grid.started)} to ${time(grid.exited)}`),
          fact("Complete", `at ${time(grid.completed)}`),
          fact("Critical", isCritical ? "yes" : "no, so making it faster would save nothing")
        ),
        el("p.help", "How long each of its needs would take alone. The largest decides."),
        table(
          [],
          needs.map(([name, need]) => [name, lengthBar(need / longest), time(need)])
        )
      ),
      counterFacts(grid.counters)
    ),
  ];
}

function timelinePanel(data, sources) {
  const { grids, critical_path: path, estimate_microseconds: total } = data;
  const x = (at) => SPANS.left + (clamp(at, 0, total) / total) * (SPANS.right - SPANS.left);
  const { bands, places, bottom } = layOut(grids);
  const box = (from, to, y, height) => ({ x: x(from), y, width: Math.max(1, x(to) - x(from)), height });
  const boxOf = (id, from, to) => {
    const { band, lane } = places.get(id);
    return box(from, to, band.top + 2 + lane * band.laneHeight + 0.5, band.laneHeight - 1);
  };
  const critical = new Set(path.map((step) => step.id));
  const ring = svg("rect.ring");
  const detail = el("div.detail", { "aria-live": "polite" });
  let chosen = 0;
  const choose = (index) => {
    chosen = clamp(index, 0, grids.length - 1);
    const grid = grids[chosen];
    for (const [name, value] of Object.entries(boxOf(grid.id, grid.launched, grid.completed))) {
      ring.setAttribute(name, value);
    }
    fill(detail, gridDetail(grid, critical.has(grid.id), sources));
  };
  const stepsOf = Map.groupBy(path, (step) => step.id);
  const bars = grids.map((grid, index) => {
    const wait = boxOf(grid.id, grid.launched, grid.started);
    const middle = wait.y + wait.height / 2;
    const bar = svg(
      "g.grid",
      { onclick: () => choose(index) },
      svg("title", `${grid.kernel}, ${time(grid.started)} to ${time(grid.exited)}`),
      svg("line.pending", { x1: wait.x, x2: wait.x + wait.width, y1: middle, y2: middle }),
      svg("rect.open", boxOf(grid.id, grid.exited, grid.completed)),
      svg("rect.running", boxOf(grid.id, grid.started, grid.exited)),
      (stepsOf.get(grid.id) || []).map((step) =>
        svg(`rect.step.${boundClass(step.bound)}`, boxOf(grid.id, step.from, step.to))
      )
    );
    return { bar, isCritical: critical.has(grid.id) };
  });
  const onkeydown = (event) => {
    const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -grids.length, End: grids.length };
    if (!(event.key in moves)) return;
    event.preventDefault();
    choose(chosen + moves[event.key]);
  };
  const picture = svg(
    "svg.spans",
    {
      viewBox: `0 0 ${SPANS.width} ${bottom}`,
      tabindex: 0,
      role: "application",
      "aria-label": "Timeline. Left and right choose a grid.",
      onkeydown,
    },
    bands.map(({ top, height, label }) => [
      svg("rect.band", box(0, total, top, height)),
      svg("text", { x: 0, y: top + 15 }, label),
    ]),
    ticks(total, x, bottom),
    svg("text", { x: 0, y: 34 }, "critical path"),
    path.map((step) =>
      svg(
        `rect.step.${boundClass(step.bound)}`,
        box(step.from, step.to, 22, 16),
        svg("title", `${step.bound}, ${time(step.to - step.from)}`)
      )
    ),
    bars.sort((a, b) => a.isCritical - b.isCritical).map(({ bar }) => bar),
    ring
  );
  const duration = (grid) =>
    (stepsOf.get(grid.id) || []).reduce((sum, step) => sum + step.to - step.from, 0);
  choose(grids.indexOf(grids.reduce((a, b) => (duration(b) > duration(a) ? b : a))));
  const launches = data.counters.device_launches;
  return panel(
    "timeline-to-scale",
    "Timeline, to scale",
    [
      "Colour marks the critical path, by what bounds it. A dotted line is a launch that is ",
      "pending, grey is a grid that runs, and pale grey one that waits for its children. ",
      "Click a grid, or use the left and right keys.",
    ],
    el("div.scrolls", picture),
    el(
      "p.help",
      launches > 0 && [
        `Device code launches ${plural(launches, "grid")}, to depth ${data.depth}. The longest `,
        `series has ${data.counters.serial_launches}, and the pool's peak is ${data.pool_peak}. `,
      ],
      grids.length < data.grid_count && `${plural(grids.length, "grid")} of them are drawn.`
    ),
    detail
  );
}
