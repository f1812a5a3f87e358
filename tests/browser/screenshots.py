"""Takes the screenshots in docs/img/: `cd tests && python -m browser.screenshots`.

Given a folder, it puts every screen there instead, at both widths, in both languages and both colour schemes.
"""

import asyncio
import shutil
import sys
from itertools import product
from pathlib import Path

from browser.pages import LAN_NAME, PHONE, chromium
from browser.scenes import games, tour
from quickhit import testing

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
FOR_DOCS = {
    ("desktop-en", "race"): "race",
    ("desktop-en", "rps"): "rps",
    ("desktop-en", "race-results"): "results",
    ("desktop-zh", "race-classroom"): "classroom",
    ("phone-zh", "quickhit"): "phone",
}


async def main(folder: Path | None) -> None:
    async with chromium(shutil.which("chromium") or "chromium") as visitors:
        for (look, options), game in product(LOOKS.items(), games().values()):
            if not folder and not any(it == look and screen.startswith(game.PLAYER.game) for it, screen in FOR_DOCS):
                continue
            async with testing.start_server(seed=3, countdown=60, public_url=PUBLIC if "zh" in look else "") as server:
                async for screen, player in tour(visitors, server, game, **options):
                    if folder:
                        await player.page.screenshot(path=folder / f"{look}-{screen}.png", full_page=True)
                    elif name := FOR_DOCS.get((look, screen)):
                        await player.page.screenshot(path=DOCS / f"{name}.png", full_page=name in ("results", "rps"))
                await visitors.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if len(sys.argv) > 1 else None))
