import json

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.extras import require


def test_an_installed_module_is_returned():
    assert require("json", "web") is json


def test_a_missing_module_names_the_extra():
    with pytest.raises(InputError, match=r"pip install 'zh-pipeline\[speech\]'"):
        require("zh_pipeline_no_such_module", "speech")
