// A card for each finding. A race is drawn as two accesses with no path between them.
/* global el, fact, plural, button */
/* exported findingCard */
"use strict";

function labelBox(label, sources) {
  return el(
    "div.access",
    label.line > 0 && el("small", sources.link(label.file, label.line)),
    sources.code(label.file, label.line),
    label.text && el("span", label.text)
  );
}

function gridBox(link) {
  return el("div.grid-box", el("small", `grid ${link.grid}`), " ", el("code", link.text));
}

function chainLink(link) {
  if (link.skipped) {
    return el("div.arrow", plural(link.skipped, "more launch", "more launches"));
  }
  const where = [
    link.line > 0 && `line ${link.line}`,
    link.stream && `${link.stream} stream`,
  ].filter(Boolean);
  return [el("div.arrow", `launched by ${link.by}`, el("br"), where.join(", ")), gridBox(link)];
}

function racePicture({ fork }, accesses, sources) {
  const chains = fork && [
    el("div.common", fork.common ? gridBox(fork.common) : el("div.grid-box", "the host")),
    fork.chains.map((chain, side) =>
      el(
        `div.chain.side-${side}`,
        chain.map(chainLink),
        el("div.arrow.stretch", chain.length === 0 && "its own code")
      )
    ),
  ];
  return el(
    "figure.race",
    el(
      "div.fork",
      chains,
      el("div.end.side-0", labelBox(accesses[0], sources)),
      el("div.gap", el("b", { "aria-hidden": true }, "✗"), "no order"),
      el("div.end.side-1", labelBox(accesses[1], sources))
    ),
    el(
      "figcaption.help",
      fork && "Each arrow is an order that CUDA guarantees. ",
      "No path leads from one access to the other, so either may come first."
    )
  );
}

function advice({ why, fix }) {
  return (why || fix) && el("dl", why && fact("Why", why), fix && fact("Fix", fix));
}

function particulars(finding) {
  const notes = [...finding.notes];
  if (finding.repeats > 0) notes.push(`it happened ${plural(finding.repeats, "more time")}`);
  const items = notes.map((note) => el("li", note));
  return el(
    "dl.particulars",
    notes.length > 0 && fact("Notes", el("ul.notes", items)),
    finding.replay && fact("Replay", el("code.command", finding.replay)),
    finding.debug && fact("Debug", el("code.command", finding.debug)),
    fact("Read more", el("code", `docs/findings/${finding.kind}.md`))
  );
}

function effectsList({ effects }, sources) {
  const item = ({ kind, message, labels, notes }) =>
    el(
      "li",
      el("b", kind),
      " ",
      labels.length > 0 && labels[0].line > 0 && [sources.link(labels[0].file, labels[0].line), " "],
      message,
      el(
        "ul.notes",
        notes.map((note) => el("li", note))
      )
    );
  return (
    effects.length > 0 &&
    el(
      "details.effects",
      el("summary", `${plural(effects.length, "more finding")} with this cause`),
      el("ul", effects.map(item))
    )
  );
}

/** `showRun` is null if the page does not draw the run in which it was seen. */
function findingCard(finding, number, sources, showRun) {
  const start = finding.hasCause ? 1 : 0;
  const accesses = finding.kind === "race" ? finding.labels.slice(start, start + 2) : [];
  const isRace = accesses.length === 2;
  const labels = finding.labels.filter(
    (label) => !(isRace && accesses.includes(label)) && (label.line > 0 || label.text)
  );
  const places =
    labels.length > 0 &&
    el(
      "div.places",
      labels.map((label) => labelBox(label, sources))
    );
  const sides = isRace
    ? [racePicture(finding, accesses, sources), el("div", places, advice(finding))]
    : [places, advice(finding)];
  const tag = el("span.tag", `${finding.severity} ${number + 1} · ${finding.kind}`);
  return el(
    `article.panel.finding.${finding.severity}`,
    { id: `finding-${number}`, tabindex: -1 },
    el(
      "div.heading",
      el("h3", tag, " ", finding.message),
      showRun && button("See it in the run ↓", showRun)
    ),
    el("div.sides", sides),
    effectsList(finding, sources),
    particulars(finding)
  );
}
