import av
import numpy as np
import pytest

from zh_pipeline.speech.audio import RATE


@pytest.fixture
def encode(tmp_path):
    """Save mono samples, or a silent film for None, in the format that `name` says."""

    def write(name, sound, codec=None, rate=RATE, video=False, delay=0):
        with av.open(str(tmp_path / name), "w") as output:
            if video:
                film = output.add_stream("mpeg4", rate=5, width=16, height=16)
            if sound is not None:
                stream = output.add_stream(codec or output.default_audio_codec, rate, layout="mono")
                frame = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), "fltp", "mono")
                frame.rate, frame.pts = RATE, delay * RATE
                output.mux([*stream.encode(frame), *stream.encode(None)])
            if video:
                black = np.zeros((16, 16, 3), np.uint8)
                for _ in range(10):
                    output.mux(film.encode(av.VideoFrame.from_ndarray(black, "rgb24")))
                output.mux(film.encode(None))
        return tmp_path / name

    return write
