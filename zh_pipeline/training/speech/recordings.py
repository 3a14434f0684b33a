"""Read a user's recordings and their summaries as Docs, with prosody measured once."""

from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.formats.transcripts.reader import read_sentences
from zh_pipeline.salience import extensions  # noqa: F401  (declares reference_summaries)
from zh_pipeline.speech.audio import Recording
from zh_pipeline.speech.component import Prosody
from zh_pipeline.speech.docs import timed_doc
from zh_pipeline.speech.recognizer import Recognizer
from zh_pipeline.speech.scripts import in_script
from zh_pipeline.speech.sentences import sentences_of
from zh_pipeline.text.script import is_traditional
from zh_pipeline.training.salience.corpora import references_of


def read_recordings(manifest: Path, recognizer: Recognizer) -> Iterator[Doc]:
    """Read rows of `audio`, a summary and perhaps `transcript`. Paths start at the manifest."""
    nlp, prosody, rows = spacy.blank("zh"), Prosody(), list(read_rows(manifest))
    if not rows:
        raise InputError(f"{manifest}: no recordings")
    for row in rows:
        references, audio = references_of(row), manifest.parent / row.text("audio")
        if row.fields.get("transcript"):
            sentences = read_sentences(manifest.parent / row.text("transcript"))
        else:  # in the summary's script, since ROUGE compares characters
            script = "traditional" if is_traditional("".join(references)) else "simplified"
            sentences = sentences_of(in_script(list(recognizer(Recording(audio))), script))
        if not sentences:
            raise InputError(f"{row.place}: no speech was found")
        doc = prosody(timed_doc(nlp, sentences, audio))
        doc._.reference_summaries = references
        yield doc
