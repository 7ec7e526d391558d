// The order of turns, a player's card, and the log.

import { button, make, sign, unseen } from "./dom.js";
import { ranges } from "./ranges.js";

const MARKS = { now: ["▶", "Now: "], done: ["✓", "Done: "], "": ["", ""] };

function side(row) {
  return row.party ? "party" : "foe";
}

function everyone(title, rows) {
  const entry = (row) => make("li", {}, make("b", { class: side(row) }, row.name), " ", make("span", {}, row.says));
  return rows.length > 0 && [make("h2", {}, title), make("ul", { class: "rows" }, rows.map(entry))];
}

export function whereEveryoneStands(picture) {
  return picture && make("ol", { class: "ranges", "aria-label": "Where everyone stands" }, ranges(picture));
}

export function order(view, picture) {
  const slot = (row) => {
    const [shown, said] = MARKS[row.mark];
    const attributes = { class: `${side(row)} ${row.mark}`, "aria-current": row.mark === "now" && "step" };
    return make("li", attributes, sign(shown), unseen(said), row.name);
  };
  return [
    view.order.length > 0 && [make("h2", {}, "Order"), make("ol", { class: "slots" }, view.order.map(slot))],
    picture && [make("h2", {}, "Ranges"), whereEveryoneStands(picture)],
    everyone(
      "The party",
      view.everyone.filter((row) => row.party),
    ),
    everyone(
      "Enemies",
      view.everyone.filter((row) => !row.party),
    ),
  ];
}

export function tracks(shown) {
  const track = ([label, value, most]) =>
    make(
      "p",
      {},
      make("span", {}, `${label} `, make("b", {}, `${value} of ${most}`)),
      make("progress", { value: Math.min(value, most), max: Math.max(1, most), "aria-hidden": "true" }),
    );
  return make("div", { class: "tracks" }, shown.map(track));
}

// What ails them, by name. The card says what each means.
export function states({ lists }) {
  const injuries = (lists["Critical injuries"] ?? []).map(([name]) => `✚ ${name}`);
  const all = [...lists.Conditions.map(([name]) => name), ...injuries];
  return all.length > 0 && make("p", { class: "states" }, all.join(" · "));
}

export function ship(shown) {
  const heading = () => make("p", {}, make("b", {}, shown.name), ` · ${shown.says}`);
  return shown && make("div", { class: "ship" }, heading(), tracks(shown.tracks));
}

export function card(me, changeCharacter) {
  const number = ([label, value]) => make("div", {}, make("dt", {}, label), make("dd", {}, value));
  const entry = ([name, text]) => make("li", {}, make("b", {}, name), " ", make("span", {}, text));
  const list = ([title, entries]) =>
    entries.length > 0 && [make("h3", {}, title), make("ul", { class: "rows" }, entries.map(entry))];
  return [
    make("h2", {}, me.name),
    me.card && [
      tracks(me.card.tracks),
      ship(me.card.ship),
      make("dl", {}, me.card.numbers.map(number)),
      Object.entries(me.card.lists).map(list),
    ],
    button("Play someone else", changeCharacter),
  ];
}

// Newest first, so that it needs no scrolling.
export function log(entries) {
  const entry = (each) => make("li", { class: each.tone }, each.text);
  return [make("h2", {}, "Log, newest first"), make("ol", { class: "rows" }, [...entries].reverse().map(entry))];
}
