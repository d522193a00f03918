// Builds elements. All text enters the page through here, and only ever as text.
/* exported el, svg, fill, button, fact, plural, panel, mark, STATUS, clamp, switchTheme */
"use strict";

/** Control characters and direction marks could hide or reorder what stands beside them. */
function visible(text) {
  // eslint-disable-next-line no-control-regex
  const hidden = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
  return String(text).replace(hidden, (c) => `\\u{${c.charCodeAt(0).toString(16)}}`);
}

/** Replaces a node's children. Arrays are flattened, and `false`, null and "" are left out. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child instanceof Node ? child : visible(child));
  }
  return node;
}

function configure(node, classes, content) {
  const hasAttributes = content[0] && content[0].constructor === Object;
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(hasAttributes ? content.shift() : {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, content);
}

/** `el("p.note", "text")`, or with attributes, `el("a", { href }, "text")`. */
function el(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return configure(document.createElement(tag), classes, content);
}

function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return configure(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

function button(text, onclick) {
  return el("button", { type: "button", onclick }, text);
}

function fact(term, ...text) {
  return [el("dt", term), el("dd", text)];
}

function panel(name, title, help, ...content) {
  return el(
    `section.panel.${name}`,
    { "aria-label": title },
    el("h3", title),
    el("p.help", help),
    content
  );
}

function plural(count, noun, nouns = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
}

const STATUS = {
  passed: { sign: "✓", words: "Passed", tone: "good" },
  failed: { sign: "✗", words: "Not passed", tone: "bad" },
  "not-graded": { sign: "?", words: "Could not judge", tone: "warn" },
  missing: { sign: "–", words: "Not handed in", tone: "plain" },
  skipped: { sign: "–", words: "Skipped", tone: "plain" },
};

/** A status as a sign, so that colour is never the only clue. */
function mark(status) {
  const { sign, words, tone } = STATUS[status];
  return el(`span.mark.${tone}`, { role: "img", "aria-label": words }, sign);
}
