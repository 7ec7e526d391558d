// What a player can do now: the list of deeds, the form of one, and the wait for the GM.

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
  // The deed whose form is open, what is picked in it, and the pool that the GM's app has given for that.
  #deed = null;
  #picks = {};
  #pool = null;
  #preview = make("div", {});
  // It stays in view beside the buttons, however long the form is.
  #summary = make("div", { class: "summary", "aria-live": "polite" });
  // Each deed's picks, for the next time.
  #usual = {};
  #drawn = "";
  #changing = false;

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
    if (me?.stamp !== before?.stamp) this.#deed = null;
    if (me?.name !== before?.name) this.#changing = false;
    const call = me?.deeds.find((deed) => deed.key === CALL);
    const latest = this.#deed || me?.rolling ? null : [free, view.log.slice(-3), me?.card?.tracks];
    const drawn = JSON.stringify([me?.stamp, me?.waiting, me?.rolling, latest]);
    if (call && me.stamp !== before?.stamp) this.#open(call, false);
    else if (call && me.notice[0] !== before.notice[0]) this.#close();
    else if (drawn !== this.#drawn && !(this.#deed && !me.waiting && !me.rolling)) this.#draw(false);
    this.#drawn = drawn;
  }

  showPool(answer) {
    if (answer.deed !== this.#deed?.key || JSON.stringify(answer.picks) !== JSON.stringify(this.#picks)) return;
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
    return this.#deed ? this.#form() : this.#deeds();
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
    this.#deed = null;
    return [
      make("h2", {}, "Waiting for the GM"),
      make("p", {}, `You asked: ${this.screen.me.waiting}.`),
      this.#withdraw(),
    ];
  }

  #rolling() {
    const { deed, doing, pool: whole } = this.screen.me.rolling;
    this.#deed = null;
    return [
      make("h2", {}, "Roll these dice"),
      make("p", { class: "muted" }, doing),
      chips(whole),
      sources(whole),
      pad(whole.dice, (result) => this.#intend(deed, {}, "result", result)),
      this.#withdraw(),
    ];
  }

  #deeds() {
    const { me, view } = this.screen;
    const choose = (deed) => (deed.fields.length || deed.rolls ? this.#open(deed, true) : this.#intend(deed.key, {}));
    const group = (title) => {
      const deeds = me.deeds.filter((deed) => deed.group === title);
      const one = (deed) => button(deed.label, () => choose(deed), title ? "" : "main", deed.note);
      return [
        title && make("h3", {}, title),
        make("div", { class: title ? "choices" : "choices one thumb" }, deeds.map(one)),
      ];
    };
    const titles = [...new Set(me.deeds.map((deed) => deed.group))];
    return [
      make("h2", {}, me.name),
      tracks(me.card.tracks.slice(0, 2)),
      make(
        "ul",
        { class: "latest" },
        view.log.slice(-3).map((entry) => make("li", {}, entry.text)),
      ),
      titles.length ? titles.map(group) : make("p", { class: "muted" }, "There is nothing for you to do yet."),
    ];
  }

  #open(deed, isTheirOwnDoing) {
    this.#deed = deed;
    this.#picks = {};
    fill(this.#preview);
    fill(this.#summary);
    for (const field of deed.fields) {
      const usual = field.options.find((option) => option.value === this.#usual[deed.key]?.[field.name]?.[0]);
      this.#picks[field.name] = field.takes === "one" ? [(usual ?? field.options[0]).value] : [];
    }
    this.#draw(isTheirOwnDoing);
    this.#look();
  }

  #close() {
    this.#deed = null;
    this.#draw(true);
  }

  #look() {
    this.#pool = null;
    if (this.#deed.rolls) this.send({ type: "look", deed: this.#deed.key, picks: this.#picks });
  }

  #options(field) {
    const pick = (event) => {
      const checked = event.currentTarget.querySelectorAll("input:checked");
      this.#picks[field.name] = [...checked].map((input) => input.value);
      this.#look();
    };
    const option = ({ value, label, note }) => {
      const type = field.takes === "any" ? "checkbox" : "radio";
      const input = make("input", { type, name: field.name, value, checked: this.#picks[field.name].includes(value) });
      return make("label", {}, input, make("span", {}, label || value, note && make("small", {}, ` ${note}`)));
    };
    return make("fieldset", { change: pick }, make("legend", {}, field.label), field.options.map(option));
  }

  // The list does what a tap on the map does, for those who do not see it.
  #tiles(field) {
    const holder = make("div", {});
    const option = ({ value, note }) => make("option", { value }, note ? `${value}, ${note}` : value);
    const list = make("select", { change: () => pick(list.value) }, make("option", { value: "" }, "Tap a marked tile"));
    const pick = (picked) => {
      const { scrollLeft, scrollTop } = holder.querySelector(".map") ?? {};
      list.value = picked;
      this.#picks[field.name] = picked ? [picked] : [];
      const tiles = new Set(field.options.map((each) => each.value));
      fill(holder, map(this.screen.view.board, this.screen.me.name, { tiles, picked, pick }));
      holder.querySelector(".map").scrollTo(scrollLeft ?? 0, scrollTop ?? 0);
    };
    list.append(...field.options.map(option));
    pick("");
    return [holder, make("label", { class: "tile" }, field.label, list)];
  }

  #ownDice() {
    const { key, label } = this.#deed;
    if (key !== CALL) return this.#intend(key, this.#picks, "table");
    if (!this.#pool) return undefined;
    const send = (result) => this.#intend(key, this.#picks, "result", result);
    const back = button("Back", () => this.#draw(true));
    return this.#draw(true, [make("h2", {}, label), chips(this.#pool), pad(this.#pool.dice, send), back]);
  }

  #form() {
    const deed = this.#deed;
    const field = (each) =>
      each.options.length > 0 && (each.takes === "tile" ? this.#tiles(each) : this.#options(each));
    const go = button(deed.rolls ? "Roll" : deed.label, () => this.#intend(deed.key, this.#picks), "main");
    return [
      make("h2", {}, deed.label),
      deed.text && make("p", { class: "muted" }, deed.text),
      deed.fields.map(field),
      this.#preview,
      make(
        "div",
        { class: `choices thumb ${deed.rolls ? "three" : ""}` },
        this.#summary,
        button("Back", () => this.#close()),
        deed.rolls && button("My dice", () => this.#ownDice()),
        go,
      ),
    ];
  }

  #intend(deed, picks, dice = "app", result = "") {
    if (Object.keys(picks).length) this.#usual[deed] = picks;
    this.send({ type: "intent", id: newId(), stamp: this.screen.me.stamp, deed, picks, dice, result });
  }
}
