// A second tap must not land on whatever has just been drawn where the first one was.

const DOUBLE_TAP_MILLISECONDS = 650;

let last = null;

addEventListener(
  "click",
  (event) => {
    const isOnTheShield = event.target.classList?.contains("shield");
    // A click from a keyboard or a screen reader has no place.
    if (!isOnTheShield && event.detail > 0)
      last = { target: event.target, x: event.x, y: event.y, at: performance.now() };
  },
  true,
);

// After any drawing. If what was last tapped has gone, its place takes no tap for a moment.
export function shieldTheLastTap() {
  if (!last || last.target.isConnected) return;
  const left = last.at + DOUBLE_TAP_MILLISECONDS - performance.now();
  if (left > 0) {
    const shield = document.createElement("div");
    shield.className = "shield";
    shield.style.left = `${last.x}px`;
    shield.style.top = `${last.y}px`;
    document.body.append(shield);
    setTimeout(() => shield.remove(), left);
  }
  last = null;
}
