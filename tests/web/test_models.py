import spacy

from zh_pipeline.web.models import Models


def test_a_pipelines_settings_hold_unless_a_request_gives_others():
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_salience", config={"sentences": 3})
    nlp.add_pipe("zh_aligner", config={"unit": "clause"})
    nlp.add_pipe("zh_phrase_aligner", config={"threshold": 0.9})
    models = Models(nlp)
    assert models.summarizer.budget.sentences == 3
    assert models.aligner(unit="paragraph").unit == "paragraph"
    assert models.aligner(unit=None).unit == "clause"
    assert (models.miner(threshold=0).threshold, models.miner().threshold) == (0, 0.9)
