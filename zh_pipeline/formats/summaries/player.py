"""The player of a summary's page, which goes to whichever sentence is clicked."""

import os
from pathlib import Path
from urllib.parse import quote

from zh_pipeline.formats.files import suffix_of
from zh_pipeline.formats.page import escape
from zh_pipeline.formats.summaries.timed import VIDEO_SUFFIXES
from zh_pipeline.speech.transcript import Cue, Transcript, clock

STYLE = """
.player { position: sticky; top: 0; background: #fff; padding: .5rem 0; color: var(--muted);
  font-size: .85rem; }
.player audio, .player video { display: block; width: 100%; max-height: 40vh; }
[data-start] { cursor: pointer; }
time, .speaker { color: var(--muted); font-variant-numeric: tabular-nums; }
.playing { outline: 2px solid var(--accent); }
"""

SCRIPT = """
for (const box of document.querySelectorAll(".player")) {
  const player = box.querySelector("audio, video"), picker = box.querySelector("input");
  const sentences = document.querySelectorAll(`[data-player="${box.id}"]`);
  const ask = () => box.querySelector("label").hidden = false;
  picker.addEventListener("change", () => player.src = URL.createObjectURL(picker.files[0]));
  player.addEventListener("error", ask);
  if (player.error) ask();
  player.addEventListener("timeupdate", () => sentences.forEach(sentence => {
    const { start, end } = sentence.dataset, now = player.currentTime;
    sentence.classList.toggle("playing", +start <= now && now < +end);
  }));
  sentences.forEach(sentence => sentence.addEventListener("click", event => {
    if (!player.currentSrc || player.error) return;
    event.preventDefault();
    player.currentTime = +sentence.dataset.start;
    player.play().catch(() => {});
  }));
}
"""


def player(transcript: Transcript, player_id: str, folder: Path) -> str:
    """Link the recording from a page in `folder`. Without it, the reader may choose the file."""
    audio, source = transcript.audio, ""
    tag = "video" if audio and suffix_of(audio) in VIDEO_SUFFIXES else "audio"
    if audio:
        source = f' src="{escape(_address(audio, folder))}"'
    return (
        f'<div class="player" id="{player_id}"><{tag} controls preload="metadata"{source}></{tag}>'
        f"<label{' hidden' * bool(audio)}>Choose the recording: "
        '<input type="file" accept="audio/*,video/*"></label></div>\n'
    )


def _address(audio: Path, folder: Path) -> str:
    try:
        return quote(os.fsencode(Path(os.path.relpath(audio, folder)).as_posix()))
    except ValueError:  # on another drive
        return audio.absolute().as_uri()


def seeks(cue: Cue | None, player_id: str) -> str:
    """Give the attributes of an element that takes the player to a sentence."""
    if cue is None:
        return ""
    return f' data-player="{player_id}" data-start="{cue.start}" data-end="{cue.end}"'


def label(cue: Cue | None) -> str:
    """Give the time and speaker to show before a sentence."""
    if cue is None:
        return ""
    speaker = f'<b class="speaker">{escape(cue.speaker)}</b> ' if cue.speaker else ""
    return f"<time>{clock(cue.start)}</time> {speaker}"
