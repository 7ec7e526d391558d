// The page: which parts it has, and drawing each of them again when it has changed.

import { Acting } from "./acting.js";
import { LEGEND } from "./board.js";
import { fill, make } from "./dom.js";
import { Link } from "./link.js";
import { card, log, order } from "./lists.js";
import { MapWindow } from "./map.js";

const TABS = { act: "Act", order: "Order", map: "Map", card: "Card", log: "Log" };
const NOTICE_MILLISECONDS = 6000;
const part = (id) => document.getElementById(id);

let screen = null;
let tab = "";
let trouble = "";
let noticeTimer = 0;
let isRefused = false;
const drawn = {};

const link = new Link(show, showTrouble);
const acting = new Acting(part("act"), send);
const map = new MapWindow();
fill(part("map"), map.element, make("p", { class: "muted" }, LEGEND));

// A refusal is shown until the player's next try.
function send(message) {
  if (isRefused) say("");
  return link.send(message).catch((error) => {
    say(error.message);
    isRefused = true;
  });
}

function say(text) {
  isRefused = false;
  clearTimeout(noticeTimer);
  part("notice").textContent = text || trouble;
  if (text) noticeTimer = setTimeout(say, NOTICE_MILLISECONDS);
}

function showTrouble(text) {
  if (text === trouble) return;
  trouble = text;
  document.body.classList.toggle("cut-off", Boolean(text));
  document.body.classList.toggle("their-turn", !text && Boolean(screen) && isTheirTurn());
  if (text) draw("banner", "cut off", () => "Not connected");
  else if (screen) drawBanner();
  say("");
}

function isTheirTurn() {
  return Boolean(screen.me) && screen.view.active === screen.me.name;
}

function drawBanner() {
  const alert = screen.me?.alert;
  const banner = alert ? `⚠ ${alert}` : isTheirTurn() ? "▶ Your turn" : screen.view.banner;
  draw("banner", banner, () => banner);
  document.body.classList.toggle("attacked", Boolean(alert));
}

function draw(id, from, content) {
  const text = JSON.stringify(from);
  if (drawn[id] === text) return;
  drawn[id] = text;
  fill(part(id), content());
}

function showTab(wanted) {
  const { view, me, free } = screen;
  const has = { act: free !== null, order: true, map: view.board !== null, card: me !== null, log: true };
  const tabs = Object.keys(TABS).filter((id) => has[id]);
  const before = tab;
  tab = has[wanted] ? wanted : tabs[0];
  if (tab !== before) document.querySelector("main").scrollTop = 0;
  const tabButton = (id) => make("button", { type: "button", "data-tab": id, click: () => showTab(id) }, TABS[id]);
  draw("tabs", tabs, () => tabs.map(tabButton));
  for (const id of Object.keys(TABS)) {
    part(id).hidden = !has[id];
    part(id).classList.toggle("open", id === tab);
    part("tabs")
      .querySelector(`[data-tab=${id}]`)
      ?.setAttribute("aria-current", id === tab ? "page" : "false");
  }
}

function changeCharacter() {
  showTab("act");
  acting.changeCharacter();
}

function show(next) {
  const before = screen;
  screen = next;
  const { view, me, free } = screen;
  drawBanner();
  draw("place", [view.name, view.round], () => view.round > 0 && `${view.name} · round ${view.round}`);
  draw("news", view.log.at(-1) ?? "", () => view.log.at(-1)?.text);
  draw("order", [view.order, view.everyone, me?.ranges ?? view.ranges], () => order(view, me?.ranges ?? view.ranges));
  if (view.board) map.show(view.board, me?.name);
  draw("card", [me?.name, me?.card], () => me && card(me, changeCharacter));
  draw("log", view.log, () => log(view.log));
  document.body.classList.toggle("their-turn", isTheirTurn());
  if (before?.me && me && me.notice[0] > before.me.notice[0]) say(me.notice[1]);
  // Something to do, where there was nothing, comes to the front.
  const isNew = (option) => option.is_owed && !before?.me?.options.some((each) => each.key === option.key);
  const hasToAct = (seat) => seat?.options.some((option) => !option.is_rare);
  const isCalled = me?.options.some(isNew) || (hasToAct(me) && !hasToAct(before?.me)) || (before?.me && !me);
  showTab(isCalled ? "act" : tab);
  if (free !== null) acting.show(screen);
}
