// The link to the GM's app: it asks for each new screen, and comes back by itself as the same player.

const FIRST_WAIT = 300;
const LONGEST_WAIT = 4000;
// The app answers within 5 seconds, unless it is suspended.
const NO_HEARTBEAT = 9000;
const OUT_OF_REACH = "The GM's table is out of reach.";

// The seat belongs to this key, which never leaves the browser but for the GM's app.
function ownKey() {
  const numbers = crypto.getRandomValues(new Uint32Array(4));
  const made = [...numbers].map((number) => number.toString(16).padStart(8, "0")).join("");
  try {
    localStorage.phone ??= made;
    return localStorage.phone;
  } catch {
    return made;
  }
}

export class Link {
  #key = ownKey();
  #shown = "";
  #wait = FIRST_WAIT;
  #timer = 0;
  #asking = null;

  constructor(show, trouble, path = "screen") {
    this.path = path;
    this.show = show;
    this.trouble = trouble;
    this.#ask();
    addEventListener("online", () => this.#askAnew());
    addEventListener("offline", () => this.#askAnew());
    // A phone that has slept may be waiting on a connection that is dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#askAnew());
  }

  // It gives the app's answer, or throws an error whose message is for the player.
  async send(message) {
    const answer = await this.#fetch("send", { method: "POST", body: JSON.stringify(message) }, new AbortController());
    if (!answer) throw new Error(`${OUT_OF_REACH} That may not have been sent.`);
    if (!answer.ok) throw new Error(answer.text);
    return JSON.parse(answer.text);
  }

  async #fetch(path, options, controller) {
    const timer = setTimeout(() => controller.abort(), NO_HEARTBEAT);
    try {
      // A browser makes a request wait for another tab's to the same address, unless it is told to keep neither.
      const headers = { "X-Phone": this.#key };
      const answer = await fetch(path, { ...options, headers, cache: "no-store", signal: controller.signal });
      return {
        ok: answer.ok,
        status: answer.status,
        version: answer.headers.get("X-Screen"),
        text: await answer.text(),
      };
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  // With no screen named, the answer comes at once.
  #askAnew() {
    this.#shown = "";
    this.#ask();
  }

  async #ask() {
    clearTimeout(this.#timer);
    this.#asking?.abort();
    const asking = new AbortController();
    this.#asking = asking;
    const answer = await this.#fetch(`${this.path}?after=${this.#shown}`, {}, asking);
    if (asking !== this.#asking) return;
    if (answer?.ok) {
      this.#wait = FIRST_WAIT;
      this.#shown = answer.version ?? this.#shown;
      this.#timer = setTimeout(() => this.#ask(), 0);
      this.trouble("");
      if (answer.version) this.show(JSON.parse(answer.text));
    } else if (answer?.status === 404) {
      this.trouble(answer.text);
    } else {
      this.trouble(`${answer?.text || OUT_OF_REACH} Trying again…`);
      this.#timer = setTimeout(() => this.#askAnew(), this.#wait);
      this.#wait = Math.min(LONGEST_WAIT, 2 * this.#wait);
    }
  }
}
