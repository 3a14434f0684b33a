"""Language codes for translation memories and term bases."""

from collections.abc import Sequence

from zh_pipeline.text.script import is_traditional

_SAMPLE = 100_000


def zh_codes(texts: Sequence[str]) -> list[str]:
    """Give each text zh-TW or zh-CN. One that reads the same in both scripts follows the rest."""
    tie_breaker = "國" if is_traditional("".join(text[:_SAMPLE] for text in texts)) else "国"
    return ["zh-TW" if is_traditional(text[:_SAMPLE] + tie_breaker) else "zh-CN" for text in texts]
