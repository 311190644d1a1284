// The server's API, as promises.

export async function call(path, request) {
  const response = await fetch(`api/${path}`, request && { method: "POST", body: JSON.stringify(request) });
  return response.json();
}

export class Stream {
  #socket;
  #opened;
  #waiting = []; // answers come in the order of their requests

  constructor(model) {
    const address = new URL(`api/stream?model=${encodeURIComponent(model)}`, location.href);
    this.model = model;
    this.#socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.#opened = new Promise((done) => (this.#socket.onopen = this.#socket.onerror = done));
    this.#socket.onmessage = (event) => this.#waiting.shift()?.(JSON.parse(event.data));
    this.#socket.onclose = () => this.#waiting.splice(0).forEach((answer) => answer(LOST));
  }

  get isClosed() {
    return this.#socket.readyState > WebSocket.OPEN;
  }

  async ask(request) {
    await this.#opened;
    if (this.isClosed) return LOST;
    this.#socket.send(JSON.stringify(request));
    return new Promise((answer) => this.#waiting.push(answer));
  }

  close() {
    this.#socket.close();
  }
}

export const LOST = { error: "The server is not answering. Is midsentence serve still running?" };
