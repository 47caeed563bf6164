// The server. Requests about a game carry all of it; only engines live on the other side.

const UNREACHABLE = "The server does not answer. Is `plyworks web` still running?";

export async function ask(route, body) {
  const request = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${route}`, request).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (!response.ok) throw Object.assign(new Error(await response.text()), { refused: true });
  return response.json();
}

// This tab's engines. They run while its socket is open, and one searches at a time.
export class Engines {
  searches = 0;

  // Resolves with the move, unless it is cancelled first.
  think(request, onInfo) {
    return new Promise((resolve, reject) => {
      this.search = { id: ++this.searches, onInfo, resolve, reject };
      this.send({ ...request, id: this.search.id });
    });
  }

  cancel() {
    if (this.search) this.send({});
    this.search = null;
  }

  close() {
    this.socket?.close();
    this.socket = this.search = null;
  }

  send(message) {
    if (!this.socket) this.connect();
    const { socket } = this;
    this.opened.then(() => socket.send(JSON.stringify(message)));
  }

  connect() {
    const socket = new WebSocket(`ws://${location.host}/api/engines`);
    this.socket = socket;
    this.opened = new Promise((resolve) => (socket.onopen = resolve));
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => {
      if (socket !== this.socket) return;
      this.search?.reject(new Error(UNREACHABLE));
      this.close();
    };
  }

  receive({ id, info, move, error }) {
    const { search } = this;
    if (search?.id !== id) return;
    if (info) return search.onInfo(info);
    this.search = null;
    if (error) search.reject(new Error(error));
    else search.resolve(move);
  }
}
