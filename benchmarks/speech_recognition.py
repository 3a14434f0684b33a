"""Character errors and CPU time on AISHELL-1, beside faster-whisper alone.

OMP_NUM_THREADS=1 python benchmarks/speech_recognition.py [MODEL]
"""

import re
import sys
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from timing import corpora

from zh_pipeline.alignment.numerals import number_in
from zh_pipeline.formats.table import format_table
from zh_pipeline.formats.transcripts.reader import read_cues
from zh_pipeline.salience.rouge import letters
from zh_pipeline.speech.audio import RATE, Recording
from zh_pipeline.speech.recognizer import DECODING, Recognizer
from zh_pipeline.speech.scripts import in_script
from zh_pipeline.speech.sentences import sentences_of
from zh_pipeline.text.script import fold

NUMBER = re.compile(
    r"(百分之)?([\d〇零一二两三四五六七八九十][\d〇零一二两三四五六七八九十百千]*)"
    r"(?:[.点]([\d〇零一二三四五六七八九]+))?(%)?"
)


def normalised(text: str) -> str:
    """Fold the script, drop punctuation, and write every number in figures, on both sides."""

    def figures(number: re.Match[str]) -> str:
        decimals = "".join(f"{number_in(digit):.0f}" for digit in number[3] or "")
        percent = "百分之" * bool(number[1] or number[4])
        return f"{percent}{number_in(number[2]):.0f}{'点' * bool(decimals)}{decimals}"

    return letters(NUMBER.sub(figures, fold(text)))


def edit_distance(first: str, second: str) -> int:
    others, steps = np.array(list(second), "U1"), np.arange(len(second) + 1)
    row = steps
    for done, char in enumerate(first, 1):
        row = np.append(done, np.minimum(row[1:] + 1, row[:-1] + (others != char)))
        row = np.minimum.accumulate(row - steps) + steps
    return int(row[-1])


def main() -> None:
    recognizer = Recognizer(*sys.argv[1:2], notify=print)
    model, totals, letters_said, sound = recognizer.model, np.zeros((2, 2)), 0, 0.0

    def alone(samples: np.ndarray) -> Iterable:
        return model.transcribe(samples, **DECODING)[0]

    def ours(path: Path) -> Iterable:
        return sentences_of(in_script(list(recognizer(Recording(path))), "traditional"))

    for path in sorted((corpora() / "speech" / "aishell1").glob("*.flac")):
        said = normalised("".join(cue.text for cue in read_cues(path.with_suffix(".json"))))
        ((_, samples),) = Recording(path).blocks(3600)
        letters_said, sound = letters_said + len(said), sound + len(samples) / RATE
        for total, work, given in zip(totals, (alone, ours), (samples, path), strict=True):
            start = time.process_time()
            heard = "".join(piece.text for piece in work(given))
            seconds = time.process_time() - start
            total += edit_distance(normalised(heard), said), seconds
    rows = [[f"{sound:.0f} s, {letters_said:,} characters", "errors", "CPU seconds", "× real time"]]
    names = ("faster-whisper, given samples", "zh-pipeline, file to sentences")
    for name, (errors, seconds) in zip(names, totals, strict=True):
        rows.append(
            [name, f"{errors / letters_said:.2%}", f"{seconds:.1f}", f"{sound / seconds:.1f}"]
        )
    print(format_table(rows, right=range(1, 4)))


if __name__ == "__main__":
    main()
