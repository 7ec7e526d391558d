// A replay in one file: the TV's page, with a timeline. Each step is stored as what differs from the one before.

import { fill, make } from "./dom.js";
import { Stage } from "./stage.js";

const SIGNS = { round: "|", critical: "✚", fall: "✕" };
const MILLISECONDS = { roll: 2600, other: 1100 };
const SWIPE_PIXELS = 40;
const PIXELS_FOR_A_MARK = 14;

// A change is a new value in a list of one, or an object with the changes of some parts.
function changed(value, change) {
  if (Array.isArray(change)) return change[0];
  const parts = Array.isArray(value) ? [...value] : { ...value };
  for (const [key, inner] of Object.entries(change)) parts[key] = changed(value[key], inner);
  return parts;
}

const stored = JSON.parse(document.getElementById("fight").textContent);
const frames = [];
for (const change of stored.steps) frames.push(changed(frames.at(-1), change));
const lastStep = frames.length - 1;

const stage = new Stage();
let step = 0;
let timer = 0;

const control = (label, text, click) => make("button", { type: "button", "aria-label": label, click }, text);
const playing = control("Play", "▶", () => (timer ? pause() : play()));
const slider = make("input", { type: "range", min: 0, max: lastStep, value: 0, "aria-label": "Step" });
const place = make("output", {});

function go(to) {
  step = Math.max(0, Math.min(lastStep, to));
  slider.value = step;
  place.textContent = `${step + 1} / ${frames.length}`;
  stage.show(frames[step]);
}

function setPlaying(next) {
  clearTimeout(timer);
  timer = next;
  playing.textContent = timer ? "❚❚" : "▶";
  playing.setAttribute("aria-label", timer ? "Pause" : "Play");
}

function pause() {
  setPlaying(0);
}

function play() {
  go(step === lastStep ? 0 : step + 1);
  const isANewRoll = frames[step].roll !== frames[step - 1]?.roll;
  setPlaying(step < lastStep ? setTimeout(play, isANewRoll ? MILLISECONDS.roll : MILLISECONDS.other) : 0);
}

function stopAt(to) {
  pause();
  go(to);
}

const marks = make("div", { "aria-hidden": "true" });

// Of marks that would overlap, only the weightiest is drawn. The list of moments has them all.
function drawMarks() {
  const { width } = marks.getBoundingClientRect();
  const drawn = [];
  for (const kind of ["fall", "critical", "round"]) {
    for (const [at] of stored.moments.filter((each) => each[1] === kind)) {
      const x = (width * at) / Math.max(1, lastStep);
      if (drawn.every(([other]) => Math.abs(other - x) >= PIXELS_FOR_A_MARK)) drawn.push([x, kind]);
    }
  }
  const mark = ([x, kind]) => {
    const sign = make("span", { class: kind }, SIGNS[kind]);
    sign.style.left = `${x}px`;
    return sign;
  };
  fill(marks, drawn.map(mark));
}
new ResizeObserver(drawMarks).observe(marks);

const moments = make(
  "select",
  {
    "aria-label": "Go to a moment",
    change: () => {
      stopAt(Number(moments.value));
      moments.selectedIndex = 0;
    },
  },
  make("option", { disabled: true, selected: true }, "Go to…"),
  stored.moments.map(([at, kind, text]) => make("option", { value: at }, `${SIGNS[kind]} ${text}`)),
);

const rounds = stored.moments.filter(([, kind]) => kind === "round").map(([at]) => at);
const KEYS = {
  " ": () => playing.click(),
  ArrowLeft: () => stopAt(step - 1),
  ArrowRight: () => stopAt(step + 1),
  PageUp: () => stopAt(rounds.filter((at) => at < step).at(-1) ?? 0),
  PageDown: () => stopAt(rounds.find((at) => at > step) ?? lastStep),
  Home: () => stopAt(0),
  End: () => stopAt(lastStep),
};
addEventListener("keydown", (event) => {
  if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  document.activeElement?.blur();
  KEYS[event.key]();
});
slider.addEventListener("input", () => stopAt(Number(slider.value)));

let touchedAt = 0;
stage.element.addEventListener("pointerdown", (event) => {
  touchedAt = event.clientX;
});
stage.element.addEventListener("pointerup", (event) => {
  const swipe = touchedAt - event.clientX;
  if (event.pointerType === "touch" && Math.abs(swipe) > SWIPE_PIXELS) stopAt(step + Math.sign(swipe));
});

document.body.append(
  make(
    "footer",
    {},
    control("Back a step", "‹", KEYS.ArrowLeft),
    playing,
    control("On a step", "›", KEYS.ArrowRight),
    make("div", { class: "timeline" }, marks, slider),
    moments,
    place,
    make(
      "p",
      { class: "legend" },
      `${SIGNS.round} a round · ${SIGNS.critical} a critical · ${SIGNS.fall} someone falls`,
    ),
  ),
);
go(0);
