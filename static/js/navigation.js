// Back, Forward and the logo lead out of a room, but out of a match only when that is meant.
import { pageLink } from "./lib/api.js";
import { hosts, rejoinCommand } from "./net/seats.js";
import { confirmed } from "./ui/notices.js";

/** @import {Session} from "./types.js" */

/** @param {Session} session */
export function guardNavigation(session) {
  /** The room whose match would suffer if this tab left. */
  function atStake() {
    const { room, me } = session;
    return room?.match && (hosts(room, me) || room.players.some(({ id }) => id === me)) ? room : undefined;
  }
  const meant = () => confirmed("room.leave_match", "room.leave_anyway", { no: "room.stay" });
  /** @param {string | null} code */
  const goTo = (code) => (code ? session.go(rejoinCommand(code)) : session.room && session.leave());

  addEventListener("popstate", async () => {
    const code = new URLSearchParams(location.search).get("room");
    const room = atStake();
    if (room && room.code === code) return;
    if (room) {
      showAddress(room.code);
      if (!(await meant())) return;
    }
    goTo(code);
  });
  document.querySelector(".brand")?.addEventListener("click", async (event) => {
    if (!session.room) return;
    event.preventDefault();
    if (!atStake() || (await meant())) goTo(null);
  });
}

/** Gives the room its address, with the front page one step back even for a guest who came by a link. @param {string} code */
export function showAddress(code) {
  const address = pageLink({ room: code });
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
