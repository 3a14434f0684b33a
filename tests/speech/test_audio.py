import numpy as np
import pytest
from pytest import approx

from zh_pipeline.errors import InputError
from zh_pipeline.speech.audio import RATE, Recording
from zh_pipeline.speech.transcript import Cue, clock

TIMES = np.arange(12 * RATE) / RATE
HISS = np.random.default_rng(0).normal(0, 0.01, len(TIMES))
BEEP_AT_FIVE = 0.5 * np.sin(2 * np.pi * 440 * TIMES) * (TIMES // 1 == 5) + HISS
FORMATS = [
    ("a.wav", None, 44_100),
    ("a.flac", None, 8_000),
    ("a.mp3", None, 44_100),
    ("a.m4a", None, 48_000),
    ("a.ogg", "libopus", 48_000),
    ("a.webm", "libopus", 48_000),
]


def heard(path, seconds=60):
    return np.concatenate([samples for _, samples in Recording(path).blocks(seconds)])


def onset(sound):
    return np.argmax(np.abs(sound) > 0.25) / RATE


@pytest.mark.parametrize(("name", "codec", "rate"), FORMATS)
def test_every_format_keeps_its_times(encode, name, codec, rate):
    path = encode(name, BEEP_AT_FIVE, codec, rate)
    assert Recording(path).duration == approx(12, abs=0.1)
    assert onset(heard(path)) == approx(5, abs=0.02)


@pytest.mark.parametrize(("name", "codec", "rate"), FORMATS)
def test_a_truncated_file_is_refused_on_opening(encode, name, codec, rate):
    path = encode(name, BEEP_AT_FIVE, codec, rate)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match=rf"{name}: .*truncated"):
        Recording(path)


def test_a_wave_of_unstated_length_is_whole(encode):
    path = encode("piped.wav", BEEP_AT_FIVE)
    data = path.read_bytes()
    at = data.index(b"data") + 4
    path.write_bytes(b"RIFF\xff\xff\xff\xff" + data[8:at] + b"\xff" * 4 + data[at + 4 :])
    assert len(heard(path)) == len(TIMES)


def test_joined_mp3_files_play_on(encode):
    path = encode("joined.mp3", BEEP_AT_FIVE)
    path.write_bytes(path.read_bytes() * 2)
    assert len(heard(path)) / RATE == approx(24, abs=0.4)


def test_sound_that_starts_after_the_picture(encode):
    path = encode("late.mkv", BEEP_AT_FIVE, "flac", video=True, delay=1)
    assert onset(heard(path)) == approx(6, abs=0.02)


def test_a_film_with_no_sound(encode):
    with pytest.raises(InputError, match=r"film\.mp4: this file has no sound track"):
        Recording(encode("film.mp4", None, video=True))


@pytest.mark.parametrize("content", ["", "不是聲音", "ffconcat version 1.0\nfile a.wav\n"])
def test_other_files_and_playlists_are_refused(encode, tmp_path, content):
    encode("a.wav", BEEP_AT_FIVE)
    (tmp_path / "b.mp4").write_text(content, "utf-8")
    with pytest.raises(InputError, match=r"b\.mp4: not audio or video"):
        Recording(tmp_path / "b.mp4")


def test_blocks_lose_nothing_and_end_where_it_is_quiet(encode):
    path = encode("a.wav", 30 * HISS * (np.abs(TIMES - 7.6) > 0.2))
    (_, first), (start, second) = Recording(path).blocks(8)
    assert start == len(first) / RATE == approx(7.6, abs=0.2)
    assert np.array_equal(np.concatenate([first, second]), heard(path))


def test_subtitles_may_linger_but_not_outrun(encode):
    recording = Recording(encode("a.wav", BEEP_AT_FIVE))
    recording.check_covers([Cue("好", 11, 15)], "a.srt")
    with pytest.raises(InputError, match=r"a\.srt: the transcript runs to 00:14, .* ends at 00:12"):
        recording.check_covers([Cue("好", 1, 2), Cue("好", 13, 14)], "a.srt")


def test_clock():
    assert [clock(t) for t in (0, 245.9, 3845)] == ["00:00", "04:05", "1:04:05"]
