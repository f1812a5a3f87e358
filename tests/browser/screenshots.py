"""Takes the screenshots in docs/img/: `cd tests && python -m browser.screenshots`.

Given a folder, it puts every screen there instead, at both widths, in both languages and both colour schemes.
"""

import asyncio
import sys
from itertools import product
from pathlib import Path

from browser.pages import LAN_NAME, PHONE, chromium
from browser.scenes import games, tour
from quickhit import testing
from support.programs import find

DOCS = Path(__file__).parents[2] / "docs" / "img"
# Only shown, so that a lobby has its QR code.
PUBLIC = f"http://{LAN_NAME}:8765"
DESKTOP = {"viewport": {"width": 1100, "height": 820}}
DARK_CHINESE = {"locale": "zh-CN", "color_scheme": "dark"}
LOOKS = {
    "desktop-en": DESKTOP,
    "phone-zh": PHONE | DARK_CHINESE,
    "desktop-zh": {"viewport": {"width": 1280, "height": 720}} | DARK_CHINESE,
    "phone-en": PHONE,
}
GAMES_FOR_DOCS = {
    "desktop-en": ("race", "rps", "knockout", "tutor"),
    "desktop-zh": ("race",),
    "phone-zh": ("quickhit",),
}
FOR_DOCS = {
    ("desktop-en", "race"): "race",
    ("desktop-en", "rps"): "rps",
    ("desktop-en", "race-results"): "results",
    ("desktop-en", "bracket"): "knockout",
    ("desktop-en", "learn"): "learn",
    ("desktop-zh", "race-teams"): "classroom",
    ("phone-zh", "quickhit"): "phone",
}


async def main(folder: Path | None) -> None:
    async with chromium(find("chromium") or "chromium") as visitors:
        for (look, options), game in product(LOOKS.items(), games().values()):
            if not folder and game.PLAYER.game not in GAMES_FOR_DOCS.get(look, ()):
                continue
            async with testing.start_server(seed=3, countdown=60, public_url=PUBLIC if "zh" in look else "") as server:
                async for screen, player in tour(visitors, server, game, **options):
                    if folder:
                        await player.page.screenshot(path=folder / f"{look}-{screen}.png", full_page=True)
                    elif name := FOR_DOCS.get((look, screen)):
                        # A projector and a phone show their screen, and the rest their content.
                        shown = player.page.locator("body") if look == "desktop-en" else player.page
                        await shown.screenshot(path=DOCS / f"{name}.png")
                await visitors.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if len(sys.argv) > 1 else None))
