export default { texts: [{ en: { "game.tiny": "Three taps" } }] };
