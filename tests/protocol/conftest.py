"""Every protocol test runs on both stores."""

from functools import partial

import pytest

from support.rulesets import quickhit_rules


@pytest.fixture
def start(start_quickhit, store_url):
    return partial(start_quickhit, store=store_url, rules=quickhit_rules(name="short"))


@pytest.fixture
async def server(start):
    return await start()
