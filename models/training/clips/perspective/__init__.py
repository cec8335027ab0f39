"""Games of Big Roller filmed in true perspective, with their truth. One unit is half the edge of a die."""
