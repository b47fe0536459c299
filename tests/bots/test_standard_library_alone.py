import json
import subprocess
import sys
from pathlib import Path

import pasa

GAME = """
import json, random, sys
sys.path.append(sys.argv[1])
import pasa
from pasa.bots import BOTS
from pasa.lab.review.ludo import PARTS, judge_part, summarise

random.seed(1)
ludo, snakes = pasa.Ludo("quick"), pasa.Snakes()
bots = dict(zip(ludo.players, BOTS, strict=True))
for game in ludo, snakes:
    while not game.is_over:
        game.move(pasa.choose_move(game, bots[game.turn])) if game.phase == "move" else game.roll()
record = ludo.record()
review = summarise(record, [each for part in range(PARTS) for each in judge_part(record, part)])
print(json.dumps([ludo.winners, snakes.winners, review]))
"""


def test_both_games_every_bot_and_the_review_of_ludo_need_no_package(tmp_path):
    (tmp_path / "pasa").symlink_to(Path(pasa.__file__).parent)
    bare = [sys.executable, "-I", "-S", "-c"]
    assert subprocess.run([*bare, "import numpy"], capture_output=True).returncode == 1
    ludo, snakes, review = json.loads(subprocess.check_output([*bare, GAME, tmp_path]))
    assert len(ludo) == len(snakes) == 1
    assert review["chances"][-1] == [colour in ludo for colour in review["players"]]
