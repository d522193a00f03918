// Puts the page together: for each lab the verdict, the findings, the runs and the source.
/* global el, fill, button, mark, plural, STATUS, Sources, Explorer, choices, findingCard */
/* global switchTheme */
"use strict";

/** A whole program is shown as a lab with one nameless case. */
function programAsLab(program) {
  const detail = { arrays: [], scalars: {}, lines: [], runs: [program.run] };
  return { ...program, views: [], cases: [{ detail }] };
}

function verdictWords(lab) {
  if (!lab.run || lab.status === "not-graded") return STATUS[lab.status].words;
  if (lab.findings.some((finding) => finding.severity === "error")) return "Errors found";
  return lab.status === "passed" ? "No errors found" : "The program failed";
}

function verdictFacts(lab) {
  if (lab.run) return `Exit status ${lab.exitStatus}, under the schedule ${lab.run.schedule}.`;
  if (lab.status === "not-graded") return "This is not a zero: no mark was given.";
  if (lab.partial) return "Only some cases or schedules were run, so there is no mark.";
  const passed = lab.cases.filter((one) => one.status === "passed").length;
  const places = lab.ranOn
    .map((place) => (place === "gpu" ? "a GPU" : `the ${place}`))
    .join(" and ");
  return places && `${passed} of ${plural(lab.cases.length, "case")} passed, on ${places}.`;
}

function verdict(lab) {
  const criteria = (lab.criteria || []).map(({ name, score, maxScore }) =>
    el(
      "div.criterion",
      el("span", name),
      el(
        "span.meter",
        { "aria-hidden": true },
        el("i", { style: `width: ${(100 * score) / maxScore || 0}%` })
      ),
      el("span", `${score} / ${maxScore}`)
    )
  );
  return el(
    `header.panel.verdict.${STATUS[lab.status].tone}`,
    mark(lab.status),
    el(
      "div.words",
      el("h1", `${lab.title || lab.name}: ${verdictWords(lab).toLowerCase()}`),
      el("p.help", verdictFacts(lab)),
      lab.workNote && el("p.help", lab.workNote)
    ),
    el("div.criteria", criteria),
    lab.score && el("div.score", el("b", lab.score), ` / ${lab.maxScore}`)
  );
}

function labPage(lab) {
  const sources = new Sources(lab.sources);
  const explorer = lab.cases.length > 0 && new Explorer(lab, sources);
  const cards = lab.findings.map((finding, i) =>
    findingCard(finding, i, sources, explorer && explorer.wayTo(finding.seen))
  );
  const parts = [
    { id: "findings", title: lab.status === "failed" ? "What to fix" : "Findings", content: cards },
    { id: "runs", title: "What ran", content: explorer ? [explorer.node] : [] },
    { id: "code", title: "Your code", content: sources.draw(lab.findings) },
  ].filter((part) => part.content.length > 0);
  return {
    links: parts.map(({ id, title }) => el("a", { href: `#${id}` }, title)),
    content: [
      verdict(lab),
      parts.map(({ id, title, content }) => [el("h2", { id }, title), content]),
    ],
  };
}

function drawPage(data) {
  const labs = data.program ? [programAsLab(data.program)] : data.labs;
  const links = el("nav", { "aria-label": "On this page" });
  const content = el("div");
  const show = (lab) => {
    const page = labPage(lab);
    fill(links, page.links);
    fill(content, page.content);
    document.title = `${lab.name} · cdplab feedback`;
  };
  const first = labs.find((lab) => lab.status === "failed") || labs[0];
  const options = labs.map((lab) => ({
    text: [lab.name, lab.score && el("small", ` ${lab.score}/${lab.maxScore}`)],
    status: lab.status,
    chosen: lab === first,
  }));
  if (first) show(first);
  document
    .getElementById("text")
    .replaceWith(
      el(
        "div.top",
        el("b", "cdplab"),
        el("span.student", data.student),
        links,
        button("Light / dark", switchTheme)
      ),
      el(
        "main",
        labs.length > 1 && choices("Lab", options, (i) => show(labs[i])),
        content,
        el("footer.help", `Made by cdplab ${data.version}`)
      )
    );
}

drawPage(JSON.parse(document.getElementById("data").textContent));
