import { typingBoard } from "../typing/board.js";

export default typingBoard("quickhit");
