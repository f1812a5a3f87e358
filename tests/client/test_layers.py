"""The linter's rules on the client's layers find what they are there to find."""

import json
from itertools import product
from pathlib import Path

from support.command import run
from support.needs import lacking, program

CI = Path(__file__).parents[2] / ".ci"
BIOME = CI / "node_modules/@biomejs/biome/bin/biome"
LAYERS = ["pages", "room", "games", "ui", "net", "lib"]


async def test_an_import_upwards_fails_the_check_and_so_do_texts_or_the_dom_in_net(tmp_path):
    if not BIOME.exists():
        lacking("Biome is missing: npm --prefix .ci install")
    # The source of each probe, by its path, and whether it must be refused.
    probes = {
        "net/dom.js": ('export * from "../lib/dom.js";', True),
        "net/texts.js": ('export * from "../lib/i18n.js";', True),
        "net/document.js": ("export const body = document.body;", True),
        "games/deep/lazy.js": ('export const load = () => import("../../room/class/index.js");', True),
        "pages/main-user.js": ('import "../main.js";', True),
        "room/navigation-user.js": ('import "../navigation.js";', True),
    }
    for (level, layer), (other_level, other) in product(enumerate(LAYERS), repeat=2):
        if layer != other:
            probes[f"{layer}/uses-{other}.js"] = (f'import "../{other}/storage.js";', other_level < level)
    for path, (source, _) in probes.items():
        (file := tmp_path / "static/js" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source, "utf-8")

    done = await run(
        program("node"), BIOME, "lint", "--reporter=gitlab", "--max-diagnostics=none", f"--config-path={CI}", tmp_path
    )

    assert done.returncode == 1
    found = [it for it in json.loads(done.stdout) if "noRestricted" in it["check_name"]]
    refused = {Path(it["location"]["path"]).as_posix().rpartition("static/js/")[2] for it in found}
    assert refused == {path for path, (_, is_refused) in probes.items() if is_refused}
