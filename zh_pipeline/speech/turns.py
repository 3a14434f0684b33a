"""Sort the lines of subtitles into speakers' turns, by their labels, dashes and silences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from zh_pipeline.speech.transcript import Cue
from zh_pipeline.text.script import fold

LONGEST_PAUSE = 8.0  # seconds; no sentence goes on after a longer one

_DASH = re.compile(r"(?:>>+|[-–－](?![-\d]))\s*")
_LABEL = re.compile(
    r"[\[【(（](?P<bracketed>[^\[\]【】()（）]{1,40})[\]】)）]\s*[:：]?\s*(?=\S)"
    r"|(?P<plain>[^\W\d][\w·‧.'\- ]{0,30}?(?: ?[(（][^()（）]{1,20}[)）])?)\s*"
    r"(?:：|:(?!//|\d\d))\s*"
)
_NOT_A_NAME = re.compile(
    r"(?:[说道问答称喊是如下有为括]|表示|指出|强调|注意|例子|原因|结论|重点|问题|首先|其次|最后|总之|注)$"
    r"|^第.{1,3}$|^[我你他她它这那]|[的了]"
)
_NOTED = "音乐|音效|配乐|笑声?|大笑|掌声|鼓掌|咳嗽|叹气|听不清楚?|静音|music|laugh\\w*|applause"
_NOTE = re.compile(rf"[\[(【](?:{_NOTED})[\])】]")
_ONLY_A_NOTE = re.compile(r"[\[(【][^\[\]()【】。]{0,20}[\])】]|[♪♫].*|\W*")
_LONGEST_NAME = 8  # characters, where the name is Chinese


def turns_of(cues: Sequence[Cue]) -> list[list[Cue]]:
    """Give each line its own cue, with its share of the time. Notes of sounds are left out.

    A label such as 王小明： names the speaker until the next label or dash.
    """
    lines = [line for cue in _shared_out(cues) if (line := _without_notes(cue))]
    names = _names([_DASH.sub("", line.text, 1) for line in lines])
    turns: list[list[Cue]] = []
    labelled, is_new = None, True
    for line in lines:
        text = line.text
        if dash := _DASH.match(text):
            text, labelled, is_new = text[dash.end() :], None, True
        if (label := _LABEL.match(text)) and _name(label) in names:
            text, labelled = text[label.end() :], _name(label)
        if said := _without_notes(line._replace(text=text, speaker=line.speaker or labelled)):
            last = turns[-1][-1] if turns else said
            if is_new or said.speaker != last.speaker or said.start > last.end + LONGEST_PAUSE:
                turns.append([])
            turns[-1].append(said)
            is_new = False
    return turns


def _shared_out(cues: Sequence[Cue]) -> Iterator[Cue]:
    for (start, end), shown in groupby(cues, lambda cue: (cue.start, cue.end)):
        lines = [(" ".join(t.split()), cue.speaker) for cue in shown for t in cue.text.split("\n")]
        edges = list(accumulate((len(text) for text, _ in lines), initial=0))
        times = [start + (end - start) * edge / max(edges[-1], 1) for edge in edges]
        for index, (text, speaker) in enumerate(lines):
            yield Cue(text, times[index], times[index + 1], speaker)


def _without_notes(line: Cue) -> Cue | None:
    text = line.text
    for note in reversed(list(_NOTE.finditer(fold(text)))):
        text = text[: note.start()] + text[note.end() :]
    text = text.strip()
    return None if _ONLY_A_NOTE.fullmatch(fold(text)) else line._replace(text=text)


def _name(label: re.Match[str]) -> str:
    return label[label.lastgroup or 0].strip()


def _names(lines: Sequence[str]) -> set[str]:
    """Tell speakers from words before a colon: some label must recur, or most lines have one."""
    uses = Counter(_name(label) for line in lines if (label := _LABEL.match(line)))
    names = {
        name
        for name in uses
        if len(re.sub(r"[ -~]|[(（].*", "", name)) <= _LONGEST_NAME
        and (uses[name] > 3 or not _NOT_A_NAME.search(fold(name)))
    }
    opens_with_one = bool(lines and (first := _LABEL.match(lines[0])) and _name(first) in names)
    recurring = sum(uses[name] > 1 for name in names)
    if opens_with_one and (recurring or len(names) > 1):
        return names
    is_usual = 2 * sum(uses[name] for name in names) > len(lines) > 1
    return names if recurring > 1 or is_usual else set()
