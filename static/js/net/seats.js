// Questions about a room's snapshot.

/** @import {Room, Seat} from "../types.js" */

/** Among strangers nobody has a host's powers. @param {Room} room @param {string} player */
export const hosts = (room, player) => room.host === player && !room.strangers;

/** @param {Room} room @param {string} me */
export const seatOf = (room, me) => room.players.find(({ id }) => id === me);

/** The other people who have a seat, here or away. @param {Room} room @param {string} me */
export const company = (room, me) => room.players.filter(({ id, bot }) => id !== me && !bot);

/** @param {Seat[]} seats */
export const byTally = (seats) => [...seats].sort((a, b) => b.wins - a.wins || b.points - a.points);
