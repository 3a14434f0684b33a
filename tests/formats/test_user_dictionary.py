import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.user_dictionary import read_user_dictionary


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950"])
def test_jieba_entries(tmp_path, encoding):
    lines = [
        "三倍券",
        "台積電 10 nt",
        "",
        "雲端運算\t5",
        "高雄 ns ",
        "Apple Watch 3 nz",
        "經濟,3,n",
    ]
    (tmp_path / "words.txt").write_bytes("\r\n".join([*lines, "今天", "今天 0"]).encode(encoding))
    assert read_user_dictionary(tmp_path / "words.txt") == {
        "三倍券": None,
        "台積電": "nt",
        "雲端運算": None,
        "高雄": "ns",
        "Apple Watch": "nz",
        "經濟": "n",
    }


def test_prose_is_not_a_dictionary(tmp_path):
    (tmp_path / "words.txt").write_text("三倍券\n" + "今天天氣很好。" * 20, "utf-8")
    with pytest.raises(InputError, match=r"words\.txt:2"):
        read_user_dictionary(tmp_path / "words.txt")
