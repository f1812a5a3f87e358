// Socket.IO on its defaults: node on_socketio.js PORT
import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { Server } from "socket.io";
import { welcome } from "./duel.js";
import { GAMES } from "./games.js";

const http = createServer();
const io = new Server(http);
const rooms = new Map();

function later(callback, ms) {
  const timer = setTimeout(callback, ms);
  return () => clearTimeout(timer);
}

io.on("connection", (socket) => {
  const player = randomBytes(8).toString("hex");
  let name, room;
  const refuse = (code) => code && socket.emit("error", { code, message: "The move was refused." });
  const enter = (chosen) => {
    room = chosen;
    socket.join(room.code);
    refuse(room.join(player, name, (type, message) => socket.emit(type, message)));
    for (const type of ["ready", ...room.constructor.moves]) socket.on(type, (move) => refuse(room[type](player, move)));
  };
  socket.on("hello", (command) => {
    name = command.name;
    socket.emit("welcome", welcome(player, name));
  });
  socket.on("create", ({ game }) => {
    const code = randomBytes(5).toString("hex");
    rooms.set(code, new GAMES[game](code, (type, message) => io.to(code).emit(type, message), later));
    enter(rooms.get(code));
  });
  socket.on("join", ({ code }) => (rooms.has(code) ? enter(rooms.get(code)) : refuse("no_such_room")));
  socket.on("disconnect", () => {
    room?.cancelTimer();
    rooms.delete(room?.code);
  });
});

http.listen(Number(process.argv[2]), "127.0.0.1", () => console.log("Press Ctrl-C to stop."));
