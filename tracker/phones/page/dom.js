// Making elements. Text only ever becomes a text node, so no name is read as markup.

import { shieldTheLastTap } from "./taps.js";

export function make(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export function present(children) {
  return children.flat(Number.POSITIVE_INFINITY).filter((child) => child || child === 0);
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  shieldTheLastTap();
}

export function button(label, click, className = "", note = "") {
  return make("button", { type: "button", class: className, click }, label, note && make("small", {}, ` ${note}`));
}

// Words that a screen reader says, and the eye gets from a sign.
export function unseen(text) {
  return make("span", { class: "unseen" }, text);
}

export function sign(text) {
  return make("span", { class: "sign", "aria-hidden": "true" }, text);
}
