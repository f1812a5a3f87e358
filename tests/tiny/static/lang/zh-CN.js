export default { "tiny.tap": "点" };
