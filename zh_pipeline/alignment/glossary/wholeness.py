"""Tell whole terms from their halves: 社會福利 ↔ social welfare, not 社會福利 ↔ welfare."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from zh_pipeline.alignment.glossary.sightings import WORD_JOINERS, Side, Sighting

MOSTLY = 0.75
_PARTICLES = "的之在于为是有与和及或应得本该其一个"
_HABIT = 3  # fewer sightings cannot show that two words belong together

Key = tuple[str, tuple[str, ...]]
Candidates = dict[Key, list[Sighting]]
Sentences = list[tuple[Side, Side]]


def key_of(sentences: Sentences, sighting: Sighting) -> Key:
    """Give the form that all spellings of a term and its translation share."""
    zh, other = sentences[sighting.pair]
    words = tuple(
        word for word in other.keys[sighting.start : sighting.end] if word not in WORD_JOINERS
    )
    return "".join(zh.keys[sighting.zh_start : sighting.zh_end]), words


def completed(sentences: Sentences, seen: Candidates) -> Candidates:
    """Give back the words that the links have missed at the edges of a term."""
    grown: Candidates = defaultdict(list)
    for found in seen.values():
        for sighting in _with_constant_neighbours(sentences, found):
            grown[key_of(sentences, sighting)].append(sighting)
    usual: dict[str, list[Key]] = defaultdict(list)
    for key in sorted(grown, key=lambda key: -len(key[1])):
        if len(grown[key]) > 1:
            usual[key[0]].append(key)
    places: dict[Key, dict[tuple[int, int], Sighting]] = defaultdict(dict)
    for key, found in grown.items():
        longer = [
            k for k in usual[key[0]] if len(k[1]) > len(key[1]) and 3 * len(grown[k]) >= len(found)
        ]
        for sighting in found:
            final = next((s for k in longer for s in _widened(sentences, sighting, k)), sighting)
            places[key_of(sentences, final)][final.pair, final.zh_start] = final
    return {key: list(found.values()) for key, found in places.items()}


def _widened(sentences: Sentences, sighting: Sighting, key: Key) -> Iterator[Sighting]:
    size = len(key[1])
    last_start = min(sighting.start, len(sentences[sighting.pair][1].keys) - size)
    for start in range(max(0, sighting.end - size), last_start + 1):
        if key_of(sentences, wider := sighting._replace(start=start, end=start + size)) == key:
            yield wider


def _with_constant_neighbours(sentences: Sentences, found: list[Sighting]) -> list[Sighting]:
    """Take in the unlinked words and lone characters that nearly always stand next to the term."""
    for field, step in (("zh_end", 1), ("zh_start", -1)) * 2 if len(found) >= _HABIT else ():
        places = (getattr(s, field) - (step < 0) for s in found)
        beside = [
            _free_word(sentences[s.pair][0], s, p) for s, p in zip(found, places, strict=True)
        ]
        [(word, count)] = Counter(beside).most_common(1)
        if word and count > MOSTLY * len(found):
            found = [
                s._replace(**{field: getattr(s, field) + step}) if near == word else s
                for s, near in zip(found, beside, strict=True)
            ]
    return found


def _free_word(zh: Side, sighting: Sighting, place: int) -> str:
    is_lone = 0 <= place < len(zh.keys) and zh.is_content[place] and len(zh.keys[place]) == 1
    return zh.keys[place] if is_lone or place in sighting.loose_words else ""


def whole_terms(sentences: Sentences, candidates: Candidates) -> dict[Key, int]:
    """Drop what mostly occurs within a longer term. Count how often the rest stand alone."""
    taken: dict[int, list[Sighting]] = defaultdict(list)
    translations: dict[str, list[set[str]]] = defaultdict(list)
    whole = {}

    def precedence(key: Key) -> tuple[int, int, int]:
        """Longer terms first. Of a term's translations, the full name before the commonest."""
        found = candidates[key]
        return -len(key[0]), -is_full_name(sentences, found), -len(found) * len(key[1])

    for key in sorted(candidates, key=precedence):
        found, words = candidates[key], set(key[1])
        alone = sum(
            not any(t.zh_start <= s.zh_start and s.zh_end <= t.zh_end for t in taken[s.pair])
            for s in found
        )
        is_half = alone < max(2, (1 - MOSTLY) * len(found))
        is_variant = any(words & earlier or len(found) < _HABIT for earlier in translations[key[0]])
        if not (is_half or is_variant or _has_spare_word(sentences, candidates, key)):
            whole[key] = alone
            translations[key[0]].append(words)
        if translations[key[0]]:
            for sighting in found:
                taken[sighting.pair].append(sighting)
    return whole


def is_fragment(sentences: Sentences, found: list[Sighting]) -> bool:
    """Say whether the same character nearly always comes next to a term, as 最 to 低年限."""
    before, after = [], []
    for sighting in found:
        keys = sentences[sighting.pair][0].keys
        before.append(keys[sighting.zh_start - 1][-1] if sighting.zh_start else "")
        after.append(keys[sighting.zh_end][0] if sighting.zh_end < len(keys) else "")
    commonest = (Counter(beside).most_common(1)[0] for beside in (before, after))
    return any(
        char.isalpha() and char not in _PARTICLES and count >= max(_HABIT, MOSTLY * len(found))
        for char, count in commonest
    )


def is_full_name(sentences: Sentences, found: list[Sighting]) -> bool:
    """Say whether a translation is always two capitalised words, like Wang Miao beside Wang."""
    runs = (sentences[s.pair][1].words[s.start : s.end] for s in found)
    return all(len(words) == 2 and all(map(str.istitle, words)) for words in runs)


def _has_spare_word(sentences: Sentences, candidates: Candidates, key: Key) -> bool:
    """Say whether the same translation is much commoner without the first or last Chinese word."""
    first = candidates[key][0]
    words = sentences[first.pair][0].keys[first.zh_start : first.zh_end]
    shorter = ("".join(words[1:]), key[1]), ("".join(words[:-1]), key[1])
    return any(MOSTLY * len(candidates.get(k, ())) > len(candidates[key]) for k in shorter)
