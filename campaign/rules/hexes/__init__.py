"""The hex-and-counter game, with attack supply as in the Ardennes."""
