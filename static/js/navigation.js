// Back, Forward and the logo lead out of a room, but out of a match only when that is meant.
import { lessonLink, pageLink, teachLink } from "./lib/api.js";
import { hosts, rejoinCommand, teaches } from "./net/seats.js";
import { confirmed } from "./ui/notices.js";

/** @import {Room, Session} from "./types.js" */

/** @param {Session} session */
export function guardNavigation(session) {
  /** The room whose match would suffer if this tab left. */
  function atStake() {
    const { room, me } = session;
    // A game with a screen of its own always has a match open, and is played alone.
    if (document.body.dataset.screen === "own") return undefined;
    return room?.match && (hosts(room, me) || room.players.some(({ id }) => id === me)) ? room : undefined;
  }
  const meant = () => confirmed("room.leave_match", "room.leave_anyway", { no: "room.stay" });
  const leave = () => session.room && session.leave();

  addEventListener("popstate", async () => {
    if (leadsToSignIn()) return location.reload();
    const query = new URLSearchParams(location.search);
    const code = query.get("room");
    const room = atStake();
    if (room && room.code === code) return;
    if (room) {
      showAddress(room, session.me);
      if (!(await meant())) return;
    }
    if (code) session.go(joinCommand(code, query));
    else leave();
  });
  document.querySelector(".brand")?.addEventListener("click", async (event) => {
    if (!session.room) return;
    event.preventDefault();
    if (!atStake() || (await meant())) leave();
  });
}

/** Earlier releases had a teacher's key in a link. It leaves the address, and signs nobody in. Returns whether it was there. */
export function leadsToSignIn() {
  const code = new URLSearchParams(location.search).get("room");
  if (!code || !new URLSearchParams(location.hash.slice(1)).has("key")) return false;
  history.replaceState(null, "", teachLink(code));
  return true;
}

/** What a room's address asks for. Only the teacher's address makes a teacher, even in her tab. @param {string} code @param {URLSearchParams} query */
export function joinCommand(code, query) {
  const { watch, as_teacher } = rejoinCommand(code);
  if (query.has("teach")) {
    return { type: "join", code, watch: watch || !as_teacher, as_teacher: true, begins_lesson: !isReturnToRoom() };
  }
  return { type: "join", code, watch: query.has("watch") || (watch && !as_teacher) };
}

/** Gives the room its address, with the front page one step back even for a guest who came by a link. @param {Room} room @param {string} me */
export function showAddress(room, me) {
  const address = teaches(room, me) ? lessonLink(room.code) : pageLink({ room: room.code });
  if (isReturnToRoom()) return history.replaceState(history.state, "", address);
  history.replaceState(null, "", location.pathname);
  history.pushState({ inRoom: true }, "", address);
}

/** Whether the address is one that `showAddress` gave, so that the page was reloaded and not opened by a link. */
export const isReturnToRoom = () => Boolean(history.state?.inRoom);

/** Loads an address in place of this page, even if it is the same. @param {string} address */
export function restartAt(address) {
  history.replaceState(null, "", address);
  location.reload();
}
