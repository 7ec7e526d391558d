// The form of one option: its choices, and the pool that they come to.

import { placeOf, tileOf } from "./board.js";
import { chips, sources } from "./dice.js";
import { fill, make } from "./dom.js";
import { MapWindow } from "./map.js";

// With more values than this, one is picked from a list that folds away.
const MOST_IN_A_COLUMN = 12;

export class Form {
  picks = {};
  // What the GM's app has given for these picks.
  pool = null;
  #preview = make("div", {});
  // It stays in view beside the buttons, however long the form is.
  #summary = make("div", { class: "summary", "aria-live": "polite" });
  #fields = new Map();
  #map = null;
  #buttons = [];

  // `usual` has the picks of the last time. `ask` sends a message, and gives the answer.
  constructor(option, usual, screen, ask) {
    this.option = option;
    this.ask = ask;
    this.board = screen.view.board;
    for (const choice of option.choices) {
      const last = choice.values.find((entry) => entry.value === (usual?.[choice.name]?.[0] ?? choice.usual));
      this.picks[choice.name] = choice.takes === "one" ? [(last ?? choice.values[0]).value] : [];
      this.#fields.set(choice, this.#field(choice));
    }
    this.show(screen);
    if (option.rolls) this.#lookAtTheNearestEnemy(screen.me.name);
    this.ready = this.#changed();
  }

