// A window on the map, which is dragged and pinched. It stays where the player has put it.

import { columnName, ground, inWords, letters, pieces, placeOf, sizeOf, tileName, tileOf, tiles } from "./board.js";
import { button, make, present, shape } from "./dom.js";

// In pixels: a tile that a thumb can pick, one that is only looked at, and the largest.
const TO_PICK = 44;
const TO_LOOK_AT = 32;
const LARGEST = 96;
// A finger that moves further than this is dragging, and not tapping.
const A_TAP = 8;
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function isInSight(board, name) {
  return Object.values(board.tokens).some((who) => who.name === name && !who.remembered);
}

export class MapWindow {
  #board = null;
  #centre = [0, 0];
  #tile;
  #fingers = new Map();
  #dragged = 0;
  #layers = { ground: shape("g", {}), marks: shape("g", {}), pieces: shape("g", {}), rulers: shape("g", {}) };
  #svg = shape("svg", { class: "board", role: "img", tabindex: 0 }, Object.values(this.#layers));
  #frame = shape("rect", { class: "frame" });
  #overview = shape("svg", { class: "board overview", "aria-hidden": "true" });

  // `pick`, if given, is told the name of a tile that is tapped.
  constructor(pick) {
    this.pick = pick;
    this.#tile = pick ? TO_PICK : TO_LOOK_AT;
    const zoom = make(
      "div",
      { class: "zoom" },
      button("Closer", () => this.#look(this.#centre, this.#tile * 1.5)),
      button("Further", () => this.#look(this.#centre, this.#tile / 1.5)),
      button("All", () => this.#look(this.#centre, 0)),
      this.#overview,
    );
    this.element = make("div", { class: "map" }, make("div", { class: "window" }, this.#svg), zoom);
    this.#listen();
    new ResizeObserver(() => this.#look(this.#centre, this.#tile)).observe(this.#svg);
  }

  show(board, ownName) {
    const before = this.#board;
    const own = placeOf(board, ownName);
    this.#board = board;
    if (board.rows.join() !== before?.rows.join()) this.#layers.ground.replaceChildren(...ground(board));
    this.#layers.pieces.replaceChildren(...present(pieces(board, ownName)));
    this.#svg.setAttribute("aria-label", inWords(board));
    this.#overview.setAttribute("viewBox", `0 0 ${sizeOf(board).join(" ")}`);
    this.#overview.replaceChildren(
      ...[this.#layers.ground, this.#layers.pieces].map((g) => g.cloneNode(true)),
      this.#frame,
    );
    const isNew = ([, who]) => !(who.party || who.remembered || isInSight(before, who.name));
    const [sighting] = (before && Object.entries(board.tokens).find(isNew)) ?? [];
    if (sighting) this.bringIntoView(sighting);
    else if (own && (!before || placeOf(before, ownName) !== own)) this.bringIntoView(own);
    else this.#look(this.#centre, this.#tile);
  }

  // Each is a list of tiles' names.
  mark({ offered, dangerous, area, picked }) {
    const marks = [tiles("offered", offered, 0.08), tiles("dangerous", dangerous, 0.08), tiles("area", area)];
    this.#layers.marks.replaceChildren(...marks, tiles("picked", picked, 0.06));
  }

  // With so many tiles to spare on each side.
  bringIntoView(name, margin = 1) {
    const middle = tileOf(name).map((at) => at + 0.5);
    // It is done again once the window has a size, if it has none yet.
    if (!this.#pixels()[0]) this.#centre = middle;
    const half = this.#pixels().map((side) => side / this.#tile / 2 - margin);
    const isInView = middle.every((at, axis) => Math.abs(at - this.#centre[axis]) < half[axis]);
    this.#look(isInView ? this.#centre : middle, this.#tile);
  }

  #pixels() {
    const { width, height } = this.#svg.getBoundingClientRect();
    return [width, height];
  }

  #look(centre, tile) {
    const pixels = this.#pixels();
    this.#centre = centre;
    if (!this.#board || !pixels[0]) return;
    // A tile's width is left for the rulers.
    const size = sizeOf(this.#board);
    const whole = Math.min(pixels[0] / (size[0] + 1), pixels[1] / (size[1] + 1));
    this.#tile = Math.min(LARGEST, Math.max(whole, tile));
    const spans = pixels.map((side) => side / this.#tile);
    const within = (at, axis) => {
      const [least, most] = [spans[axis] / 2 - 1, size[axis] - spans[axis] / 2];
      return least > most ? (least + most) / 2 : Math.min(most, Math.max(least, at));
    };
    this.#centre = centre.map(within);
    const [x, y] = this.#centre.map((at, axis) => at - spans[axis] / 2);
    this.#svg.setAttribute("viewBox", [x, y, ...spans].join(" "));
    for (const [name, value] of Object.entries({ x, y, width: spans[0], height: spans[1] })) {
      this.#frame.setAttribute(name, value);
    }
    this.#overview.classList.toggle("needless", this.#tile <= whole);
    this.#drawRulers(x, y, size);
  }

  #drawRulers(left, top, [columns, rows]) {
    const size = 12 / this.#tile;
    const every = Math.ceil(20 / this.#tile);
    const label = (text, x, y) => letters(text, size, { class: "ruler", x: 100 * x, y: 100 * y });
    const some = (count) => [...Array(count).keys()].filter((at) => at % every === 0);
    this.#layers.rulers.replaceChildren(
      ...some(columns).map((x) => label(columnName(x), x + 0.5, Math.max(top + 0.7 * size, -0.5))),
      ...some(rows).map((y) => label(y + 1, Math.max(left + 0.8 * size, -0.5), y + 0.5)),
    );
  }

  #pointed(svg, event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  }

  // A tile that is too small to pick with a thumb is brought closer first.
  #tap(event) {
    if (this.#dragged > A_TAP || !this.pick) return;
    const point = this.#pointed(this.#svg, event);
    if (this.#tile < TO_PICK) this.#look(point, TO_PICK);
    else this.pick(tileName(...point.map(Math.floor)));
  }

  #drag(event) {
    const was = this.#fingers.get(event.pointerId);
    if (!was) return;
    const now = [event.clientX, event.clientY];
    const other = [...this.#fingers.values()].find((finger) => finger !== was);
    const apart = (finger) => Math.hypot(finger[0] - other[0], finger[1] - other[1]) || 1;
    this.#fingers.set(event.pointerId, now);
    this.#dragged += Math.hypot(now[0] - was[0], now[1] - was[1]);
    const moved = this.#centre.map((at, axis) => at - (now[axis] - was[axis]) / this.#tile / this.#fingers.size);
    this.#look(moved, other ? (this.#tile * apart(now)) / apart(was) : this.#tile);
  }

  #listen() {
    const on = (type, listener) => this.#svg.addEventListener(type, listener, { passive: false });
    on("pointerdown", (event) => {
      if (this.#fingers.size === 0) this.#dragged = 0;
      this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    on("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      on(type, (event) => this.#fingers.delete(event.pointerId));
    }
    on("click", (event) => this.#tap(event));
    on("wheel", (event) => {
      event.preventDefault();
      this.#look(this.#centre, this.#tile * 0.998 ** event.deltaY);
    });
    on("keydown", (event) => {
      if (!PANS[event.key]) return;
      event.preventDefault();
      this.#look(
        this.#centre.map((at, axis) => at + PANS[event.key][axis]),
        this.#tile,
      );
    });
    this.#overview.addEventListener("click", (event) => this.#look(this.#pointed(this.#overview, event), this.#tile));
  }
}
