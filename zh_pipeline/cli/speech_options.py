"""The options of `summarize` that concern speech, and their checks before any slow work."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from zh_pipeline.cli.options import check_files
from zh_pipeline.cli.running import Run
from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import is_stdout
from zh_pipeline.speech.scripts import SCRIPTS

Audio = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The recording that the subtitles or transcript are of."),
]
Whisper = Annotated[
    str, typer.Option(metavar="NAME", help="The Whisper model: a hub name or a folder.")
]
Script = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(SCRIPTS),
        help="By default recordings come out Traditional, and subtitles as they are written.",
    ),
]
SaveTranscript = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Save all that is said, as .srt, .vtt, .json or .txt."),
]
Digest = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="Save the summary's sound, as .mp3, .m4a, .ogg, .opus, .flac or .wav."
    ),
]
Prosody = Annotated[
    bool, typer.Option("--prosody", help="Add each sentence's prosodic features to JSONL.")
]


def script_named(name: str | None) -> str | None:
    """Check the value of `--script`."""
    if name is not None and name.lower() not in SCRIPTS:
        raise InputError(f"unknown script {name!r}; choose from {', '.join(SCRIPTS)}")
    return name and name.lower()


def check(
    run: Run,
    paths: Sequence[Path],
    timed: Sequence[str | None],
    output: Path | None,
    output_format: str,
    audio: Path | None,
    transcript: Path | None,
    digest: Path | None,
    prosody: bool,
) -> None:
    """Refuse options that do not fit the inputs, whose `timed_kind`s are `timed`."""
    from zh_pipeline.formats.summaries.digest import digest_format
    from zh_pipeline.formats.transcripts.writers import transcript_writer

    wanted = {"--audio": audio, "--save-transcript": transcript, "--digest": digest}
    for option, given in (wanted | {"--format srt": output_format == "srt"}).items():
        if given:
            if len(paths) != 1 or not timed[0]:
                raise InputError(f"{option} is for one recording, or one file of subtitles")
            run.refuse_corpus_run(option)
    if audio and timed[0] == "audio":
        raise InputError("--audio goes with subtitles or a transcript, not with another recording")
    if digest and not (audio or timed[0] == "audio"):
        raise InputError("--digest needs the recording: add --audio FILE")
    if prosody and output_format != "jsonl":
        raise InputError("--prosody is shown only by --format jsonl")
    if digest:
        digest_format(digest)
    if transcript:
        transcript_writer(transcript)
    outputs = [path for path in (output, transcript, digest) if path and not is_stdout(path)]
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise InputError("the summary, the transcript and the digest each need a file of their own")
    for path in outputs or [None]:  # type: ignore[list-item]
        check_files([*paths, *filter(None, [audio])], path)
