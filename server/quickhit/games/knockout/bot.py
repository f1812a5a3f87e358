"""A player gets the rounds of their own duel alone, so the duel's bot plays a knockout as it is."""

from quickhit.games.rps.bot import Bot

__all__ = ["Bot"]
