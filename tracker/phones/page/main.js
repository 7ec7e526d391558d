// The page: which parts it has, and drawing each of them again when it has changed.

import { Acting } from "./acting.js";
import { fill, make } from "./dom.js";
import { Link } from "./link.js";
import { card, log, order } from "./lists.js";
import { centre, map } from "./map.js";

const TABS = { act: "Act", order: "Order", map: "Map", card: "Card", log: "Log" };
const NOTICE_MILLISECONDS = 6000;
const part = (id) => document.getElementById(id);

let screen = null;
let tab = "";
let trouble = "";
let noticeTimer = 0;
const drawn = {};

const link = new Link(receive, showTrouble);
const acting = new Acting(part("act"), (message) => link.send(message));

function say(text) {
  clearTimeout(noticeTimer);
  part("notice").textContent = text || trouble;
  if (text) noticeTimer = setTimeout(say, NOTICE_MILLISECONDS);
}

function showTrouble(text) {
  if (text === trouble) return;
  trouble = text;
  document.body.classList.toggle("cut-off", Boolean(text));
  if (text) draw("banner", "cut off", () => "Not connected");
  else if (screen) drawBanner();
  say("");
}

function isTheirTurn() {
  return Boolean(screen.me) && screen.view.active === screen.me.name;
}

function drawBanner() {
  draw("banner", [screen.view.banner, isTheirTurn()], () => (isTheirTurn() ? "▶ Your turn" : screen.view.banner));
}

function draw(id, from, content) {
  const text = JSON.stringify(from);
  if (drawn[id] === text) return;
  drawn[id] = text;
  const { scrollLeft, scrollTop } = part(id).querySelector(".map") ?? {};
  fill(part(id), content());
  // The map stays where the player has put it.
  if (scrollLeft === undefined) centre(part(id));
  else part(id).querySelector(".map")?.scrollTo(scrollLeft, scrollTop);
}

function showTab(wanted) {
  const { view, me, free } = screen;
  const has = { act: free !== null, order: true, map: view.board !== null, card: me !== null, log: true };
  const tabs = Object.keys(TABS).filter((id) => has[id]);
  const before = tab;
  tab = has[wanted] ? wanted : tabs[0];
  const tabButton = (id) => make("button", { type: "button", "data-tab": id, click: () => showTab(id) }, TABS[id]);
  draw("tabs", tabs, () => tabs.map(tabButton));
  for (const id of Object.keys(TABS)) {
    part(id).hidden = !has[id];
    part(id).classList.toggle("open", id === tab);
    part("tabs")
      .querySelector(`[data-tab=${id}]`)
      ?.setAttribute("aria-current", id === tab ? "page" : "false");
  }
  if (tab !== before) centre(part(tab));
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
  draw("order", [view.order, view.everyone], () => order(view));
  draw("map", [view.board, me?.name], () => view.board && map(view.board, me?.name));
  draw("card", [me?.name, me?.card], () => me && card(me, changeCharacter));
  draw("log", view.log, () => log(view.log));
  document.body.classList.toggle("their-turn", isTheirTurn());
  if (me && me.key !== before?.me?.key) link.keep(me.key);
  if (before?.me && me && me.notice[0] !== before.me.notice[0]) say(me.notice[1]);
  if (before?.me && !me) say("The GM has dropped this phone.");
  // Something to do, where there was nothing, comes to the front.
  const isNew = (option) => option.is_owed && !before?.me?.options.some((each) => each.key === option.key);
  const isCalled = me?.options.some(isNew) || (me?.options.length > 0 && !before?.me?.options.length);
  showTab(isCalled ? "act" : tab);
  if (free !== null) acting.show(screen);
}

function receive(message) {
  if (message.type === "screen") show(message);
  else if (message.type === "pool") acting.showPool(message);
  else if (message.type !== "beat") say(message.text);
}
