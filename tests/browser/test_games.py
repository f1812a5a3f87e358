"""A game is one folder, and the shell knows none of them."""

import re
from pathlib import Path

from playwright.async_api import expect

from browser.games.quickhit import finished_run
from browser.games.rps import RpsPlayer

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "static"
GAMES = STATIC / "js" / "games"
FOLDERS = sorted(folder.name for folder in GAMES.iterdir() if folder.is_dir())
SHELL = [path for path in STATIC.rglob("*.*") if GAMES not in path.parents]
GAME_WORDS = r"rac(?:e|er|ing)|typist|ghost|hit|hand|prompt|practice|rock|scissors|wpm|lane"
# The product shares its name with a game, and "by hand" is no throw.
INNOCENT = r"QuickHit|`quickhit\.\$|quickhit --lan|by_hand|hand_over"
READ_TEXTS = """async (paths) => {
  const read = async (texts) => (typeof texts === "function" ? (await texts()).default : texts);
  const found = {};
  for (const path of paths) {
    for (const [code, texts] of Object.entries((await import(`./${path}`)).default?.texts ?? {})) {
      (found[path] ??= {})[code] = await read(texts);
    }
  }
  return found;
}"""


def source_of(paths):
    return "".join(path.read_text("utf-8") for path in paths)


async def test_the_shell_names_no_game_and_none_of_their_notions():
    words = re.compile(rf"(?<![a-z])(?:{'|'.join(FOLDERS)}|{GAME_WORDS})s?(?![a-z])")
    found = {}
    for path in SHELL:
        text = re.sub(INNOCENT, "", path.read_text("utf-8"))
        found[path.name] = words.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    assert len(found) > 20
    assert {name: named for name, named in found.items() if named} == {}


async def test_every_language_has_every_text_with_the_same_blanks(visitors, server):
    page = (await visitors.open(server.url)).page
    offered = await page.evaluate("async () => Object.keys((await import('./js/lib/i18n.js')).LANGUAGES)")
    assert set(offered) == {path.stem.removeprefix("later.") for path in (STATIC / "js/lang").iterdir()}
    texts = await page.evaluate(READ_TEXTS, [path.relative_to(STATIC).as_posix() for path in GAMES.glob("*/*.js")])
    read = "async (path) => (await import(`./js/${path}.js`)).default"
    for english in STATIC.glob("js/**/*en.js"):
        if english.name.split(".")[-2] == "en":
            stem = english.relative_to(STATIC / "js").as_posix().removesuffix("en.js")
            name = f"js/{stem}" if GAMES in english.parents else f"shell/{stem}"
            texts[name] = {code: await page.evaluate(read, stem + code) for code in offered}

    def blanks(texts):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in texts.items()}

    for path, languages in texts.items():
        for code in offered:
            assert blanks(languages[code]) == blanks(languages["en"]), (path, code)

    def keys_in(*places):
        return {key for path in texts if any(place in path for place in places) for key in texts[path]["en"]}

    def used_in(source):
        return set(re.findall(r'\bt\("([^"]+)"', source))

    assert len(used := used_in(source_of(SHELL))) > 50
    assert used - keys_in("shell") == set()
    for folder in FOLDERS:
        source = source_of((GAMES / folder).rglob("*.js"))
        within_reach = [f"/{name}/" for name in (folder, *re.findall(r'"\.\./(\w+)/', source))]
        assert used_in(source) - keys_in("shell", *within_reach) == set(), folder

    # Cards are all on show at once, so a key of one would hide another's.
    on_cards = [key for path in texts if path.endswith("/card.js") for key in texts[path]["en"]]
    assert len(on_cards) == len(set(on_cards) - keys_in("shell"))

    rows = (ROOT / "docs/protocol.md").read_text("utf-8").partition("| code | cause |")[2].partition("\n\n")[0]
    codes = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in rows.strip().splitlines()))
    assert len(codes) > 15
    assert {f"error.{code}" for code in codes} - keys_in("") == set()


async def test_a_games_texts_and_styles_apply_only_while_it_is_on_show(visitors, server):
    probe = """async () => {
      const lanes = document.body.appendChild(Object.assign(document.createElement("ul"), { className: "lanes" }));
      const { display } = getComputedStyle(lanes);
      lanes.remove();
      return [display, (await import(new URL("lib/i18n.js", document.querySelector("script").src))).t("room.stop")];
    }"""
    ann = await visitors.open(server.url)
    for player, expected in [
        (ann, ["grid", "Stop the race"]),
        (RpsPlayer(ann.page), ["block", "Stop the match"]),
        (ann, ["grid", "Stop the race"]),
    ]:
        await player.create()
        assert await ann.page.evaluate(probe) == expected
        await ann.button("Leave").click()


async def test_a_ghost_link_that_names_no_game_is_quickhits(visitors, server):
    match, player = await finished_run(server)
    bob = await visitors.open(f"{server.url}?ghost={match}&player={player}", "Bob")
    await expect(bob.roster.locator("bdi")).to_have_text(["Bob", "Ann (ghost)"])
