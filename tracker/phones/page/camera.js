// The map on a TV. It shows all of a map whose tiles can then be read, and otherwise follows the action.

import { columnName, ground, inWords, pieces, placeOf, tileOf, tiles } from "./board.js";
import { fill, shape } from "./dom.js";

// The most tiles that are shown along the screen's shorter side, unless the action needs more.
const MOST_TILES = 18;
const MARGIN = 2;
// In pixels, at the left and at the top.
const RULER = 22;
const SMALLEST_LABEL = 14;
// In pixels. The letters on a token of this size can still be read.
const SMALLEST_TILE = 34;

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
  #ruler = shape("g", { class: "ruler" });
  #rows = "";
  #known = null;
  #action = [];
  element = shape("svg", { class: "board", role: "img" }, this.#world, this.#ruler);

  show({ board, active, move, shot, area, focus }) {
    if (this.#rows !== board.rows.join("/")) {
      this.#rows = board.rows.join("/");
      this.#known = knownGround(board);
      fill(this.#ground, ground(board));
    }
    fill(this.#pieces, tiles("blast", area), trail("move", move), trail("shot", shot), pieces(board, active));
    this.element.setAttribute("aria-label", inWords(board));
    const squad = Object.keys(board.tokens).filter((tile) => board.tokens[tile].party);
    const actor = placeOf(board, active);
    const latest = !actor || focus.includes(actor) || move?.includes(actor) ? focus : [];
    const action = [actor, ...latest].filter(Boolean);
    this.#action = (action.length ? action : squad).map(middleOf);
    this.aim();
  }

  aim() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!this.#known || !width) return;
    const room = [width - RULER, height - RULER];
    const scaleFor = (box) => Math.min(...box.map(([low, high], axis) => room[axis] / (high - low)));
    const action = this.#action.length ? boxAround(this.#action, MARGIN) : this.#known;
    const readable = Math.max(SMALLEST_TILE, Math.min(...room) / MOST_TILES);
    const scale = Math.max(scaleFor(this.#known), Math.min(readable, scaleFor(action)));
    const [x, y] = this.#known.map(([low, high], axis) => {
      const half = room[axis] / scale / 2;
      const wanted = (action[axis][0] + action[axis][1]) / 2;
      const middle = high - low <= 2 * half ? (low + high) / 2 : Math.max(low + half, Math.min(high - half, wanted));
      return RULER + (half - middle) * scale;
    });
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.#label([x, y], scale);
  }

  // The names of the columns and the rows, at the edge of the map or else of the screen.
  #label(corner, scale) {
    const size = Math.max(SMALLEST_LABEL, Math.min(0.8 * RULER, 0.4 * scale));
    const every = Math.ceil((1.3 * size) / scale);
    const edge = corner.map((from, axis) => Math.max(0.7 * size, from + this.#known[axis][0] * scale - 0.7 * size));
    const along = (axis, place, name) => {
      const [low, high] = this.#known[axis];
      const label = (at) => shape("text", { ...place(corner[axis] + (at + 0.5) * scale), "font-size": size }, name(at));
      return Array.from({ length: high - low }, (_, index) => index % every === 0 && label(low + index));
    };
    fill(
      this.#ruler,
      along(0, (x) => ({ x, y: edge[1] }), columnName),
      along(
        1,
        (y) => ({ x: edge[0], y }),
        (row) => row + 1,
      ),
    );
  }
}
