import subprocess

import pytest

import pasa
from pasa.bots import fitting, weights
from pasa.lab import training
from tests.support.servers import PASA

pytestmark = pytest.mark.xdist_group("training")


def test_a_stopped_run_carries_on_to_the_very_same_weights(tmp_path, monkeypatch):
    recipe = training.recipe_for("mixed", None, seed=4, games=20)
    whole = training.train(recipe, tmp_path, lambda done: None).read_bytes()
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)

    def stop_late(done):
        if done > recipe.effort * 0.7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training.train(recipe, tmp_path, stop_late)
    with pytest.raises(pasa.PasaError, match="another training run"):
        training.train(training.recipe_for("mixed", None, 5, 20), tmp_path, lambda done: None)
    progress = []
    assert training.train(recipe, tmp_path, progress.append).read_bytes() == whole
    assert progress[0] > recipe.effort * 0.7
    assert [path.name for path in tmp_path.iterdir()] == ["mixed.npz"]


def test_the_shipped_weights_are_of_the_shipped_recipes():
    for recipe in training.shipped_recipes(seed=1, games=None):
        header = weights.read(weights.SHIPPED / f"{recipe.name}.npz").header
        assert vars(recipe).items() <= header.items()


def test_a_network_for_ones_own_rules_is_trained_used_and_beats_random(tmp_path, monkeypatch):
    command = [*PASA, "train", "--preset", "quick", "--rule", "finish=bounce", "--games", "600"]
    subprocess.run([*command, "--out", tmp_path], check=True, capture_output=True)
    monkeypatch.setenv(weights.OWN_FOLDER_VARIABLE, str(tmp_path))
    game = pasa.Ludo("quick", players=2, finish="bounce")
    assert fitting.best_for(game.rules).header["name"] == "quick-finish=bounce"
    monkeypatch.setattr("pasa.lab.batches.can_compile", lambda: False)
    result = pasa.simulate(game, ["expert", "random"], games=120, seed=1, workers=1)
    assert result.win_shares[0].low > 0.5
