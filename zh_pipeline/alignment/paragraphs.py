"""Turn beads of sentences into beads of paragraphs."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from zh_pipeline.alignment.bitext import Bead, Bitext
from zh_pipeline.alignment.table import sparse


def paragraph_beads(bitext: Bitext, beads: Sequence[Bead]) -> list[Bead]:
    """Join the paragraphs whose sentences share a bead.

    Only the edges of such a bead can be wrong, and an edge is right if the bead on either side
    of it is.
    """
    from scipy.sparse.csgraph import connected_components

    zh_count = len(bitext.zh_paragraphs) + bool(bitext.zh)
    size = zh_count + len(bitext.other_paragraphs) + bool(bitext.other)
    members = [
        [
            *np.searchsorted(bitext.zh_paragraphs, bead.zh, "right").tolist(),
            *(zh_count + np.searchsorted(bitext.other_paragraphs, bead.other, "right")).tolist(),
        ]
        for bead in beads
    ]
    joins = sparse(((held[0], other, 1) for held in members for other in held), (size, size))
    labels = connected_components(joins, directed=False)[1]
    places = defaultdict(list)
    for place, held in enumerate(members):
        places[labels[held[0]]].append(place)
    ceiling = max((bead.confidence for bead in beads), default=0.0)
    sureness = [*(bead.confidence for bead in beads), ceiling]  # also at -1, before the first
    joined = []
    for run in places.values():
        held = sorted({paragraph for place in run for paragraph in members[place]})
        zh = tuple(n for n in held if n < zh_count)
        other = tuple(n - zh_count for n in held if n >= zh_count)
        first, last = run[0], run[-1]
        edges = max(sureness[first - 1], sureness[first]), max(sureness[last], sureness[last + 1])
        confidence = min(edges) if zh and other else min(sureness[place] for place in run)
        joined.append(Bead(zh, other, confidence))
    return joined
