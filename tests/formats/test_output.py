import bz2
import gzip
import lzma
import os
import stat

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import open_output, write_output


def write(path, text="新"):
    with open_output(path) as stream:
        stream.write(text)


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    write(path, "舊")
    with pytest.raises(KeyboardInterrupt), open_output(path) as stream:
        stream.write("新")
        raise KeyboardInterrupt
    assert path.read_text("utf-8") == "舊"
    assert list(tmp_path.iterdir()) == [path]


def test_links_and_permissions_are_kept(tmp_path):
    target, link = tmp_path / "target.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    write(link)
    assert link.is_symlink()
    assert target.read_text("utf-8") == "新"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    write(tmp_path / "new")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write(tmp_path / "pipe")
    assert os.read(reader, 10).decode() == "新"
    os.close(reader)


@pytest.mark.parametrize("path", [None, "-"])
def test_stdout_stays_open(capsys, path):
    write(path)
    write(path)
    assert capsys.readouterr().out == "新新"


@pytest.mark.parametrize("name", [".", "missing/out.txt"])
def test_an_impossible_path_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot write"):
        write(tmp_path / name)


@pytest.mark.parametrize("module", [gzip, lzma, bz2])
def test_a_suffix_asks_for_compression(tmp_path, module):
    path = tmp_path / {gzip: "a.gz", lzma: "a.xz", bz2: "a.bz2"}[module]
    write_output(path, ["中", b"!"])
    assert module.decompress(path.read_bytes()) == "中!".encode()
