"""What the shell does for all games alike."""

from playwright.async_api import expect

from browser.games.quickhit import finished_run
from browser.games.rps import RpsPlayer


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
