// @nostr-relay/core on loopback, with NIP-42. Usage: node relay.js PORT
// The library leaves storage and the rule for writes to its user. Its SQLite store needs a compiler.
const { EventRepository } = require("@nostr-relay/common");
const { NostrRelay } = require("@nostr-relay/core");
const { WebSocketServer } = require("ws");

const FIELDS = { ids: "id", authors: "pubkey", kinds: "kind" };

function meets(event, key, wanted) {
  if (key in FIELDS) return wanted.includes(event[FIELDS[key]]);
  if (key === "since") return event.created_at >= wanted;
  if (key === "until") return event.created_at <= wanted;
  if (key.startsWith("#")) {
    return event.tags.some(([name, value]) => `#${name}` === key && wanted.includes(value));
  }
  return true;
}

class Memory extends EventRepository {
  events = new Map();

  isSearchSupported() {
    return false;
  }

  upsert(event) {
    const isDuplicate = this.events.has(event.id);
    this.events.set(event.id, event);
    return { isDuplicate };
  }

  find(filter) {
    return [...this.events.values()]
      .filter((event) => Object.entries(filter).every(([key, wanted]) => meets(event, key, wanted)))
      .sort((one, other) => other.created_at - one.created_at)
      .slice(0, filter.limit ?? 100);
  }
}

const relay = new NostrRelay(new Memory(), { hostname: "127.0.0.1" });
relay.register({
  handleMessage(client, message, next) {
    if (message[0] !== "EVENT" || client.pubkey) return next();
    client.sendMessage(["OK", message[1].id, false, "auth-required: writes need NIP-42"]);
  },
});

const server = new WebSocketServer({ host: "127.0.0.1", port: Number(process.argv[2]) });
server.on("connection", (socket) => {
  relay.handleConnection(socket);
  socket.on("message", (data) => relay.handleMessage(socket, JSON.parse(data)));
  socket.on("close", () => relay.handleDisconnect(socket));
  socket.on("error", () => socket.terminate());
});
