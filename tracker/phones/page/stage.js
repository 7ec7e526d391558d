// One moment of a fight, drawn for a room. Nothing scrolls: each part takes the largest letters that it has room for.

import { Camera } from "./camera.js";
import { fill, make } from "./dom.js";
import { die, symbol } from "./faces.js";
import { ranges } from "./ranges.js";

const SMALLEST = 0.2;
// On a phone the letters keep their size, and the page scrolls.
const A_PHONE = matchMedia("(max-width: 700px), (max-height: 450px)");

function shrinkToFit(part) {
  if (A_PHONE.matches) {
    part.style.fontSize = "";
    return;
  }
  const fits = () => part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1;
  let size = 1;
  part.style.fontSize = "1rem";
  while (!fits() && size > SMALLEST) {
    size *= 0.93;
    part.style.fontSize = `${size}rem`;
  }
}

const sideOf = (who) => (who.party ? "party" : "foe");

function meter([label, value, most]) {
  const filled = make("i", {});
  filled.style.width = `${Math.min(100, (100 * value) / Math.max(1, most))}%`;
  const bar = make("span", { class: `bar ${label.toLowerCase()}` }, filled);
  return make("p", { class: "meter" }, make("span", {}, label), bar, make("b", {}, `${value}/${most}`));
}

function person(who, active) {
  const marks = [sideOf(who), who.name === active && "active", who.down && "down", who.has_acted && "acted"];
  return make(
    "li",
    { class: marks.filter(Boolean).join(" ") },
    make("h3", {}, who.name, who.has_acted && make("span", { role: "img", "aria-label": "has acted" }, " ✓")),
    who.bars.map(meter),
    who.says && make("p", {}, who.says),
    who.injuries.length > 0 && make("p", { class: "injuries" }, `✚ ${who.injuries.join(", ")}`),
  );
}

function slot(row) {
  return make("li", { class: `${sideOf(row)} ${row.mark}` }, row.mark === "now" && "▶ ", row.name);
}

function gap({ quarry, pursuer, band, called, party }) {
  const steps = [0, 1, 2, 3, 4].map((at) => make("i", { class: at === band ? (party ? "foe" : "party") : "" }));
  const ends = { class: party ? "party" : "foe" };
  return make(
    "li",
    {},
    make("b", ends, quarry),
    make("span", { class: "bands" }, steps),
    make("span", {}, make("b", { class: party ? "foe" : "party" }, pursuer), ` ${called}`),
  );
}

function symbols(counts) {
  return counts.map(([name, count]) => make("span", { class: name }, count > 1 && count, symbol(name, name)));
}

function lastRoll(roll) {
  const one = ([letter, face]) => die(letter, face ?? [], face ? face.join(" and ") || "blank" : "");
  const others = roll.others.length > 0 && make("span", { class: "others" }, "other dice ", symbols(roll.others));
  return [
    make("h2", {}, roll.title),
    make("div", { class: roll.dice.some(([, face]) => face) ? "thrown" : "thrown unread" }, roll.dice.map(one), others),
    make(
      "p",
      { class: "result" },
      symbols(roll.net),
      make("span", { class: roll.is_good_news ? "good" : "bad" }, roll.summary),
    ),
  ];
}

export class Stage {
  #camera = new Camera();
  #drawn = {};
  #frame = null;
  #parts = {
    head: make("header", {}),
    slots: make("ol", { class: "slots", "aria-label": "Order" }),
    ranges: make("ol", { class: "ranges", "aria-label": "Where everyone stands" }),
    party: make("ul", { class: "people ours", "aria-label": "The party" }),
    foes: make("ul", { class: "people theirs", "aria-label": "Enemies" }),
  };
  #news = {
    chase: make("ul", { class: "chase" }),
    roll: make("div", {}),
    said: make("div", { "aria-live": "polite" }),
  };
  #middle = make("section", { class: "news" }, Object.values(this.#news));
  element = make("main", {}, Object.values(this.#parts), this.#middle, this.#camera.element);

  constructor() {
    document.body.append(this.element);
    fill(this.#parts.head, make("h1", {}, "Connecting…"));
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  #draw(name, from, content) {
    const text = JSON.stringify(from);
    if (this.#drawn[name] !== text) fill(this.#parts[name] ?? this.#news[name], content());
    this.#drawn[name] = text;
  }

  #fit() {
    for (const part of [...Object.values(this.#parts), this.#middle]) shrinkToFit(part);
    this.#camera.aim();
  }

  showTrouble(text) {
    if (text) this.#draw("head", text, () => make("h1", { class: "bad" }, text));
    else if (this.#frame) this.show(this.#frame);
  }

  show(frame) {
    this.#frame = frame;
    const { banner, name, round, points, order, people, active, roll, chase, said, buys } = frame;
    this.element.className = frame.board ? "with-a-map" : "";
    this.#draw("head", [banner, name, round, points], () => [
      make("h1", {}, banner),
      make("p", {}, [name, round > 0 && `round ${round}`, points].filter(Boolean).join(" · ")),
    ]);
    this.#draw("slots", order, () => order.map(slot));
    this.#draw("ranges", frame.ranges, () => frame.ranges && ranges(frame.ranges));
    for (const [part, isOurs] of Object.entries({ party: true, foes: false })) {
      const side = people.filter((who) => who.party === isOurs);
      this.#draw(part, [side, active], () => side.map((who) => person(who, active)));
    }
    this.#draw("chase", chase, () => chase.map(gap));
    this.#draw("roll", roll, () => roll && lastRoll(roll));
    this.#draw("said", [said, buys], () => [
      said.map(([text, tone]) => make("p", { class: tone }, text)),
      buys.length > 0 && make("p", { class: "buys" }, `It can buy: ${buys.join(" · ")}`),
    ]);
    if (frame.board) this.#camera.show(frame);
    this.#fit();
  }
}
