"""CPU time and memory of subtitles, prosody and the digest, on short and long recordings.

python benchmarks/speech_speed.py [HOURS]

The long recording is AISHELL-1's passages, repeated.
"""

import sys
import tempfile
import wave
from itertools import cycle
from pathlib import Path

from timing import CLI, corpora, measure_command

from zh_pipeline.formats.output import write_output
from zh_pipeline.formats.table import format_table
from zh_pipeline.formats.transcripts.reader import read_cues
from zh_pipeline.formats.transcripts.subrip import write_subrip
from zh_pipeline.speech.audio import RATE, Recording
from zh_pipeline.speech.transcript import clock


def repeat_passages(audio: Path, subtitles: Path, seconds: float) -> float:
    """Write a recording of at least that length, and its subtitles. Give its length."""
    cues, time = [], 0.0
    passages = cycle(sorted((corpora() / "speech" / "aishell1").glob("*.flac")))
    with wave.open(str(audio), "wb") as output:
        output.setparams((1, 2, RATE, 0, "NONE", ""))
        while time < seconds:
            path = next(passages)
            for cue in read_cues(path.with_suffix(".srt")):
                cues.append(cue._replace(start=cue.start + time, end=cue.end + time))
            for samples in Recording(path).samples():
                output.writeframesraw(samples.tobytes())
            time = output.tell() / RATE
    write_output(subtitles, write_subrip(cues))
    return time


def main() -> None:
    rows = [["zh-pipeline summarize", "CPU seconds", "× real time", "peak MB"]]
    with tempfile.TemporaryDirectory() as folder:
        audio, subtitles, digest = (Path(folder, name) for name in ("a.wav", "a.srt", "d.mp3"))
        with_sound = ["--keywords", "0", "--audio", audio, "--digest", digest]
        jobs = {
            "subtitles": [],
            "subtitles, no keywords": ["--keywords", "0"],
            "and a digest": with_sound,
            "and prosody": [*with_sound, "--prosody", "--format", "jsonl"],
        }
        for hours in (0.3, float(sys.argv[1]) if sys.argv[1:] else 3):
            seconds = repeat_passages(audio, subtitles, 3600 * hours)
            for name, options in jobs.items():
                cpu, _, peak = measure_command([*CLI, "summarize", "-q", subtitles, *options])
                figures = f"{cpu:.1f}", f"{seconds / cpu:,.0f}", f"{peak:,.0f}"
                rows.append([f"{clock(seconds)}: {name}", *figures])
    print(format_table(rows, right=range(1, 4)))


if __name__ == "__main__":
    main()
