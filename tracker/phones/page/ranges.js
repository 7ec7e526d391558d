// Where everyone stands: groups from left to right, with the range between them. Those in one box are engaged.

import { make } from "./dom.js";

function part(members) {
  const names = members.map(([name, isOurs]) => make("b", { class: isOurs ? "party" : "foe" }, name));
  const isAMelee = members.length > 1;
  return make("span", { class: isAMelee ? "melee" : "alone" }, names, isAMelee && make("small", {}, "engaged"));
}

export function ranges({ from, groups }) {
  const group = ({ band, parts }) => [
    band && make("li", { class: "band" }, from ? `· at ${band} range:` : `— ${band} —`),
    make("li", {}, parts.map(part)),
  ];
  return groups.map(group);
}
