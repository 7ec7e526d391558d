// A pool with its sources, and the pad on which real dice are tapped in.

import { button, fill, make, unseen } from "./dom.js";
import { die, symbol } from "./faces.js";

const DICE = {
  y: "proficiency",
  g: "ability",
  b: "boost",
  r: "challenge",
  p: "difficulty",
  k: "setback",
  w: "Force",
};
const D100 = "%";
const SYMBOLS = { s: "success", a: "advantage", t: "triumph", f: "failure", h: "threat", d: "despair" };
const CHANGES = { "+": "", "-": "remove ", "^": "upgrade ", "~": "downgrade ", "<": "remove ", _: "remove " };
// Each face that can be tapped in, and the dice that can show it.
const FACES = [
  ["s", "Success", "ygb"],
  ["a", "Advantage", "ygb"],
  ["t", "Triumph", "y"],
  ["f", "Failure", "rpk"],
  ["h", "Threat", "rpk"],
  ["d", "Despair", "r"],
  ["l", "Light", "w"],
  ["n", "Dark", "w"],
  ["s", "Star", "d"],
  ["m", "Moon", "d"],
  ["k", "Skull", "d"],
];

function counted(letters) {
  return [...new Set(letters)].map((letter) => [letter, [...letters].filter((each) => each === letter).length]);
}

// `+yyg ^p` in words. A change that is a number is left as it is.
function changeInWords(changes) {
  const one = (change) => {
    if (!/^[-+^~<_][a-z]+$/.test(change)) return change;
    const things = counted(change.slice(1)).map(([letter, count]) => `${count} ${SYMBOLS[letter] ?? DICE[letter]}`);
    return CHANGES[change[0]] + things.join(", ");
  };
  return changes.split(" ").map(one).join("; ");
}

export function chips(pool) {
  if (pool.dice === D100) return make("ul", { class: "dice", "aria-label": "Dice" }, make("li", {}, "a d100"));
  const name = (letter, count) => DICE[letter] ?? (count === 1 ? "die" : "dice");
  const chip = ([letter, count]) => make("li", {}, die(letter), ` ${count} ${name(letter, count)}`);
  const dice = pool.dice ? counted(pool.dice).map(chip) : make("li", {}, "no dice");
  return make(
    "ul",
    { class: "dice", "aria-label": "Dice" },
    dice,
    [pool.chance, pool.price].map((text) => text && make("li", { class: "chance" }, text)),
    pool.catches && make("li", { class: pool.catches_a_friend ? "chance problem" : "chance" }, pool.catches),
  );
}

export function sources(pool) {
  const source = ([change, from]) => make("li", {}, from, change && `: ${changeInWords(change)}`);
  return make("ul", { class: "sources", "aria-label": "Where the dice come from" }, pool.sources.map(source));
}

// What has been tapped in for one roll. It outlasts a redrawing, and a reload of the page.
export function keptFor(roll) {
  const read = () => {
    try {
      return JSON.parse(sessionStorage.tapped ?? "[]");
    } catch {
      return [];
    }
  };
  const [itsRoll, letters] = read();
  let tapped = itsRoll === roll ? letters : "";
  return {
    roll,
    get tapped() {
      return tapped;
    },
    set tapped(now) {
      tapped = now;
      try {
        sessionStorage.tapped = JSON.stringify([roll, now]);
      } catch {
        // A browser that stores nothing keeps it until the page is loaded again.
      }
    },
  };
}

function padForAD100(kept, send) {
  const input = make("input", { type: "text", inputmode: "numeric", maxlength: 3, value: kept.tapped });
  input.addEventListener("input", () => {
    kept.tapped = input.value.replace(/[^0-9]/g, "");
  });
  return [
    make("label", { class: "list" }, "What the dice show, with nothing added", input),
    make(
      "div",
      { class: "choices one thumb" },
      button("Send the result", () => send(kept.tapped), "main"),
    ),
  ];
}

// `below` is whatever else there is to say, which must not push the symbols out of sight.
export function pad(dice, kept, send, below = null) {
  if (dice === D100) return padForAD100(kept, send);
  const faces = FACES.filter(([, , from]) => [...from].some((each) => dice.includes(each)));
  const names = Object.fromEntries(faces.map(([letter, name]) => [letter, name.toLowerCase()]));
  const shown = make("output", {});
  const sending = make("div", { class: "choices thumb" });
  let tapped = "";
  const offer = (label, click) =>
    fill(
      sending,
      button("Take one back", () => set(tapped.slice(0, -1))),
      button(label, click, "main"),
    );
  const askIfBlank = () => (tapped ? send(tapped) : offer("Yes, every die is blank", () => send(tapped)));
  const set = (letters) => {
    tapped = letters.slice(0, 80);
    kept.tapped = tapped;
    if (sending.lastChild?.textContent !== "Send the result") offer("Send the result", askIfBlank);
    const said = counted(tapped).map(([letter, count]) => `${count} ${names[letter]}`);
    fill(shown, unseen("So far: "), said.join(", ") || "nothing yet");
  };
  set(kept.tapped);
  return [
    make("p", {}, "Tap each symbol that your dice show."),
    shown,
    make(
      "div",
      { class: "choices three" },
      faces.map(([letter, name]) => button([symbol(name.toLowerCase()), name], () => set(tapped + letter))),
    ),
    below,
    sending,
  ];
}
