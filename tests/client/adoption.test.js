// What the releases stored in a browser goes to the server, and is deleted only once it is there.
import assert from "node:assert/strict";
import { test } from "node:test";
import { adoptEarlier } from "../../static/js/net/adoption.js";
import { holdsEarlierPlayers } from "../../static/js/net/person.js";
import { contentsOf, Tab, withoutRefs } from "./tab.js";

// Only now, since these read the globals of tab.js as they load.
const CARDS = await Promise.all(
  ["quickhit", "race", "rps"].map(async (game) => (await import(`../../static/js/games/${game}/card.js`)).default),
);

const SLIPS = [{ wanted: "?", typed: "/", weight: 3 }];
const FIRST_RELEASE = {
  local: { name: "Ann", personal: { version: 1, bests: { symbols: { score: 900, speed: 41 } }, slips: SLIPS } },
  session: { token: "tab" },
};
const SECOND_RELEASE = {
  local: {
    name: "Bob",
    language: "en",
    players: [
      { token: "ann", name: "Ann", held: true },
      { token: "bob", name: "Bob", held: false },
    ],
    rooms: [{ code: "AAA", game: "race", rules: "passage", names: ["Cy"], others: 1, watch: false }],
    "speeds.race.cpm": [80, 91],
    personal: {
      version: 1,
      bests: { "race/passage": { score: 200, speed: 60 }, "race/timed/30/lenient": { score: 150, speed: 70 } },
      slips: SLIPS,
    },
  },
  session: { token: "bob", holding: true },
};

const stored = () => [window.localStorage, window.sessionStorage].map(contentsOf);

async function start(tab, cards = CARDS) {
  assert.ok(holdsEarlierPlayers());
  adoptEarlier(tab.session, cards);
  return { hello: await tab.welcome(), sent: tab.take() };
}

test("the first release's tab token becomes the browser's, and its bests go to the server", async (t) => {
  const tab = Tab.open(t, FIRST_RELEASE);
  const { hello, sent } = await start(tab);
  const bests = [{ game: "quickhit", rules: "symbols", score: 900, speed: 41 }];
  assert.deepEqual(
    [hello.token, withoutRefs(sent)],
    ["tab", [{ type: "adopt", tokens: [], bests, speeds: [], slips: { "?": 3 } }]],
  );
  await tab.ok(sent[0]);
  assert.deepEqual(stored(), [{ token: "tab", name: "Ann" }, { seat: hello.seat }]);
  assert.equal(holdsEarlierPlayers(), false);
});

test("the second release's first player adopts the others, with the bests and speeds", async (t) => {
  const tab = Tab.open(t, SECOND_RELEASE);
  const { hello, sent } = await start(tab);
  assert.deepEqual([hello.token, hello.name], ["ann", "Ann"]);
  assert.deepEqual(withoutRefs(sent), [
    {
      type: "adopt",
      tokens: ["bob"],
      bests: [
        { game: "race", rules: "passage", variant: {}, score: 200, speed: 60 },
        { game: "race", rules: "timed", variant: { seconds: 30, lenient: true }, score: 150, speed: 70 },
      ],
      speeds: [{ game: "race", unit: "cpm", speeds: [80, 91] }],
      slips: { "?": 3 },
    },
  ]);
  await tab.ok(sent[0]);
  assert.deepEqual(stored(), [{ token: "ann", name: "Ann", language: "en" }, { seat: hello.seat }]);
});

test("with no answer, a refusal or a card that did not load, the next page sends it all again", async (t) => {
  let tab = Tab.open(t, SECOND_RELEASE);
  const unanswered = await start(tab);
  tab = tab.reload();
  const refused = await start(tab);
  await tab.refuse(refused.sent[0], "too_many");
  assert.deepEqual(tab.refusals, []);
  tab = tab.reload();
  await tab.ok((await start(tab, [CARDS[0], undefined])).sent[0]);
  const last = await start(tab.reload());
  for (const { sent } of [refused, last]) assert.deepEqual(withoutRefs(sent), withoutRefs(unanswered.sent));
});

test("an old tab that opens later adds its player, and not its older slips", async (t) => {
  const local = { ...FIRST_RELEASE.local, token: "ann", slips: [] };
  const { hello, sent } = await start(Tab.open(t, { local, session: FIRST_RELEASE.session }));
  assert.deepEqual([hello.token, sent[0].tokens, sent[0].slips], ["ann", ["tab"], undefined]);
});

test("slips under their own key go to the server by the wanted key, without the damaged ones", async (t) => {
  const more = [{ wanted: "?", typed: ">", weight: 0.5 }, null, { wanted: 7, weight: 1 }, { wanted: "a", weight: "2" }];
  const tab = Tab.open(t, { local: { token: "ann", slips: [...SLIPS, ...more, { wanted: "é", weight: 1 }] } });
  const { sent } = await start(tab);
  assert.deepEqual([sent[0].slips, stored()[0].slips.length], [{ "?": 3.5 }, 6]);
  await tab.ok(sent[0]);
  assert.deepEqual([stored()[0].slips, holdsEarlierPlayers()], [undefined, false]);
});

test("damaged values are left out, so that the server takes the rest", async (t) => {
  const bests = { a: null, b: { score: "9", speed: 1 }, c: { score: 1, speed: 1e9 }, d: { score: 5, speed: 6 } };
  const players = [null, 7, { token: 3 }, { token: "ann" }];
  const local = { players, personal: { bests }, "speeds.race.wpm": [null, -1, 1, 2, 3, 4, 5, 6], "speeds.x": "oops" };
  const { hello, sent } = await start(Tab.open(t, { local }));
  assert.deepEqual([hello.token, sent[0].bests.map(({ rules }) => rules)], ["ann", ["d"]]);
  assert.deepEqual(sent[0].speeds, [{ game: "race", unit: "wpm", speeds: [2, 3, 4, 5, 6] }]);
});

test("more players than one command may name are all adopted", async (t) => {
  const players = [..."abcdefgh"].map((token) => ({ token, name: token }));
  const { sent } = await start(
    Tab.open(t, { local: { players, token: "new", adopting: "i" }, session: { token: "j" } }),
  );
  assert.deepEqual(
    sent.map(({ tokens }) => tokens.join("")),
    ["iabcdefg", "hj"],
  );
});
