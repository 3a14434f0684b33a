"""`zh-pipeline summarize`."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from zh_pipeline.cli import options, running
from zh_pipeline.cli import speech_options as speech
from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.kinds import KINDS, ROW_KINDS, kind_of
from zh_pipeline.formats.files import STDIN
from zh_pipeline.formats.output import is_stdout, write_output
from zh_pipeline.speech.whisper_models import DEFAULT_MODEL

FORMATS = ("text", "jsonl", "html", "srt")
INPUT_FORMATS = (*KINDS, "json", "audio")


def summarize(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help='Documents, subtitles, recordings, folders, or JSONL rows of {"id", "text"} or '
            '{"id", "sentences"}; - is stdin.',
        ),
    ] = None,
    ratio: Annotated[
        float | None, typer.Option(metavar="SHARE", help="Keep this share of the text (0.1).")
    ] = None,
    chars: Annotated[
        int | None, typer.Option(metavar="N", help="Keep sentences until they reach N characters.")
    ] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", help="Keep N sentences.")] = None,
    query: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Prefer the sentences about this.")
    ] = None,
    together: Annotated[
        bool, typer.Option("--together", help="Write one summary of all the documents.")
    ] = False,
    keywords: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help="Add N keywords (5 to each section). This loads the parser."
        ),
    ] = None,
    sections: Annotated[
        str | None,
        typer.Option(
            metavar="N|auto",
            help="Cut into sections by topic. By default auto for speech, and 1 for documents.",
        ),
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="default, lead, vsm, mmr, lsa, ulm, rm, bm25, tw-idf, mrw, svm, svm-cbow, "
            "svm-pv-dm; or cbow, skipgram, pv-dm or pv-dbow followed by -cosine, -mrw or -dlm.",
        ),
    ] = None,
    background: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Use the models that the background workflow built."),
    ] = None,
    audio: speech.Audio = None,
    whisper: speech.Whisper = DEFAULT_MODEL,
    script: speech.Script = None,
    save_transcript: speech.SaveTranscript = None,
    digest: speech.Digest = None,
    prosody: speech.Prosody = False,
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    input_format: Annotated[str | None, options.input_format_option(INPUT_FORMATS)] = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    model: options.Model = None,
    workers: running.Workers = 1,
    ray: running.Ray = False,
    shards: running.Shards = None,
    quiet: options.Quiet = False,
) -> None:
    """Pick the sentences that carry each document, transcript or recording."""
    from zh_pipeline.cli import summarizing
    from zh_pipeline.formats.summaries.timed import FOLDER_SUFFIXES, timed_kind
    from zh_pipeline.salience.budget import Budget
    from zh_pipeline.salience.methods import ranker_named

    output_format = options.choose_format(output_format, output, FORMATS)
    run = running.Run(output, output_format, workers, ray, shards, quiet)
    budget = Budget(ratio, chars, sentences)
    if method:
        ranker_named(method)
    if not files and sys.stdin.isatty():
        raise InputError("nothing to summarize: name a file")
    paths = run.files(files or [Path(STDIN)], FOLDER_SUFFIXES)
    timed = [timed_kind(path, input_format) for path in paths]
    kinds = [kind or kind_of(path, input_format) for path, kind in zip(paths, timed, strict=True)]
    speech.check(run, paths, timed, output, output_format, audio, save_transcript, digest, prosody)
    is_alone = workers == 1 and not ray and not shards
    if is_alone and "audio" in timed:  # progress is then in seconds of sound, not in characters
        run = running.Run(output, output_format, quiet=True)

    records = summarizing.read_records(paths, run.reading(input_format, encoding, column), audio)
    start = partial(
        summarizing.start,
        model=model,
        background=background,
        method=method,
        budget=vars(budget),
        query=query,
        keywords=keywords,
        sections=_sections(sections, together),
        prosody=prosody,
        whisper=whisper,
        script=speech.script_named(script),
        quiet=quiet or not is_alone,
        transcript=save_transcript,
        together=together,
    )
    write = partial(
        summarizing.write,
        output_format=output_format,
        titled=not together and (len(paths) > 1 or kinds[0] in ROW_KINDS),
        folder=os.fspath(shards or ("." if not output or is_stdout(output) else output.parent)),
    )
    if together or digest:
        run.refuse_corpus_run("--together" if together else "--digest")
        write_output(output, write(summarizing.with_digest(start, records, digest)))
    else:
        run.execute(start, records, write)


def _sections(given: str | None, together: bool) -> int | str | None:
    from zh_pipeline.salience.sections import MAX_SECTIONS

    if given is None:
        return None
    if together:
        raise InputError("pass --sections or --together, not both")
    if given.lower() == "auto":
        return "auto"
    if not (given.isdecimal() and len(given) < 9 and 1 <= int(given) <= MAX_SECTIONS):
        raise InputError(f"--sections takes auto, or a number from 1 to {MAX_SECTIONS}")
    return int(given)
