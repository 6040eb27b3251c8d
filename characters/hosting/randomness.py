"""Where the dice of real play come from. No setting or route can seed them."""

from random import Random, SystemRandom

source: Random = SystemRandom()
