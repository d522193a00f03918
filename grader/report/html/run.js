// One run, unpacked, and the grid that is selected in all its views.
/* global el, button */
/* exported Run, coordinates */
"use strict";

/** `0*3 7` is 0, 0, 0, 7. */
function unpack(packed) {
  return packed
    .split(" ")
    .filter(Boolean)
    .flatMap((word) => {
      const [value, count = 1] = word.split("*");
      return Array(Number(count)).fill(value);
    });
}

function unpackGrids(data) {
  const grids = [];
  for (const [launch, parent, block, thread, site, streamKind, stream, ...rest] of data.grids) {
    const [launched, started, exited, completed, passed] = rest;
    const grid = {
      ...data.launches[launch],
      text: data.launches[launch].text + passed,
      index: grids.length,
      parent: grids[parent],
      by: { block, thread },
      site,
      streamKind,
      stream,
      launched,
      started,
      exited,
      completed,
      children: [],
      descendants: 0,
      findings: new Set(),
    };
    grid.depth = grid.parent ? grid.parent.depth + 1 : 0;
    if (grid.parent) grid.place = grid.parent.children.push(grid);
    grids.push(grid);
  }
  for (const finding of data.findings) {
    for (const index of finding.grids) if (grids[index]) grids[index].findings.add(finding.kind);
  }
  for (const grid of [...grids].reverse().filter((each) => each.parent)) {
    grid.parent.descendants += grid.descendants + 1;
    if (grid.findings.size > 0 || grid.findingBelow) grid.parent.findingBelow = true;
  }
  return grids;
}

function unpackArray(setting, outcome) {
  return {
    ...setting,
    input: unpack(setting.input || setting.expected),
    expected: unpack(setting.expected),
    values: unpack(outcome.values || setting.expected),
    wrong: unpack(outcome.wrong).map((flag) => flag === "1"),
    wrongCount: outcome.wrongCount,
    writers: unpack(outcome.writers),
    writes: outcome.writes,
  };
}

function coordinates(index, [x, y, z]) {
  if (z > 1) return `(${index % x}, ${Math.floor(index / x) % y}, ${Math.floor(index / x / y)})`;
  return y > 1 ? `(${index % x}, ${Math.floor(index / x)})` : index;
}

class Run {
  /** `detail` is what the runs of one case share. */
  constructor(data, detail, sources) {
    Object.assign(this, { data, detail, sources, listeners: [] });
    this.grids = unpackGrids(data);
    this.arrays = detail.arrays.map((setting, i) => unpackArray(setting, data.arrays[i]));
    this.selected = this.grids.find((grid) => grid.findings.size > 0) || this.grids[0];
  }

  /** Calls the listener now, and whenever a grid is selected. */
  follow(listener) {
    this.listeners.push(listener);
    listener();
  }

  /** Does nothing for the host, or for a grid beyond those that the page holds. */
  select(index) {
    if (!this.grids[index]) return;
    this.selected = this.grids[index];
    for (const listener of this.listeners) listener();
  }

  array(name) {
    return this.arrays.find((array) => array.name === name);
  }

  threadText(index, block, thread) {
    if (index < 0) return "the host";
    const grid = this.grids[index];
    if (!grid) return `thread ${thread} of block ${block}`;
    return `thread ${coordinates(thread, grid.block)} of block ${coordinates(block, grid.grid)}`;
  }

  launcherText(grid) {
    return this.threadText(grid.parent ? grid.parent.index : -1, grid.by.block, grid.by.thread);
  }

  siteLink(site) {
    const [file, line] = this.data.sites[site] || [];
    return line > 0 && [" on ", this.sources.link(file, line)];
  }

  gridButton(index) {
    const grid = this.grids[index];
    if (!grid) return index < 0 ? "the host" : `grid ${index}`;
    return el(
      "span.inline",
      button(`grid ${index}, ${grid.kernel}`, () => this.select(index))
    );
  }
}
