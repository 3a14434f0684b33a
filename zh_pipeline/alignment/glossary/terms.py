"""Pick whole terms from the runs of words that are translated alike again and again."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from zh_pipeline.alignment.aligner import Aligner
from zh_pipeline.alignment.glossary.entry import Entry
from zh_pipeline.alignment.glossary.sightings import (
    WORD_JOINERS,
    Sighting,
    other_side,
    sightings,
    zh_runs,
    zh_side,
)
from zh_pipeline.alignment.glossary.wholeness import (
    MOSTLY,
    Candidates,
    Sentences,
    completed,
    is_fragment,
    is_full_name,
    key_of,
    whole_terms,
)
from zh_pipeline.alignment.languages import Language
from zh_pipeline.alignment.links import MOST_TOKENS

_LEAST_COUNT = 2
_LEAST_AGREEMENT = 0.25  # the share of a term's occurrences that have this translation
_LEAST_NOUN_SHARE = 0.3
_LOPSIDED = 0.6  # one word for several has often lost a part
_MOST_KEYNESS = 100.0  # times commoner here than in ordinary text


def find_terms(pairs: Sequence[tuple[str, str]], aligner: Aligner) -> list[Entry]:
    """Return noun phrases and names with their translations, the most characteristic first."""
    lexicon, language = aligner.lexicon, aligner.lexicon.language
    sentences = [(zh_side(zh, lexicon), other_side(other, lexicon)) for zh, other in pairs]
    sentences = [pair for pair in sentences if max(len(side.keys) for side in pair) <= MOST_TOKENS]
    zh_counts = Counter("".join(zh.keys[a:b]) for zh, _ in sentences for a, b in zh_runs(zh))
    candidates = _candidates(sentences, zh_counts, aligner)
    whole = whole_terms(sentences, candidates)
    uses: Counter[tuple[str, ...]] = Counter()
    for (_, words), alone in whole.items():
        uses[words] += alone
    size = sum(len(zh.keys) for zh, _ in sentences)
    entries = []
    for (term, words), alone in whole.items():
        found, row = candidates[term, words], lexicon.zh_index.get(term)
        is_no_term = len(term) == 1 or term.endswith("的") or words == (language.key(term),)
        if is_no_term or (row is None and is_fragment(sentences, found)):
            continue
        keyness = _MOST_KEYNESS if row is None else len(found) / size / lexicon.zh_frequencies[row]
        # A good entry is well linked, and each of its sides is the other's usual translation.
        steadiness = sum(s.support for s in found) / max(zh_counts[term] + 1, len(found))
        score = math.log1p(alone) * math.log1p(min(keyness, _MOST_KEYNESS))
        score *= math.sqrt(steadiness * alone / uses[words])
        score *= _LOPSIDED if len(words) == 1 and row is None else 1
        entry = _entry(sentences, found, score)
        if entry.zh != entry.other:  # a name in Latin letters needs no entry
            entries.append(entry)
    return sorted(entries, key=lambda entry: -entry.score)


def _candidates(sentences: Sentences, zh_counts: Counter[str], aligner: Aligner) -> Candidates:
    """Gather the noun phrases that have the same translation often enough."""
    language = aligner.lexicon.language
    seen: Candidates = defaultdict(list)
    for pair, links in enumerate(aligner.link((zh.words, other.words) for zh, other in sentences)):
        for sighting in sightings(pair, *sentences[pair], links, language):
            if zh_counts[(key := key_of(sentences, sighting))[0]] >= _LEAST_COUNT:
                seen[key].append(sighting)
    return {
        key: found
        for key, found in completed(sentences, seen).items()
        if len(found) >= _LEAST_COUNT
        and (len(found) >= _LEAST_AGREEMENT * zh_counts[key[0]] or is_full_name(sentences, found))
        and _is_noun_phrase(sentences, found, language)
    }


def _is_noun_phrase(sentences: Sentences, found: list[Sighting], language: Language) -> bool:
    """A name is capitalised; any other noun phrase often has an article or a verb beside it."""
    names = marked = continued = 0
    for sighting in found:
        other, start, end = sentences[sighting.pair][1], sighting.start, sighting.end
        last = end - 3 if end - start > 2 and other.words[end - 2] in WORD_JOINERS else end - 1
        is_inside = last > 0 and (
            other.words[last - 1][0].isalnum() or other.words[last - 1] == ","
        )
        is_capitalised = other.words[start][0].isupper() and other.words[last][0].isupper()
        goes_on = end < len(other.words) and other.is_content[end]
        names += is_inside and is_capitalised and not (goes_on and other.words[end].istitle())
        before, after = ("".join(other.words[n : n + 1]).lower() for n in (start - 1, end))
        has_modifier = "-" in other.words[start : end - 2]  # as in long-term care
        marked += before in language.noun_markers or after in language.after_nouns or has_modifier
        continued += goes_on
    least = _LEAST_NOUN_SHARE * len(found)
    return names >= least or (marked >= least and continued < MOSTLY * len(found))


def _entry(sentences: Sentences, found: list[Sighting], score: float) -> Entry:
    zh_forms = Counter(sentences[s.pair][0].written(s.zh_start, s.zh_end) for s in found)
    forms = Counter(sentences[s.pair][1].written(s.start, s.end) for s in found)
    form = max(forms, key=lambda form: forms[form] * (2 if form[0].islower() else 1))
    showing = [
        sentences[s.pair] for s in found if sentences[s.pair][1].written(s.start, s.end) == form
    ]
    zh, other = min(showing, key=lambda pair: abs(len(pair[0].text) - 25))
    return Entry(
        zh_forms.most_common(1)[0][0], form, len(found), round(score, 2), zh.text, other.text
    )
