import { Duel } from "./duel.js";
import { QuickHit, Race } from "./typing.js";

export const GAMES = { rps: Duel, race: Race, quickhit: QuickHit };
