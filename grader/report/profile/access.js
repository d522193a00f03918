// One warp's access, drawn over the sectors of global memory or the banks of shared memory.
/* global el, svg, plural */
/* exported accessPicture */
"use strict";

const WORD = { size: 16, left: 78, inRow: 32, inSector: 8, mostRows: 8 };

/** For each row of 128 bytes that is touched: the lanes that use each of its words. */
function rowsOfWords({ offsets, bytes }) {
  const rows = new Map();
  offsets.forEach((offset, lane) => {
    for (let at = offset; offset >= 0 && at < offset + bytes; at += 4) {
      const row = Math.floor(at / 128);
      if (!rows.has(row)) rows.set(row, Array.from({ length: WORD.inRow }, () => []));
      rows.get(row)[Math.floor((at % 128) / 4)].push(lane);
    }
  });
  return [...rows].sort((a, b) => a[0] - b[0]);
}

function wordRow([row, words], index, access, depths) {
  const y = 16 + index * (WORD.size + 3);
  const box = (selector, word, span = 1) =>
    svg(selector, { x: WORD.left + word * WORD.size, y, width: span * WORD.size, height: WORD.size });
  const isShared = access.space === "shared";
  const cells = words.map((lanes, word) => {
    const first = word - (word % WORD.inSector);
    const isMoved = words.slice(first, first + WORD.inSector).some((each) => each.length > 0);
    if (lanes.length === 0) return box(`rect.word.${!isShared && isMoved ? "wasted" : ""}`, word);
    const clashes = isShared && access.cost > access.ideal && depths[word] > access.ideal;
    const place = { x: WORD.left + (word + 0.5) * WORD.size, y: y + 11.5 };
    return [box(`rect.word.${clashes ? "clashes" : "used"}`, word), svg("text.lane", place, lanes[0])];
  });
  return [
    svg("text", { x: WORD.left - 6, y: y + 12, "text-anchor": "end" }, `+${row * 128}`),
    cells,
    !isShared && [0, 8, 16, 24].map((word) => box("rect.sector", word, WORD.inSector)),
  ];
}

function accessPicture(access) {
  const rows = rowsOfWords(access);
  const drawn = rows.slice(0, WORD.mostRows);
  const isShared = access.space === "shared";
  const depths = rows[0][1].map((_, word) => rows.filter((row) => row[1][word].length > 0).length);
  const heads = [0, 8, 16, 24].map((word) =>
    svg(
      "text",
      { x: WORD.left + word * WORD.size, y: 10 },
      isShared ? `bank ${word}` : `sector ${word / WORD.inSector}`
    )
  );
  const cost = plural(access.cost, isShared ? "wavefront" : "sector");
  const caption = [
    `One warp's ${access.is_store ? "store" : "load"} takes ${cost}`,
    access.cost > access.ideal ? ` where ${access.ideal} would do. ` : ", the least that it can. ",
    "Each square is a word, with the first lane that uses it. ",
    isShared ? "Words in one column take turns." : "A sector is moved whole if any word is used.",
    rows.length > drawn.length ? ` ${plural(rows.length - drawn.length, "more row")} not drawn.` : "",
  ].join("");
  const size = `0 0 ${WORD.left + WORD.inRow * WORD.size + 2} ${17 + drawn.length * (WORD.size + 3)}`;
  return el(
    "figure",
    svg(
      "svg.words-used",
      { viewBox: size, role: "img", "aria-label": caption },
      heads,
      drawn.map((row, index) => wordRow(row, index, access, depths))
    ),
    el("figcaption.help", caption)
  );
}