  // A throw is most likely at them.
  #lookAtTheNearestEnemy(ownName) {
    const offered = this.option.choices.find((each) => each.takes === "tile")?.values.map((each) => each.value);
    const own = offered && placeOf(this.board, ownName);
    if (!own) return;
    const away = (tile) => Math.hypot(...tileOf(tile).map((at, axis) => at - tileOf(own)[axis]));
    const enemies = offered.filter((tile) => tile in this.board.tokens && !this.board.tokens[tile].party);
    const [nearest] = enemies.sort((one, other) => away(one) - away(other));
    if (nearest) this.#map.bringIntoView(nearest);
  }

  show({ view, me }) {
    this.board = view.board;
    if (view.board) this.#map?.show(view.board, me.name);
  }

  content(buttons) {
    const { option } = this;
    this.#buttons = buttons;
    this.#askForDiceIfAny();
    const fields = (isAsked) =>
      [...this.#fields].filter(([choice]) => choice.asked === isAsked).map(([, field]) => field);
    const [usual, rare] = [fields(true), fields(false)];
    return [
      make("h2", {}, option.label),
      option.text && make("p", { class: "muted" }, option.text),
      option.warning && make("p", { class: "problem" }, option.warning),
      !option.rolls && option.note && make("p", {}, `Its price: ${option.note}.`),
      usual,
      usual.length && rare.length
        ? make("details", {}, make("summary", {}, rare.length > 1 ? "More" : this.#rareLabel()), rare)
        : rare,
      this.#preview,
      make("div", { class: `choices thumb ${buttons.length > 2 ? "three" : ""}` }, this.#summary, buttons),
    ];
  }

  // With these picks it may roll nothing, as when a Force die is committed.
  #askForDiceIfAny() {
    if (!this.option.rolls || this.#buttons.length < 3) return;
    const hasNoDice = this.pool?.dice === "";
    this.#buttons[1].style.visibility = hasNoDice ? "hidden" : "";
    this.#buttons[2].firstChild.textContent = hasNoDice ? "Do it" : "Roll";
  }

  #rareLabel() {
    return `${this.option.choices.find((choice) => !choice.asked).label}…`;
  }

  #pick(choice, values) {
    this.picks = { ...this.picks, [choice.name]: values.filter(Boolean) };
    this.#changed();
  }

  async #changed() {
    const { option, picks } = this;
    const picked = Object.values(picks).flat();
    for (const [choice, field] of this.#fields) {
      field.hidden = choice.needs.length > 0 && !choice.needs.some((value) => picked.includes(value));
    }
    for (const input of this.#fields.get(option.choices.find((each) => each.name === "others"))?.elements ?? []) {
      input.closest("label").hidden = picks.target?.includes(input.value);
    }
    this.pool = null;
    this.#markTiles([]);
    if (!option.rolls) return;
    const answer = await this.ask({ type: "look", option: option.key, picks });
    if (!answer || picks !== this.picks) return;
    this.pool = answer.pool;
    this.#askForDiceIfAny();
    fill(this.#preview, answer.pool && sources(answer.pool));
    fill(this.#summary, answer.pool ? chips(answer.pool) : make("p", { class: "problem" }, answer.problem));
    this.#markTiles(answer.pool?.area ?? []);
  }

  #markTiles(area) {
    const choice = this.option.choices.find((each) => each.takes === "tile");
    if (!choice) {
      this.#markTargets();
      return;
    }
    const picked = this.picks[choice.name];
    const those = (warns) => choice.values.filter((each) => Boolean(each.warns) === warns).map((each) => each.value);
    this.#map.mark({ offered: those(false), dangerous: those(true), area, picked });
    if (area.length && picked.length) this.#map.bringIntoView(picked[0], 2);
    if (this.option.rolls) return;
    const entry = choice.values.find((each) => each.value === picked[0]);
    fill(this.#summary, entry && make("p", { class: entry.warns && "problem" }, inWords(entry)));
  }

  #placesOf(names) {
    return names.map((name) => placeOf(this.board, name)).filter(Boolean);
  }

  #markTargets() {
    if (!this.#map) return;
    const { values } = this.option.choices.find((each) => each.name === "target");
    const [offered, picked] = [values.map((each) => each.value), this.picks.target].map((all) => this.#placesOf(all));
    this.#map.mark({ offered, dangerous: [], area: [], picked });
    if (picked.length) this.#map.bringIntoView(picked[0]);
  }

  // A tap on someone's token does what a tap on their name does.
  #targets(choice) {
    const column = this.#column(choice);
    this.#map = new MapWindow((tile) => {
      const name = this.board.tokens[tile]?.name;
      [...column.elements].find((input) => input.value === name)?.click();
    });
    return make("div", { class: "targets" }, this.#map.element, column);
  }

  #field(choice) {
    if (choice.takes === "text") return this.#text(choice);
    if (choice.takes === "tile") return this.#tiles(choice);
    if (choice.name === "target" && this.board && choice.values.length > 1) return this.#targets(choice);
    if (choice.takes === "one" && choice.values.length > MOST_IN_A_COLUMN) {
      return make("label", { class: "list" }, choice.label, this.#list(choice, []));
    }
    return this.#column(choice);
  }

  #text(choice) {
    const input = (event) => this.#pick(choice, [event.target.value]);
    return make("label", { class: "list" }, choice.label, make("input", { type: "text", maxlength: 80, input }));
  }

  #list(choice, first) {
    const entry = (each) =>
      make("option", { value: each.value, selected: this.picks[choice.name][0] === each.value }, inWords(each));
    return make(
      "select",
      { change: (event) => this.#pick(choice, [event.target.value]) },
      first,
      choice.values.map(entry),
    );
  }

  #column(choice) {
    const change = (event) => {
      const checked = event.currentTarget.querySelectorAll("input:checked");
      this.#pick(
        choice,
        [...checked].map((input) => input.value),
      );
    };
    const entry = ({ value, label, note }) => {
      const checked = value ? this.picks[choice.name].includes(value) : true;
      const input = make("input", {
        type: choice.takes === "any" ? "checkbox" : "radio",
        name: choice.name,
        value,
        checked,
      });
      return make("label", {}, input, make("span", {}, label || value, note && make("small", {}, ` ${note}`)));
    };
    const none = choice.takes === "maybe" ? [{ value: "", label: "none" }] : [];
    return make("fieldset", { change }, make("legend", {}, choice.label), [...none, ...choice.values].map(entry));
  }

  // The list does what a tap on the map does, for those who do not see it.
  #tiles(choice) {
    const list = this.#list(choice, make("option", { value: "" }, "Tap a marked tile"));
    this.#map = new MapWindow((tile) => {
      if (!choice.values.some((each) => each.value === tile)) return;
      list.value = tile;
      this.#pick(choice, [tile]);
    });
    list.addEventListener("change", () => list.value && this.#map.bringIntoView(list.value));
    return make("div", {}, this.#map.element, make("label", { class: "list" }, choice.label, list));
  }
}

function inWords({ value, label, note }) {
  return [label || value, note].filter(Boolean).join(", ");
}
