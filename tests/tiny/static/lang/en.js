export default { "tiny.tap": "Tap" };
