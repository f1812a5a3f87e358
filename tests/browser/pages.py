"""Drives the client in Chromium as a player would. It needs an address and knows nothing else of the server."""

import json
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any
from urllib.parse import urljoin, urlsplit
from weakref import WeakKeyDictionary

from playwright.async_api import (
    Browser,
    BrowserContext,
    CDPSession,
    Locator,
    Page,
    WebSocketRoute,
    async_playwright,
    expect,
)

from browser.tabs import SpareTabs

# Generous, because a busy machine is slow; a passing test never waits for it.
PATIENCE_MS = 15_000
expect.set_options(timeout=PATIENCE_MS)

# A name that is not localhost, so that the page is an insecure context, and yet stays on loopback.
LAN_NAME = "classroom.test"
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
FLAGS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-audio-output",
    # Fewer processes, and fewer messages between them.
    "--in-process-gpu",
    "--disable-site-isolation-trials",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    # Every profile would otherwise start renderers for Chromium's own toolbar, which doubles a test's time.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,"
    "WebUIReloadButton,SpareRendererForSitePerProcess,AudioServiceOutOfProcess,"
    # A tab keeps its frame and compositor from one page to the next.
    "RenderDocument,"
    # The flag replaces Playwright's own, so these repeat what matters of that.
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,DestroyProfileOnBrowserClose",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`CSP ${event.violatedDirective} refused ${event.blockedURI}`));
});
"""
# A test may leave a page that is still starting, and the request that this cuts off is no fault of the page.
EXCUSE_CUT_OFF = """
addEventListener("beforeunload", () => {
  addEventListener("error", (event) => event.error?.message === "Failed to fetch" && event.preventDefault());
});
"""
# An observer, since a stopped clock replaces `performance`.
FETCHED = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "resource", buffered: true });
  const urls = observer.takeRecords().map(({ name }) => name);
  observer.disconnect();
  return [location.href, ...urls];
}"""
# By tab, since a tab outlives its `Player`.
_devtools_of: WeakKeyDictionary[Page, CDPSession] = WeakKeyDictionary()
_sent_by: WeakKeyDictionary[Page, list[dict[str, Any]]] = WeakKeyDictionary()


def file_of(url: str) -> str:
    """The path of a request, less the folder of the client's build."""
    return re.sub(r"/build/\w+", "", urlsplit(url).path)


