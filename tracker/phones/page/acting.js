// What a player can do now: the list of options, the form of one, and the wait for the GM.

import { chips, keptFor, pad, sources } from "./dice.js";
import { button, fill, make } from "./dom.js";
import { Form } from "./form.js";
import { ship, states, tracks, whereEveryoneStands } from "./lists.js";

// A roll that the GM is collecting from everyone. Its whole pool is known at once.
const CALL = "call";
const SPEND = "Spend";

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Acting {
  #form = null;
  // Each option's picks, for the next time.
  #usual = {};
  #drawn = "";
  #changing = false;
  #isMoreOpen = false;
  // The symbols that have been tapped in for the roll that the GM has allowed.
  #kept = null;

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
    const { me, free, taken, view } = screen;
    const form = this.#form;
    if (me?.stamp !== before?.stamp && !this.#stillHolds(form)) this.#form = null;
    if (me?.name !== before?.name) this.#changing = false;
    if (before?.rolling && !me?.rolling) this.#forgetTheDice();
    this.#form?.show(screen);
    const call = !me?.rolling && me?.options.find((option) => option.key === CALL);
    const listed = [me?.stamp, me?.answered, me?.situation, me?.barred, me?.card, me?.ranges, view.log.slice(-3)];
    const drawn = JSON.stringify(
      me?.waiting || me?.rolling || (!this.#form && [listed, free, taken, screen.is_dropped]),
    );
    if (call && !me.answered && this.#form?.option.key !== CALL && (me.stamp !== before?.stamp || before.rolling)) {
      this.#open(call, false);
    } else if (call && me.notice[0] !== before?.notice[0]) this.#close();
    else if (form !== this.#form || (drawn !== this.#drawn && drawn !== "false")) this.#draw(false);
    this.#drawn = drawn;
  }

  // Whether its option is still offered as it was, and nothing is owed that comes before it.
  #stillHolds(form) {
    const options = this.screen.me?.options ?? [];
    const isOffered = options.some((option) => JSON.stringify(option) === JSON.stringify(form?.option));
    return isOffered && (form.option.is_owed || !options.some((option) => option.is_owed));
  }

  #draw(isTheirOwnDoing, content = this.#content()) {
    const hadFocus = isTheirOwnDoing || this.section.contains(document.activeElement);
    fill(this.section, content);
    const heading = this.section.querySelector("h2");
    heading?.setAttribute("tabindex", -1);
    if (hadFocus) heading?.focus({ preventScroll: !isTheirOwnDoing });
  }

  #content() {
    const { me } = this.screen;
    if (me?.waiting || me?.rolling) this.#form = null;
    if (!me?.card || this.#changing) return this.#characters();
    if (me.waiting) return this.#waiting();
    if (me.rolling) return this.#rolling();
    return this.#form ? this.#form.content(this.#buttons()) : this.#options();
  }

  #characters() {
    const { me, free, taken, is_dropped } = this.screen;
    const stay = () => {
      this.#changing = false;
      this.#draw(true);
    };
    const held = `Other phones have ${taken.join(", ")}. If one of those is you, the GM presses P, picks that name and presses d. It is then free here.`;
    return [
      make("h2", {}, me && !me.card ? `Waiting for a fight with ${me.name}` : "Who are you?"),
      is_dropped && make("p", { class: "problem" }, "The GM has dropped this phone from its character."),
      me && !me.card && make("p", {}, `You stay joined.${free.length ? " Or play someone else:" : ""}`),
      free.length === 0 && !me && make("p", {}, "No character is free just now. You can still watch."),
      taken.length > 0 && make("p", { class: "muted" }, held),
      make(
        "div",
        { class: "choices one characters" },
        free.map((name) => button(name, () => this.send({ type: "join", name }))),
      ),
      me?.card && button(`Stay ${me.name}`, stay, "main"),
    ];
  }

  // It stands at the top, far from where Roll and the dice are tapped.
  #withCancel(title) {
    const cancel = button("Cancel", () => this.send({ type: "withdraw" }));
    return make("div", { class: "heading" }, make("h2", {}, title), cancel);
  }

  #tappedFor(roll) {
    const key = JSON.stringify([this.screen.me.name, this.screen.view.round, roll]);
    if (this.#kept?.roll !== key) this.#kept = keptFor(key);
    return this.#kept;
  }

  #forgetTheDice() {
    if (this.#kept) this.#kept.tapped = "";
  }

  #waiting() {
    return [this.#withCancel("Waiting for the GM"), make("p", {}, `You asked: ${this.screen.me.waiting}.`)];
  }

  #rolling() {
    const { option, doing, pool: whole } = this.screen.me.rolling;
    const send = (result) => this.#intend(option, {}, "result", result);
    return [
      this.#withCancel("Roll these dice"),
      make("p", { class: "muted" }, doing),
      chips(whole),
      pad(whole.dice, this.#tappedFor([doing, whole.dice]), send, sources(whole)),
    ];
  }

  #optionButton(option) {
    const hasAForm = option.choices.length || option.rolls || option.warning;
    const choose = () => (hasAForm ? this.#open(option, true) : this.#intend(option.key, {}));
    const note = [option.note, option.is_explained && option.text !== option.note && option.text].filter(Boolean);
    return button(option.label, choose, option.group && !option.is_owed ? "" : "main", note.join(" · "));
  }

  #more(rare, barred) {
    const toggle = (event) => {
      this.#isMoreOpen = event.target.open;
    };
    const reason = ([labels, why]) => make("li", {}, make("b", {}, labels), " ", make("span", {}, why));
    return make(
      "details",
      { open: this.#isMoreOpen, toggle },
      make("summary", {}, barred.length ? "More, and why not" : "More"),
      make(
        "div",
        { class: rare.some((option) => option.is_explained) ? "choices explained" : "choices" },
        rare.map((option) => this.#optionButton(option)),
      ),
      barred.length > 0 && [make("h3", {}, "Not now"), make("ul", { class: "rows" }, barred.map(reason))],
    );
  }

  #options() {
    const { me, view } = this.screen;
    const usual = me.options.filter((option) => !option.is_rare);
    const rare = me.options.filter((option) => option.is_rare);
    const buttons = (title) => usual.filter((option) => option.group === title).map((each) => this.#optionButton(each));
    const isExplained = (title) => usual.some((option) => option.group === title && option.is_explained);
    const group = (title) => [
      make("h3", {}, title === SPEND && me.card.unspent ? `${title} ${me.card.unspent}` : title),
      make("div", { class: isExplained(title) ? "choices explained" : "choices" }, buttons(title)),
    ];
    const titles = [...new Set(usual.map((option) => option.group))].filter(Boolean);
    const isOwed = (title) => me.alert && usual.some((each) => each.group === title && each.is_owed);
    const first = titles.filter((title) => title === SPEND || isOwed(title));
    const others = titles.filter((title) => !first.includes(title));
    const latest = make(
      "ul",
      { class: "latest" },
      view.log.slice(-3).map((entry) => make("li", {}, entry.text)),
    );
    // What has just happened gives way to the actions of a turn, but not to the symbols that came of it.
    const isNewsFirst = first.length > 0 || others.length === 0;
    return [
      make("h2", {}, me.name),
      tracks(me.card.tracks.slice(0, 2)),
      states(me.card),
      first.map(group),
      isNewsFirst && latest,
      ship(me.card.ship),
      whereEveryoneStands(me.ranges),
      me.answered && make("p", {}, `✓ ${me.answered}`),
      me.situation && !me.alert && make("p", { class: "situation" }, me.situation),
      others.map(group),
      !isNewsFirst && latest,
      rare.length + me.barred.length > 0 && this.#more(rare, me.barred),
      buttons("").length > 0 && make("div", { class: "choices one thumb" }, buttons("")),
    ];
  }

  #open(option, isTheirOwnDoing) {
    this.#form = new Form(option, this.#usual[option.key], this.screen, this.send);
    this.#isMoreOpen = false;
    this.#draw(isTheirOwnDoing);
    if (option.key === CALL && !isTheirOwnDoing) this.#backToTheDice(this.#form);
  }

  // After a reload, symbols that had been tapped in are shown again.
  async #backToTheDice(form) {
    await form.ready;
    const hasTapped = form.pool && this.#tappedFor([form.option.label, form.pool.dice]).tapped;
    if (hasTapped && form === this.#form) this.#ownDice();
  }

  #close() {
    this.#form = null;
    this.#draw(true);
  }

  #ownDice() {
    const { option, picks, pool } = this.#form;
    if (option.key !== CALL) return this.#intend(option.key, picks, "table");
    if (!pool) return undefined;
    const send = async (result) => {
      await this.#intend(CALL, picks, "result", result);
      if (!this.#form) this.#forgetTheDice();
    };
    const back = button("Back", () => this.#draw(true));
    const heading = make("div", { class: "heading" }, make("h2", {}, option.label), back);
    return this.#draw(true, [heading, chips(pool), pad(pool.dice, this.#tappedFor([option.label, pool.dice]), send)]);
  }

  #buttons() {
    const { option } = this.#form;
    const label = option.rolls ? "Roll" : option.warning && option.key === "next" ? "End it anyway" : option.label;
    const own = option.rolls ? [button("My dice", () => this.#ownDice(), "own-dice")] : [];
    return [
      button("Back", () => this.#close()),
      ...own,
      button(label, () => this.#intend(option.key, this.#form.picks), "main"),
    ];
  }

  // The form goes once the request is taken, so that a second tap cannot send it again.
  async #intend(option, picks, dice = "app", result = "") {
    // What the GM calls for begins with the GM's own choice each time.
    if (Object.keys(picks).length && option !== CALL) this.#usual[option] = picks;
    const form = this.#form;
    const intent = { type: "intent", id: newId(), stamp: this.screen.me.stamp, option, picks, dice, result };
    if ((await this.send(intent)) !== undefined && form && form === this.#form) this.#close();
  }
}
