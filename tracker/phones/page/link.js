// The socket to the GM's app. It comes back by itself, as the same player.

const FIRST_WAIT = 300;
const LONGEST_WAIT = 4000;
// A phone that has slept may hold a socket that is dead, and is not told so.
const SILENCE = 3000;
// The app sends something at least every 5 seconds, unless it is suspended.
const NO_HEARTBEAT = 12000;

function keptKey() {
  try {
    return localStorage.getItem("key") ?? "";
  } catch {
    return "";
  }
}

export class Link {
  #socket = null;
  #wait = FIRST_WAIT;
  #timer = 0;
  #key = keptKey();

  constructor(receive, trouble) {
    this.receive = receive;
    this.trouble = trouble;
    this.#open();
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.trouble("No network. Trying again…"));
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
  }

  // With a key of its own in the address, a reload needs neither the browser's storage nor the table's token.
  keep(key) {
    this.#key = key;
    history.replaceState(null, "", `/${key}/`);
    try {
      localStorage.setItem("key", key);
    } catch {
      // The address is enough.
    }
  }

  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    else this.trouble("Not connected, so nothing was sent. Trying again…");
    return isOpen;
  }

  #open() {
    const old = this.#socket;
    const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
    this.#socket = socket;
    old?.close();
    this.#openIn(SILENCE);
    let why = "";
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", key: this.#key }));
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      clearTimeout(this.#timer);
      const message = JSON.parse(event.data);
      if (message.type === "closed") why = message.text;
      else {
        this.#wait = FIRST_WAIT;
        this.#timer = setTimeout(() => this.#lost(""), NO_HEARTBEAT);
        this.trouble("");
        this.receive(message);
      }
    };
    socket.onclose = () => socket === this.#socket && this.#lost(why);
  }

  #openIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(), milliseconds);
  }

  async #lost(why) {
    this.trouble(why || "The GM's table is out of reach. Trying again…");
    this.#openIn(why ? LONGEST_WAIT : this.#wait);
    this.#wait = Math.min(LONGEST_WAIT, 2 * this.#wait);
    // A socket that is refused does not say why, and a page does.
    const answer = await fetch("icon.svg").catch(() => null);
    if (answer?.status === 404) {
      clearTimeout(this.#timer);
      this.#socket = null;
      this.trouble(await answer.text());
    }
  }
}