@asynccontextmanager
async def chromium(
    path: str, kind: "type[Player] | None" = None, flags: Sequence[str] = ()
) -> AsyncIterator["Visitors"]:
    """Starts the browser at `path`, and fails on leaving if any page had an error."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])
        visitors = Visitors(browser, kind or Player)
        try:
            yield visitors
            await visitors.close()
        finally:
            await browser.close()


class Visitors:
    """Opens pages as one `kind` of player, and collects their uncaught errors and security policy violations."""

    def __init__(self, browser: Browser, kind: "type[Player]") -> None:
        self.kind = kind
        self.browser = browser
        self.errors: list[str] = []
        # The tests set these two, to spend less; pictures and measurements go without.
        self.spares: SpareTabs | None = None
        self.savings = ""
        self._lent: dict[BrowserContext, str] = {}
        self._scripts = AsyncExitStack()

    async def device(self, *, saves: bool = True, **options: Any) -> BrowserContext:
        """A new profile, for a first visit or for routes. `options` are those of Playwright's `new_context`."""
        context = await self.browser.new_context(**{"locale": "en-US", "reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: self.errors.append(f"{event.error.message}\n{event.error.stack}"))
        await context.add_init_script(REPORT_VIOLATIONS + EXCUSE_CUT_OFF + (self.savings if saves else ""))
        return context

    async def open(
        self,
        url: str,
        name: str = "",
        device: BrowserContext | None = None,
        *,
        script: str = "",
        tap: Callable[[WebSocketRoute], Any] | None = None,
        **options: Any,
    ) -> "Player":
        """Without a `device`, in a profile that has nothing stored, but may have the client in its cache.

        `script` runs first in each of the profile's pages, and `tap` is given each of their sockets.
        """
        page = await (device.new_page() if device else self._tab(url, options, is_tapped=bool(tap)))
        if name:
            script += f"\n;try {{ localStorage['quickhit.name'] ??= {json.dumps(json.dumps(name))} }} catch {{}}"
        if script:
            await self._scripts.enter_async_context(await page.context.add_init_script(script))
        if tap:
            await page.context.route_web_socket("**/ws", tap)
        player = self.kind(page)
        await page.goto(url)
        return player

    async def _tab(self, url: str, options: dict[str, Any], is_tapped: bool) -> Page:
        if not (self.spares and url.startswith(self.spares.home)):
            return await (await self.device(**options)).new_page()
        # A viewport can be changed. A socket's route cannot be taken out, only overridden by the next.
        look = json.dumps(options | {"viewport": None, "is_tapped": is_tapped}, sort_keys=True)
        page = self.spares.take(look) or await (await self.device(**options)).new_page()
        if page.viewport_size != (viewport := (LAPTOP | options)["viewport"]):
            await page.set_viewport_size(viewport)
        _sent_by.get(page, []).clear()
        self._lent[page.context] = look
        return page

    def commands(self) -> list[dict[str, Any]]:
        """All that the open pages have sent since they were opened or lent."""
        pages = [page for device in self.browser.contexts for page in device.pages]
        return [command for page in pages for command in _sent_by.get(page, [])]

    async def close(self, reuse: bool = False) -> None:
        await self._scripts.aclose()
        lent, self._lent = self._lent, {}
        for device in self.browser.contexts:
            if self.spares and reuse and device in lent:
                await self.spares.put_back(lent[device], device)
            if not (self.spares and self.spares.holds(device)):
                await device.close()
        errors, self.errors = self.errors, []
        assert not errors, "\n".join(errors)


class Player:
    """One tab. It goes by id and class, to work in any language. Each game has its kind in games/."""

    game = ""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.card = page.locator(f'.game[id="{self.game}"]')
        self.title = page.locator("#screen h1")
        self.banner = page.locator("#banner")
        self.start = page.locator("#start")
        self.status = page.locator("#start-status")
        self.sending = page.locator("#sending")
        self.summary = page.locator(".summary")
        self.roster = page.locator(".roster li")
        self.lobby = page.locator(".lobby")
        self.results = page.locator(".results")
        if page not in _sent_by:
            sent = _sent_by[page] = []
            page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(json.loads(it))))
        self.sent = _sent_by[page]

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def sent_of(self, kind: str) -> list[dict[str, Any]]:
        return [command for command in self.sent if command["type"] == kind]

    async def devtools(self) -> CDPSession:
        if self.page not in _devtools_of:
            _devtools_of[self.page] = await self.page.context.new_cdp_session(self.page)
        return _devtools_of[self.page]

    async def fetched(self) -> set[str]:
        """The paths that this page has fetched, from the server or from its cache."""
        return set(map(file_of, await self.page.evaluate(FETCHED)))

    async def stored(self, key: str, area: str = "localStorage") -> Any:
        return await self.page.evaluate(f"JSON.parse({area}.getItem('quickhit.{key}'))")

    async def more(self) -> None:
        """Opens the rest of the game's card."""
        await self.card.wait_for()
        for summary in await self.card.locator("details:not([open], .inner) > summary").all():
            await summary.click()

    async def choose(self, rules: str) -> None:
        if rules:
            await self.more()
            await self.card.locator("select").select_option(rules)

    async def play(self, rules: str = "") -> None:
        """From the front page straight into a match."""
        await self.choose(rules)
        await self.card.locator(".primary").click()

    async def create(self, rules: str = "") -> str:
        """From the front page to a new lobby. Returns the invite link."""
        await self.choose(rules)
        await self.card.locator(".friend").click()
        return await self.invite()

    async def invite(self) -> str:
        link, asking = self.page.locator("#invite"), self.page.locator(".show-invite")
        await link.or_(asking).wait_for()
        if await asking.count():
            await asking.click()
        await expect(link).to_have_value(re.compile(r"\?room="))
        return await link.input_value()

    async def change_game(self, game: str) -> None:
        """As the host, from the lobby or the results to that game's lobby."""
        key = f'.switcher [data-game="{game}"]'
        old = await self.page.locator(".room").element_handle()
        await self.page.locator(key).click()
        await old.wait_for_element_state("hidden")
        await self.page.locator(".lobby .host > *").wait_for()

    async def leave(self) -> None:
        await self.page.locator(".room-bar .key").last.click()
        await self.page.locator(".home").wait_for()

    async def tab_to(self, label: str) -> None:
        for _ in range(30):
            await self.page.keyboard.press("Tab")
            if await self.page.evaluate("document.activeElement.textContent") == label:
                return
        raise AssertionError(f"Tab never reaches {label!r}")

    async def replay_link(self) -> str:
        return urljoin(self.page.url, await self.page.locator('.verdict a[href*="replay"]').get_attribute("href"))

    async def stop_clock(self) -> None:
        """The page's time stands still from now on, until a test moves `page.clock`."""
        now = await self.page.evaluate("Math.ceil(Date.now() / 1000)")
        # Fixed first, or a slow machine would be past the instant before it could pause at it.
        await self.page.clock.set_fixed_time(now)
        await self.page.clock.pause_at(now)
        await self.page.clock.set_system_time(now)

    async def frames(self, count: int) -> None:
        for _ in range(count):
            await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def settle(self) -> None:
        """Returns once `sent` holds all that the page has sent so far: a request is reported after them."""
        async with self.page.expect_response("**/healthz"):
            await self.page.evaluate("fetch('healthz')")


def code_of(invite: str) -> str:
    return invite.rpartition("=")[2]


async def start_together(*players: Player) -> None:
    """Everyone gets ready, once each can see that the others are there."""
    for player in players:
        await expect(player.status).to_contain_text(str(len(players)))
    for player in players:
        await player.start.click()
