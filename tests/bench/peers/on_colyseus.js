// Colyseus on its defaults, with messages and no synchronised state: node on_colyseus.js PORT
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { welcome } from "./duel.js";
import { GAMES } from "./games.js";

function refuse(client, code) {
  if (code) client.send("error", { code, message: "The move was refused." });
}

class GameRoom extends Room {
  onCreate() {
    const later = (callback, ms) => {
      const timer = this.clock.setTimeout(callback, ms);
      return () => timer.clear();
    };
    const Game = GAMES[this.roomName];
    this.game = new Game(this.roomId, (type, message) => this.broadcast(type, message), later);
    for (const type of ["ready", ...Game.moves]) {
      this.onMessage(type, (client, move) => refuse(client, this.game[type](client.sessionId, move)));
    }
  }

  onJoin(client, { name }) {
    client.send("welcome", welcome(client.sessionId, name));
    const send = (type, message) => client.send(type, message);
    refuse(client, this.game.join(client.sessionId, name, send));
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
for (const name of Object.keys(GAMES)) server.define(name, GameRoom);
await server.listen(Number(process.argv[2]), "127.0.0.1");
console.log("Press Ctrl-C to stop.");
