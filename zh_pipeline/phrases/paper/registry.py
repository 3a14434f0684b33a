"""The names under which a config chooses these classifiers. Every import waits until then."""

from typing import Any

from spacy.util import registry


@registry.misc("zh_pipeline.AutoencoderPhraseClassifier.v1")
def autoencoder_classifier(
    stage: str = "classifier",
    context: bool = True,
    alpha: float = 0.15,
    word_width: int = 300,
    width: int = 128,
    hard_negatives: bool = False,
) -> Any:
    """Create the paper's model, for the stage `pretraining` or `classifier`.

    Its baselines have `context = false`, and the plain autoencoder also has `alpha = 1`.
    """
    from zh_pipeline.phrases.paper.autoencoder import AutoencoderClassifier

    return AutoencoderClassifier(stage, context, alpha, word_width, width, hard_negatives)


@registry.misc("zh_pipeline.SvmPhraseClassifier.v1")
def svm_classifier(cost: float = 1.0, hard_negatives: bool = False) -> Any:
    """Create the baseline that has hand-made features."""
    from zh_pipeline.phrases.paper.svm import SvmClassifier

    return SvmClassifier(cost, hard_negatives)
