"""The writers by format name. Each takes documents, and yields the output in pieces."""

from zh_pipeline.formats.parses.conllu import write_conllu
from zh_pipeline.formats.parses.html import write_html
from zh_pipeline.formats.parses.jsonl import write_jsonl
from zh_pipeline.formats.parses.svg import write_svg
from zh_pipeline.formats.parses.table import write_table

WRITERS = {
    "table": write_table,
    "conllu": write_conllu,
    "jsonl": write_jsonl,
    "svg": write_svg,
    "html": write_html,
}
