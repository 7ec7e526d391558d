// The map on a TV. It shows all of a map whose tiles can then be read, and otherwise follows the action.

import { ground, inWords, pieces, placeOf, tileOf } from "./board.js";
import { fill, shape } from "./dom.js";

// The most tiles that are shown along the screen's shorter side, unless the action needs more.
const MOST_TILES = 18;
const MARGIN = 2;

const middleOf = (name) => tileOf(name).map((each) => each + 0.5);

function boxAround(points, margin) {
  const span = (axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values) - margin, Math.max(...values) + margin];
  };
  return [span(0), span(1)];
}

function knownGround(board) {
  const known = board.rows.flatMap((row, y) => [...row].map((letter, x) => "#.,hF+-".includes(letter) && [x, y]));
  const corners = known.filter(Boolean).map(([x, y]) => [x + 0.5, y + 0.5]);
  return boxAround(corners.length ? corners : [[0, 0]], 0.5);
}

function trail(className, ends) {
  if (!ends) return null;
  const [[x1, y1], [x2, y2]] = ends.map(middleOf);
  const mark = className === "shot" ? { cx: x2, cy: y2, r: 0.7 } : { cx: x1, cy: y1, r: 0.16 };
  return shape("g", { class: className }, shape("line", { x1, y1, x2, y2 }), shape("circle", mark));
}

export class Camera {
  #ground = shape("g", {});
  #pieces = shape("g", {});
  #world = shape("g", { class: "world" }, this.#ground, this.#pieces);
  #rows = "";
  #known = null;
  #action = [];
  element = shape("svg", { class: "board", role: "img" }, this.#world);

  show({ board, active, move, shot }) {
    if (this.#rows !== board.rows.join("/")) {
      this.#rows = board.rows.join("/");
      this.#known = knownGround(board);
      fill(this.#ground, ground(board));
    }
    fill(this.#pieces, trail("move", move), trail("shot", shot), pieces(board, active));
    this.element.setAttribute("aria-label", inWords(board));
    const squad = Object.keys(board.tokens).filter((tile) => board.tokens[tile].party);
    const actor = placeOf(board, active);
    const latest = (shot ?? move ?? []).filter((_, __, ends) => !actor || ends.includes(actor));
    const action = [actor, ...latest].filter(Boolean);
    this.#action = (action.length ? action : squad).map(middleOf);
    this.aim();
  }

  aim() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!this.#known || !width) return;
    const room = [width, height];
    const scaleFor = (box) => Math.min(...box.map(([low, high], axis) => room[axis] / (high - low)));
    const action = this.#action.length ? boxAround(this.#action, MARGIN) : this.#known;
    const scale = Math.max(scaleFor(this.#known), Math.min(Math.min(...room) / MOST_TILES, scaleFor(action)));
    const [x, y] = this.#known.map(([low, high], axis) => {
      const half = room[axis] / scale / 2;
      const wanted = (action[axis][0] + action[axis][1]) / 2;
      const middle = high - low <= 2 * half ? (low + high) / 2 : Math.max(low + half, Math.min(high - half, wanted));
      return (half - middle) * scale;
    });
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }
}
