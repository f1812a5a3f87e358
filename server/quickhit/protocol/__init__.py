"""The messages that all games share. Each game adds its own, and docs/protocol.md explains them all."""

# ruff: noqa: F403
from quickhit.protocol.base import *
from quickhit.protocol.commands import *
from quickhit.protocol.messages import *
