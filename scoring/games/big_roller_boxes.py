from .big_roller import BigRoller
from .yatzy import Yatzy

LABELS = {name: box.label for game in (BigRoller, Yatzy) for name, box in game.layout.boxes.items()}
