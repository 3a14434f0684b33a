"""The two endpoints of each task: one for a JSON row, and one for files."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field, create_model

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import Upload
from zh_pipeline.web import limits
from zh_pipeline.web.answers import answer
from zh_pipeline.web.models import Models
from zh_pipeline.web.schemas import Refusal
from zh_pipeline.web.task import Job, Task
from zh_pipeline.web.worker import Worker

_READING = Reading(max_characters=limits.CHARACTERS)


class _FileOptions(BaseModel):
    input_format: str | None = Field(None, description="By default the file's suffix says.")
    encoding: str | None = Field(None, description="Where it cannot be found: big5, gb18030...")
    column: str | None = Field(None, description="The column or field that holds the text.")


class _TwoFileOptions(_FileOptions):
    other_encoding: str | None = Field(None, description="Of the translation, such as cp1252.")


def task_router(task: Task, models: Models, worker: Worker) -> APIRouter:
    """Route `/api/NAME` and `/api/NAME/upload`."""
    router = APIRouter(prefix=f"/api/{task.name}", responses={"4XX": {"model": Refusal}})
    reading_options = _TwoFileOptions if task.takes_two_files else _FileOptions
    upload_options = create_model("Options", __base__=(reading_options, task.options))
    rows: Any = list[task.row_out]  # type: ignore[name-defined]

    async def of_row(request: Request, options: Annotated[task.options, Query()]) -> Response:  # type: ignore[name-defined]
        # Between the values of JSON, line breaks mean nothing; in its strings they are escaped.
        line = (await request.body()).replace(b"\n", b"\t").replace(b"\r", b"\t")
        if not line.lstrip().removeprefix(b"\xef\xbb\xbf").startswith(b"{"):
            raise InputError("the body must be one JSON object; send files to /upload")
        reading = replace(_READING, kind="jsonl", encoding="utf-8")
        job = Job(models, options, reading, Upload("body", line))
        return await worker.answer(request, lambda: answer(task, job, task.has_row_for_row))

    async def of_two_files(
        request: Request,
        options: Annotated[upload_options, Query()],  # type: ignore[valid-type]
        file: UploadFile,
        other: UploadFile | None = None,
    ) -> Response:
        given: Any = options
        kind = given.input_format and given.input_format.lower()
        reading = replace(_READING, kind=kind, encoding=given.encoding, column=given.column)
        job = Job(models, given, reading, await _read(file))
        if other:
            job = replace(job, other=await _read(other), other_encoding=given.other_encoding)
        return await worker.answer(request, lambda: answer(task, job, is_one_row=False))

    async def of_file(
        request: Request,
        options: Annotated[upload_options, Query()],  # type: ignore[valid-type]
        file: UploadFile,
    ) -> Response:
        return await of_two_files(request, options, file)

    body = {"application/json": {"schema": task.row_in.model_json_schema()}}
    router.post(
        "",
        operation_id=task.name,
        summary=task.run.__doc__,
        responses={200: {"model": task.row_out if task.has_row_for_row else rows}},
        openapi_extra={"requestBody": {"required": True, "content": body}},
    )(of_row)
    router.post(
        "/upload",
        operation_id=f"{task.name}_upload",
        summary=f"The same for any file that `zh-pipeline {task.name}` reads.",
        responses={200: {"model": rows}},
        max_body_size=limits.UPLOAD_BYTES,
        form_limits={"max_files": 1 + task.takes_two_files, "max_fields": 0},
    )(of_two_files if task.takes_two_files else of_file)
    return router


async def _read(file: UploadFile) -> Upload:
    return Upload(file.filename or "upload", await file.read(), limits.UPLOAD_BYTES)
