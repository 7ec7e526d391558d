// The map as SVG, one unit to a tile, as far as the squad knows it. Each kind of ground has a shape as well as a colour.

import { shape } from "./dom.js";

export const LEGEND =
  "Squad: circles. Enemy: diamonds, dashed where last seen. A low block is half cover, and a tall one full. A cross is a closed door, and a star C4. Fog is dark and striped.";

const square = (x, y, inset = 0) => `M${x + inset} ${y + inset}h${1 - 2 * inset}v${1 - 2 * inset}h${2 * inset - 1}z`;
// Each layer: its class, the letters of the ground that it is drawn on, and its outline on one tile.
const GROUND = [
  ["fog", " ", square],
  ["stripes", " ", (x, y) => `M${x} ${y + 1}l1 -1`],
  ["open", ".hF", (x, y) => square(x, y, 0.02)],
  ["floor", ",+-", (x, y) => square(x, y, 0.02)],
  ["wall", "#", square],
  ["half", "h", (x, y) => `M${x + 0.12} ${y + 0.5}h0.76v0.36h-0.76z`],
  ["full", "F", (x, y) => square(x, y, 0.12)],
  ["door", "+", (x, y) => `M${x + 0.38} ${y}h0.24v0.38h0.38v0.24h-0.38v0.38h-0.24v-0.38h-0.38v-0.24h0.38z`],
  ["doorway", "-", (x, y) => square(x, y, 0.1)],
];

export function columnName(x) {
  return (x >= 26 ? String.fromCharCode(64 + Math.floor(x / 26)) : "") + String.fromCharCode(65 + (x % 26));
}

export function tileName(x, y) {
  return columnName(x) + (y + 1);
}

export function tileOf(name) {
  const [, letters, row] = name.match(/^([A-Z]+)([0-9]+)$/);
  return [[...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1, row - 1];
}

export function sizeOf(board) {
  return [board.rows[0].length, board.rows.length];
}

export function tiles(className, names, inset = 0) {
  return shape("path", { class: className, d: names.map((name) => square(...tileOf(name), inset)).join("") });
}

export function ground(board) {
  const outline = (letters, draw) =>
    board.rows.flatMap((row, y) => [...row].map((letter, x) => (letters.includes(letter) ? draw(x, y) : ""))).join("");
  return GROUND.map(([className, letters, draw]) => shape("path", { class: className, d: outline(letters, draw) }));
}

function at(name, attributes, ...children) {
  const [x, y] = tileOf(name);
  return shape("g", { ...attributes, transform: `translate(${x + 0.5} ${y + 0.5})` }, children);
}

// Browsers do not draw text smaller than a certain size, so it is set large and scaled down.
export function letters(text, size, attributes = {}) {
  return shape("text", { "font-size": 100 * size, transform: "scale(0.01)", ...attributes }, text);
}

function token(name, who, isMarked) {
  const marks = [who.party ? "party" : "foe", who.down && "down", who.remembered && "remembered"];
  const body = who.party ? shape("circle", { r: 0.42 }) : shape("path", { d: "M0 -0.52L0.52 0L0 0.52L-0.52 0z" });
  const ring = isMarked && shape("circle", { class: "ring", r: 0.56 });
  return at(name, { class: `token ${marks.filter(Boolean).join(" ")}` }, ring, body, letters(who.label, 0.42));
}

// `marked` is the name of the one who gets a ring.
export function pieces(board, marked) {
  return [
    tiles("smoke", board.smoke),
    board.charges.map((name) => at(name, { class: "charge" }, letters("✱", 0.8))),
    Object.entries(board.tokens).map(([name, who]) => token(name, who, who.name === marked)),
  ];
}

export function placeOf(board, name) {
  return Object.keys(board.tokens).find((tile) => board.tokens[tile].name === name);
}

export function inWords(board) {
  const places = Object.entries(board.tokens).map(([name, who]) => `${who.name} at ${name}`);
  return `Map. ${[...places, ...board.charges.map((name) => `C4 at ${name}`)].join(", ")}.`;
}
