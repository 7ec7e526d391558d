// What a player can do now: the list of options, the form of one, and the wait for the GM.

import { chips, pad, sources } from "./dice.js";
import { button, fill, make } from "./dom.js";
import { tracks } from "./lists.js";
import { centre, map } from "./map.js";

// A roll that the GM is collecting from everyone. Its whole pool is known at once.
const CALL = "call";

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Acting {
  // The option whose form is open, what is picked in it, and the pool that the GM's app has given for that.
  #option = null;
  #picks = {};
  #pool = null;
  #preview = make("div", {});
  // It stays in view beside the buttons, however long the form is.
  #summary = make("div", { class: "summary", "aria-live": "polite" });
  // Each option's picks, for the next time.
  #usual = {};
  #drawn = "";
  #changing = false;
  // The symbols that have been tapped in for the roll that the GM has allowed.
  #kept = { tapped: "" };

  constructor(section, send) {
    this.section = section;
    this.send = send;
  }

  changeCharacter() {
    this.#changing = true;
    this.#draw(true);
  }

  // A form stays as it is for as long as it holds, whatever else goes on in the fight.
  show(screen) {
    const before = this.screen?.me;
    this.screen = screen;
    const { me, free, view } = screen;
    if (me?.stamp !== before?.stamp) this.#option = null;
    if (me?.name !== before?.name) this.#changing = false;
    if (!me?.rolling) this.#kept = { tapped: "" };
    const call = !me?.rolling && me?.options.find((option) => option.key === CALL);
    const latest = this.#option || me?.rolling ? null : [free, view.log.slice(-3), me?.card?.tracks];
    const drawn = JSON.stringify([me?.stamp, me?.waiting, me?.rolling, me?.answered, latest]);
    if (call && !me.answered && (me.stamp !== before?.stamp || before.rolling)) this.#open(call, false);
    else if (call && me.notice[0] !== before?.notice[0]) this.#close();
    else if (drawn !== this.#drawn && !(this.#option && !me.waiting && !me.rolling)) this.#draw(false);
    this.#drawn = drawn;
  }

  showPool(answer) {
    if (answer.option !== this.#option?.key || JSON.stringify(answer.picks) !== JSON.stringify(this.#picks)) return;
    this.#pool = answer.pool;
    fill(this.#preview, answer.pool && sources(answer.pool));
    fill(this.#summary, answer.pool ? chips(answer.pool) : make("p", { class: "problem" }, `✗ ${answer.problem}`));
  }

  #draw(isTheirOwnDoing, content = this.#content()) {
    const hadFocus = isTheirOwnDoing || this.section.contains(document.activeElement);
    fill(this.section, content);
    const heading = this.section.querySelector("h2");
    heading?.setAttribute("tabindex", -1);
    if (hadFocus) heading?.focus();
    centre(this.section);
  }

  #content() {
    const { me } = this.screen;
    if (!me?.card || this.#changing) return this.#characters();
    if (me.waiting) return this.#waiting();
    if (me.rolling) return this.#rolling();
    return this.#option ? this.#form() : this.#options();
  }

  #characters() {
    const { me, free } = this.screen;
    const stay = () => {
      this.#changing = false;
      this.#draw(true);
    };
    return [
      make("h2", {}, me && !me.card ? `Waiting for a fight with ${me.name}` : "Who are you?"),
      me && !me.card && make("p", {}, `You stay joined.${free.length ? " Or play someone else:" : ""}`),
      free.length === 0 && !me && make("p", {}, "No character is free just now. You can still watch."),
      make(
        "div",
        { class: "choices one" },
        free.map((name) => button(name, () => this.send({ type: "join", name }))),
      ),
      me?.card && button(`Stay ${me.name}`, stay, "main"),
    ];
  }

  #withdraw() {
    return button("Take it back", () => this.send({ type: "withdraw" }));
  }

  #waiting() {
    this.#option = null;
    return [
      make("h2", {}, "Waiting for the GM"),
      make("p", {}, `You asked: ${this.screen.me.waiting}.`),
      this.#withdraw(),
    ];
  }

  #rolling() {
    const { option, doing, pool: whole } = this.screen.me.rolling;
    this.#option = null;
    return [
      make("h2", {}, "Roll these dice"),
      make("p", { class: "muted" }, doing),
      chips(whole),
      sources(whole),
      pad(whole.dice, this.#kept, (result) => this.#intend(option, {}, "result", result)),
      this.#withdraw(),
    ];
  }

  #options() {
    const { me, view } = this.screen;
    const choose = (option) =>
      option.choices.length || option.rolls || option.warning ? this.#open(option, true) : this.#intend(option.key, {});
    const group = (title) => {
      const options = me.options.filter((option) => option.group === title);
      const one = (option) => button(option.label, () => choose(option), title ? "" : "main", option.note);
      return [
        title && make("h3", {}, title),
        make("div", { class: title ? "choices" : "choices one thumb" }, options.map(one)),
      ];
    };
    const titles = [...new Set(me.options.map((option) => option.group))];
    return [
      make("h2", {}, me.name),
      tracks(me.card.tracks.slice(0, 2)),
      me.answered && make("p", {}, `✓ ${me.answered}`),
      make(
        "ul",
        { class: "latest" },
        view.log.slice(-3).map((entry) => make("li", {}, entry.text)),
      ),
      titles.length ? titles.map(group) : make("p", { class: "muted" }, "There is nothing for you to do yet."),
    ];
  }

  #open(option, isTheirOwnDoing) {
    this.#option = option;
    this.#picks = {};
    fill(this.#preview);
    fill(this.#summary);
    for (const choice of option.choices) {
      const usual = choice.values.find((entry) => entry.value === this.#usual[option.key]?.[choice.name]?.[0]);
      this.#picks[choice.name] = choice.takes === "one" ? [(usual ?? choice.values[0]).value] : [];
    }
    this.#draw(isTheirOwnDoing);
    this.#look();
  }

  #close() {
    this.#option = null;
    this.#draw(true);
  }

  #look() {
    this.#pool = null;
    if (this.#option.rolls) this.send({ type: "look", option: this.#option.key, picks: this.#picks });
  }

  #values(choice) {
    const pick = (event) => {
      const checked = event.currentTarget.querySelectorAll("input:checked");
      this.#picks[choice.name] = [...checked].map((input) => input.value);
      this.#look();
    };
    const entry = ({ value, label, note }) => {
      const type = choice.takes === "any" ? "checkbox" : "radio";
      const input = make("input", {
        type,
        name: choice.name,
        value,
        checked: this.#picks[choice.name].includes(value),
      });
      return make("label", {}, input, make("span", {}, label || value, note && make("small", {}, ` ${note}`)));
    };
    return make("fieldset", { change: pick }, make("legend", {}, choice.label), choice.values.map(entry));
  }

  // The list does what a tap on the map does, for those who do not see it.
  #tiles(choice) {
    const holder = make("div", {});
    const entry = ({ value, note }) => make("option", { value }, note ? `${value}, ${note}` : value);
    const list = make("select", { change: () => pick(list.value) }, make("option", { value: "" }, "Tap a marked tile"));
    const pick = (picked) => {
      const { scrollLeft, scrollTop } = holder.querySelector(".map") ?? {};
      list.value = picked;
      this.#picks[choice.name] = picked ? [picked] : [];
      const tiles = new Set(choice.values.map((each) => each.value));
      fill(holder, map(this.screen.view.board, this.screen.me.name, { tiles, picked, pick }));
      holder.querySelector(".map").scrollTo(scrollLeft ?? 0, scrollTop ?? 0);
    };
    list.append(...choice.values.map(entry));
    pick("");
    return [holder, make("label", { class: "tile" }, choice.label, list)];
  }

  #ownDice() {
    const { key, label } = this.#option;
    if (key !== CALL) return this.#intend(key, this.#picks, "table");
    if (!this.#pool) return undefined;
    const send = (result) => this.#intend(key, this.#picks, "result", result);
    const back = button("Back", () => this.#draw(true));
    return this.#draw(true, [
      make("h2", {}, label),
      chips(this.#pool),
      pad(this.#pool.dice, { tapped: "" }, send),
      back,
    ]);
  }

  #form() {
    const option = this.#option;
    const choice = (each) => each.values.length > 0 && (each.takes === "tile" ? this.#tiles(each) : this.#values(each));
    const go = button(
      option.rolls ? "Roll" : option.warning ? "End it anyway" : option.label,
      () => this.#intend(option.key, this.#picks),
      "main",
    );
    return [
      make("h2", {}, option.label),
      option.text && make("p", { class: "muted" }, option.text),
      option.warning && make("p", { class: "problem" }, option.warning),
      option.choices.map(choice),
      this.#preview,
      make(
        "div",
        { class: `choices thumb ${option.rolls ? "three" : ""}` },
        this.#summary,
        button("Back", () => this.#close()),
        option.rolls && button("My dice", () => this.#ownDice()),
        go,
      ),
    ];
  }

  #intend(option, picks, dice = "app", result = "") {
    if (Object.keys(picks).length) this.#usual[option] = picks;
    this.send({ type: "intent", id: newId(), stamp: this.screen.me.stamp, option, picks, dice, result });
  }
}
