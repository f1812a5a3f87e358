import { device } from "./storage.js";

/** Notes in hertz. */
const TUNES = {
  tick: [440],
  go: [880],
  good: [784, 1047],
  milestone: [659, 784, 1047, 1319],
  bad: [196, 147],
  win: [523, 659, 784, 1047, 784, 1047],
  lose: [392, 330, 262],
};
const NOTE_SECONDS = 0.07;

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => device.get("muted") === true;

// Browsers let sound begin only during a gesture.
for (const type of ["click", "keydown", "touchend"]) {
  addEventListener(type, () => {
    if (isMuted() || !window.AudioContext) return;
    audio ??= new AudioContext();
    // After a switch of apps, iOS leaves it "interrupted".
    if (audio.state !== "running") audio.resume();
  });
}

/** @param {keyof typeof TUNES} tune */
export function play(tune) {
  if (isMuted() || audio?.state !== "running") return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
