// Puts the profile's page together: the estimate, the advice, the timeline and the source.
/* global el, button, panel, Sources, highlight, findingCard, accessPicture, timelinePanel */
/* global time, boundClass, lengthBar, table, counterFacts, counterName, switchTheme */
"use strict";

function percent(share) {
  return `${Math.round(100 * share)}%`;
}

function estimatePanel(data) {
  const total = data.estimate_microseconds;
  if (!data.bound) {
    const reason = total === null ? "The program did not run to its end." : "No kernel ran.";
    return el("header.panel", el("h1", `${data.title}: no estimate`), el("p.help", reason));
  }
  const bounds = Object.entries(data.by_bound)
    .filter(([, part]) => part >= total / 200)
    .sort((a, b) => b[1] - a[1]);
  return el(
    "header.panel.verdict.estimate",
    el(
      "div.words",
      el("h1", `${data.title}: bound by ${data.bound}`),
      el("p.help", `An estimate from a model of the ${data.card}, without the host's time or copies.`),
      data.notes.map((note) => el("p.flag", note))
    ),
    el("div.score", "about ", el("b", time(total))),
    el(
      "div.shares",
      { "aria-hidden": true },
      bounds.map(([bound, part]) => el(`i.${boundClass(bound)}`, { style: `flex: ${part}` }))
    ),
    el(
      "ul.keys",
      bounds.map(([bound, part]) => el(`li.${boundClass(bound)}`, `${bound} ${percent(part / total)}`))
    )
  );
}

function versionsPanel({ versions, measured_on: card }) {
  if (versions.length < 2 && !card) return false;
  const longest = Math.max(...versions.map((version) => version.estimate_microseconds));
  const rows = versions.map((version) => [
    version.name,
    lengthBar(version.estimate_microseconds / longest, version.bound),
    time(version.estimate_microseconds),
    ...(card ? [version.measured_microseconds ? time(version.measured_microseconds) : "–"] : []),
    el("td.words", version.bound),
  ]);
  return panel(
    "versions",
    "Side by side",
    ["Each version on the same input.", card && ` Measured on the ${card}.`],
    table(["Version", "", "Estimate", ...(card ? ["Measured"] : []), el("th.words", "Bound by")], rows)
  );
}

function kernelsPanel({ kernels, counters }) {
  const row = (name, cell) => [name, ...kernels.map(cell)];
  const counted = Object.keys(counters).filter((name) => counters[name] > 0);
  return panel(
    "kernels",
    "Counters by kernel",
    "A request is one instruction of one warp, a sector is 32 bytes, and a wavefront is one pass over the banks.",
    table(
      ["Kernel", ...kernels.map((kernel) => kernel.name)],
      [
        row("on the critical path", (kernel) => time(kernel.microseconds)),
        row("grids", (kernel) => kernel.grids.toLocaleString("en")),
        ...counted.map((name) =>
          row(counterName(name), (kernel) => kernel.counters[name].toLocaleString("en"))
        ),
      ]
    )
  );
}

/** A line that ran opens to its counters, and to a picture of its most wasteful access. */
function heatedLine(text, number, id, counted, total) {
  const share = counted && total ? counted.microseconds / total : 0;
  const line = el(
    "div.heat",
    { id, style: `--share: ${100 * share}%` },
    el("span.part", share >= 0.005 && percent(share)),
    el("span.number", number),
    el("code", highlight(text))
  );
  if (!counted || Object.values(counted.counters).every((count) => count === 0)) return line;
  const detail = el("div.detail.sides", counted.access && accessPicture(counted.access));
  detail.append(counterFacts(counted.counters));
  return [
    el("details", el("summary", line), detail),
    share >= 0.02 && counted.remark && el("div.remark.plain", counted.remark),
  ];
}

function sourcePanels(data, sources) {
  const byId = new Map(data.lines.map((line) => [sources.id(line.file, line.line), line]));
  return sources.files.map((source) =>
    el(
      "div.panel.source",
      el("h3", source.file),
      el("p.help", "Each line's share of the critical path. Open a line that ran for its counters."),
      source.lines.map((text, i) => {
        const id = sources.id(source.file, i + 1);
        return heatedLine(text, i + 1, id, byId.get(id), data.estimate_microseconds);
      }),
      source.cut && el("p.help", "The rest of this long file is not shown.")
    )
  );
}

function drawProfile(data) {
  const sources = new Sources(data.sources);
  const cards = data.findings.map((finding, i) => {
    const card = findingCard(finding, i, sources, null);
    if (finding.access) card.querySelector(".sides").after(accessPicture(finding.access));
    return card;
  });
  const parts = [
    { id: "findings", title: data.bound ? "What would pay" : "Findings", content: cards },
    { id: "time", title: "When it runs", content: data.bound ? [timelinePanel(data, sources)] : [] },
    { id: "code", title: "Your code", content: data.bound ? sourcePanels(data, sources) : [] },
    { id: "counters", title: "Counters", content: data.bound ? [kernelsPanel(data)] : [] },
  ].filter((part) => part.content.length > 0);
  document.title = `${data.title} · cdplab profile`;
  document.getElementById("text").replaceWith(
    el(
      "div.top",
      el("b", "cdplab"),
      el("span.student"),
      el(
        "nav",
        { "aria-label": "On this page" },
        parts.map(({ id, title }) => el("a", { href: `#${id}` }, title))
      ),
      button("Light / dark", switchTheme)
    ),
    el(
      "main",
      estimatePanel(data),
      versionsPanel(data),
      parts.map(({ id, title, content }) => [el("h2", { id }, title), content]),
      el("footer.help", `Made by cdplab ${data.version}`)
    )
  );
}

drawProfile(JSON.parse(document.getElementById("data").textContent));
