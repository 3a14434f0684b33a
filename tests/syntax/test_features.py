import random

import numpy as np

from zh_pipeline.syntax.features import build_features, load_features
from zh_pipeline.text.units import code_points


def test_matches_equal_brute_force_after_saving():
    rng = random.Random(0)

    def text(size):
        return "".join(rng.choices("甲乙丙", k=size))

    lists = [{text(rng.randint(2, 6)) for _ in range(25)} for _ in range(2)]
    features = load_features(build_features(*lists).to_bytes())
    sentences = [text(size) for size in (1, 30, 2, 40)]

    expected = []
    for sentence in sentences:
        flags = np.zeros((len(sentence), 2, 4, 3))
        for bit, words in enumerate(lists):
            for word in words:
                for i in range(len(sentence)):
                    if sentence.startswith(word, i):
                        size, last = min(len(word) - 2, 3), i + len(word) - 1
                        flags[i, bit, size, 0] = flags[last, bit, size, 2] = 1
                        flags[i + 1 : last, bit, size, 1] = 1
        expected.append(flags.reshape(len(sentence), -1))

    lengths = np.array([len(sentence) for sentence in sentences])
    _, matches, _ = features(code_points("".join(sentences)), lengths)
    assert matches.any()
    assert np.array_equal(matches, np.concatenate(expected))


def test_script_width_and_case_fold_together():
    features = build_features()
    assert np.array_equal(*(features.spell([t])[0] for t in ("「臺灣」Ａ１", "“台湾”a1")))
