// Dice and their symbols as SVG. Each symbol has a shape of its own, and needs no colour or font.

import { shape } from "./dom.js";

function polygon(corners, radius, inner = radius) {
  const count = inner === radius ? corners : 2 * corners;
  const point = (_, at) => {
    const [angle, far] = [(2 * Math.PI * at) / count, at % 2 ? inner : radius];
    return `${(far * Math.sin(angle)).toFixed(1)} ${(-far * Math.cos(angle)).toFixed(1)}`;
  };
  return `M${Array.from({ length: count }, point).join("L")}z`;
}

const disc = (radius, x = 0, y = 0) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;
const RING = disc(48) + disc(40);
const cross = (arm, half) =>
  `M0 ${-half}l${arm} ${-arm}l${half} ${half}l${-arm} ${arm}l${arm} ${arm}l${-half} ${half}l${-arm} ${-arm}` +
  `l${-arm} ${arm}l${-half} ${-half}l${arm} ${-arm}l${-arm} ${-arm}l${half} ${-half}z`;

// Each fits a square of 100, and its overlaps are holes.
const OUTLINES = {
  success: polygon(8, 48, 24),
  advantage: "M0 -42L44 16L26 36L0 0L-26 36L-44 16z",
  triumph: RING + polygon(8, 36, 17),
  failure: cross(28, 15),
  threat: polygon(6, 47) + polygon(6, 33) + disc(14),
  despair: RING + cross(17, 10),
  light: disc(40) + disc(30),
  dark: disc(40),
  star: polygon(5, 50, 21),
  moon: "M14 -42A44 44 0 1 0 40 18A34 34 0 0 1 14 -42z",
  skull: `M-22 44V24A40 38 0 1 1 22 24V44z${disc(10, -16, -6)}${disc(10, 16, -6)}`,
};
const SQUARE = "M-42 -42h84v84h-84z";
const BODIES = { y: polygon(5, 54), r: polygon(5, 54), w: polygon(5, 54), g: polygon(4, 56), p: polygon(4, 56) };

function mark(name, transform) {
  return shape("path", { d: OUTLINES[name], "fill-rule": "evenodd", fill: "currentcolor", transform });
}

function picture(className, label, ...children) {
  const named = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return shape("svg", { class: className, viewBox: "-58 -58 116 116", ...named }, children);
}

export function symbol(name, label = "") {
  return picture(`symbol ${name}`, label, mark(name));
}

// `face` has the names of none, one or two symbols.
export function die(letter, face = [], label = "") {
  const places = face.length === 1 ? ["scale(0.52)"] : ["translate(-17 0) scale(0.35)", "translate(17 0) scale(0.35)"];
  const marks = face.slice(0, 2).map((name, at) => mark(name, places[at]));
  return picture(`die body-${letter}`, label, shape("path", { class: "body", d: BODIES[letter] ?? SQUARE }), marks);
}
