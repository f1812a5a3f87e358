from quickhit.codec import Codec
from quickhit.games.catalog import Catalog

BUILTIN = Catalog()
GAMES = BUILTIN.games
CODEC = Codec(GAMES.values())
