// The map, as far as the squad knows it. Each kind of ground has a sign as well as a colour.

import { make } from "./dom.js";

const GROUND = {
  ".": ["open", "·"],
  ",": ["floor", ","],
  h: ["half", "▄"],
  F: ["full", "█"],
  "#": ["wall", ""],
  "+": ["door", "+"],
  "-": ["doorway", "–"],
  " ": ["fog", ""],
};
const LEGEND =
  "● squad, ◆ enemy, dashed where last seen, ▄ half cover, █ full cover, + door, ≈ smoke, ✱ C4; fog is blank.";

function columnName(x) {
  return (x >= 26 ? String.fromCharCode(64 + Math.floor(x / 26)) : "") + String.fromCharCode(65 + (x % 26));
}

function token(who, own) {
  const marks = [who.party ? "party" : "foe", who.down && "down", who.remembered && "remembered", own && "own"];
  return make("b", { class: `token ${marks.filter(Boolean).join(" ")}` }, who.label);
}

// `choosing`, if given, has the tiles that can be tapped, the one that is picked, and what a tap does.
export function map(board, ownName, choosing) {
  const own = Object.keys(board.tokens).find((name) => board.tokens[name].name === ownName);
  const columns = [...board.rows[0]].map((_, x) => x);
  const smoke = new Set(board.smoke);
  const tile = (x, y) => {
    const name = columnName(x) + (y + 1);
    const [kind, shown] = GROUND[board.rows[y][x]];
    const who = board.tokens[name];
    const isOffered = choosing?.tiles.has(name);
    const marks = [kind, isOffered && "offered", choosing?.picked === name && "picked"];
    const attributes = { class: marks.filter(Boolean).join(" "), "data-tile": name };
    if (isOffered) attributes.click = () => choosing.pick(name);
    const ground = smoke.has(name) && ".,".includes(board.rows[y][x]) ? "≈" : shown;
    return make("span", attributes, who ? token(who, name === own) : board.charges.includes(name) ? "✱" : ground);
  };
  const label = (text) => make("span", { class: "ruler" }, text);
  const row = (y) =>
    make(
      "div",
      {},
      label(y + 1),
      columns.map((x) => tile(x, y)),
    );
  const places = Object.entries(board.tokens).map(([name, who]) => `${who.name} at ${name}`);
  const grid = make(
    "div",
    { class: "map", role: "img", tabindex: 0, "aria-label": `Map. ${places.join(", ")}.` },
    make(
      "div",
      {},
      label(""),
      columns.map((x) => label(columnName(x))),
    ),
    board.rows.map((_, y) => row(y)),
  );
  return [grid, !choosing && make("p", { class: "muted" }, LEGEND)];
}

export function centre(within) {
  const grid = within.querySelector(".map");
  const middle = grid?.querySelector(".picked") ?? grid?.querySelector(".own")?.parentElement;
  if (middle) grid.scrollTo(middle.offsetLeft - grid.clientWidth / 2, middle.offsetTop - grid.clientHeight / 2);
}
