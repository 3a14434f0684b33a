"""The options of a corpus run, and the few calls that give them to a command."""

import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from zh_pipeline.cli import options
from zh_pipeline.cli.messages import warn
from zh_pipeline.cli.progress import Progress
from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import is_stdout, write_output

if TYPE_CHECKING:
    from zh_pipeline.formats.batches import Record
    from zh_pipeline.formats.documents.reading import Reading
    from zh_pipeline.runs.corpus import ShardedRun
    from zh_pipeline.runs.job import Job, Mapper, Write

FINISHED_WITH_REJECTS = 3

Workers = Annotated[int, typer.Option(min=1, max=512, metavar="N", help="Work in N processes.")]
Ray = Annotated[
    bool, typer.Option("--ray", help="Work on the Ray cluster that this machine is a node of.")
]
Shards = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER",
        help="Write numbered files here, and bad records to rejects.jsonl. Run again to resume.",
    ),
]

_SUFFIXES = {"table": "txt", "text": "txt"}


class Run:
    """Where a command's work is done, and where its results go."""

    def __init__(
        self,
        output: Path | None,
        output_format: str,
        workers: int = 1,
        ray: bool = False,
        shards: Path | None = None,
        quiet: bool = False,
    ) -> None:
        if ray and workers > 1:
            raise InputError("pass --workers or --ray, not both: Ray uses every CPU that it has")
        if shards and output:
            raise InputError("pass --output or --shards, not both")
        on_screen = not shards and is_stdout(output) and sys.stdout.isatty()
        if output_format == "xlsx" and on_screen:
            raise InputError("xlsx is not text: name a file with -o")
        self._output, self._format, self._shards = output, output_format, shards
        self._workers, self._ray, self._quiet = workers, ray, quiet or on_screen
        self._is_one_batch = False

    def refuse_corpus_run(self, cause: str) -> None:
        """Refuse the options of a corpus run where `cause` needs all the input at once."""
        if self._workers > 1 or self._ray or self._shards:
            raise InputError(
                f"{cause} needs all the input at once: leave out --workers, --ray and --shards"
            )

    def needs_all_input(self, cause: str) -> None:
        """Give the work every record in one call, which rules out a corpus run."""
        self.refuse_corpus_run(cause)
        self._is_one_batch = True

    def check(self, paths: Sequence[Path | None]) -> None:
        """Refuse, before any slow work, a missing input or an output among the inputs."""
        inputs = [path for path in paths if path]
        options.check_files(inputs, self._output)
        for path in inputs if self._shards else ():
            folders = path.resolve(), self._shards.resolve()  # type: ignore[union-attr]
            if folders[0].is_relative_to(folders[1]) or folders[1].is_relative_to(folders[0]):
                raise InputError(f"{self._shards}: keep the shards apart from the input {path}")

    def files(self, paths: Sequence[Path], also: Collection[str] = ()) -> list[Path]:
        """Check the inputs, and replace each folder by its documents."""
        from zh_pipeline.formats.folders import list_files

        self.check(paths)
        return list_files(paths, warn, also)

    def reading(
        self, kind: str | None, encoding: str | None, column: str | None = None
    ) -> "Reading":
        """Give the readers' settings. Only a sharded run goes on after a bad record."""
        from zh_pipeline.formats.documents.reading import Reading
        from zh_pipeline.formats.jsonl import stop

        reject = self._sharded.reject if self._shards else stop
        return Reading(kind, encoding, column, warn=warn, reject=reject)

    def execute(self, start: partial, records: Iterable["Record"], write: "Write") -> None:
        """Work on the records with what `start` returns, and write the results."""
        if self._shards:
            self._write_shards(self._shards, start, records, write)
        else:
            with closing(self.results(start, records)) as results:  # type: ignore[type-var]
                write_output(self._output, write(results))

    def results(self, start: partial, records: Iterable["Record"]) -> Iterator[Any]:
        """Yield the results in the order of the records."""
        from zh_pipeline.runs.corpus import results_in_order

        with Progress("characters", quiet=self._quiet) as progress:
            if self._is_one_batch:
                yield from start()(_counted(records, progress))
                return
            yield from results_in_order(self._job(start), records, self._mapper(), progress.advance)

    def _write_shards(
        self, path: Path, start: partial, records: Iterable["Record"], write: "Write"
    ) -> None:
        from zh_pipeline.runs.settings import describe
        from zh_pipeline.runs.shards import REJECTS, ShardFolder

        folder = ShardFolder(path, _SUFFIXES.get(self._format, self._format))
        with (
            folder.opened(describe(start, write)),
            Progress("characters", quiet=self._quiet) as progress,
        ):
            job, mapper = self._job(start), self._mapper()
            rejected = self._sharded.write(job, records, write, folder, mapper, progress.advance)
        if rejected:
            warn(f"finished, but for the bad records in {path / REJECTS}: {rejected:,}")
            raise typer.Exit(FINISHED_WITH_REJECTS)

    @cached_property
    def _sharded(self) -> "ShardedRun":
        from zh_pipeline.runs.corpus import ShardedRun

        return ShardedRun()

    def _job(self, start: partial) -> "Job":
        from zh_pipeline.runs.job import Job
        from zh_pipeline.runs.settings import portable

        return Job(portable(start) if self._ray else start)

    def _mapper(self) -> "Mapper | None":
        if self._ray:
            from zh_pipeline.runs.cluster import map_on_ray

            return map_on_ray
        if self._workers > 1:
            from zh_pipeline.runs.processes import map_in_processes

            return partial(map_in_processes, workers=self._workers)
        return None


def _counted(records: Iterable["Record"], progress: Progress) -> Iterator["Record"]:
    for record in records:
        yield record
        progress.advance(record.size)
