"""Lemmas as the GSD treebank has them: the form, less a plural or negative affix."""

import re

_NEGATED = re.compile(r"[不沒没未](.+)")
_COPULA_WITH_ADVERB = re.compile(r"[也就都則则而亦還还正又卻却才更且]([是為为])")


def may_differ(xpos: str, features: str) -> bool:
    """Say whether a word with this tag can have a lemma other than its form."""
    return "Number=Plur" in features or "Polarity=Neg" in features or xpos == "VC"


def lemma(form: str, upos: str, features: str) -> str:
    """Give the lemma of a word whose tag passed `may_differ`."""
    if "Number=Plur" in features:
        return form.rstrip("們们") or form
    match = upos in ("AUX", "VERB") and (
        _NEGATED.fullmatch(form) or _COPULA_WITH_ADVERB.fullmatch(form)
    )
    return match[1] if match else form
