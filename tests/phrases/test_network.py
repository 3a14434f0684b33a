import numpy as np
import pytest
from scipy.sparse import csr_array

from zh_pipeline.errors import InputError
from zh_pipeline.phrases.network import Inputs, Network
from zh_pipeline.phrases.weights import BUNDLED, dump_network, parse_network


def problem(rows):
    rng = np.random.default_rng(0)
    inputs = Inputs(rng.normal(size=(rows, 3)).astype(np.float32), rng.integers(2, size=(rows, 1)))
    return inputs, (inputs.numbers[:, 0] > 0) ^ (inputs.symbols[:, 0] > 0)


def test_gradients_agree_with_finite_differences():
    inputs, labels = problem(20)
    rng, network = np.random.default_rng(1), Network.untrained(3, 2, (5, 4))
    network.weights = {name: rng.normal(size=w.shape) / 2 for name, w in network.weights.items()}

    def loss():
        chances = network.predict(inputs)
        return -np.log(np.where(labels, chances, 1 - chances)).mean()

    bags = csr_array(np.eye(2)[inputs.symbols[:, 0]])
    for name, gradient in network.gradients(inputs.numbers, bags, labels).items():
        before, step = loss(), 1e-6 * rng.normal(size=gradient.shape)
        network.weights[name] += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-2), name


def test_learns_and_survives_saving():
    inputs, labels = problem(500)
    network = Network.untrained(3, 2, (16, 8))
    network.fit(inputs, labels, epochs=100, rate=0.03)
    loaded, words = parse_network(dump_network(network, ["貓"]), "file")
    assert ((loaded.predict(inputs) > 0.5) == labels).mean() > 0.95
    assert words == ["貓"]


def test_a_prior_stays_out_of_the_predictions():
    inputs = Inputs(np.zeros((1000, 1), np.float32), np.zeros((1000, 0), np.int32))
    network = Network.untrained(1, 0, (2, 2))
    network.fit(inputs, np.arange(1000) < 100, epochs=20, rate=0.01, prior=np.log(1 / 9))
    assert network.predict(inputs)[0] == pytest.approx(0.5, abs=0.03)


def test_a_damaged_file_is_named():
    with pytest.raises(InputError, match="mine: not a phrase network"):
        parse_network(b"\x81", "mine")


def test_the_bundled_networks_are_small():
    assert 0 < sum(path.stat().st_size for path in BUNDLED.iterdir()) < 2_000_000
