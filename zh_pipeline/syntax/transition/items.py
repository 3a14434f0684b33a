"""How a stack item is laid out, for the transition system and the networks alike.

An item is a word, six of its dependents, and their six relations plus one: on each side the
outermost dependent, the next one in, and the outermost one's own outermost. 0 stands for none.
"""

WORD, LEFT, RIGHT = 0, 1, 4
N_DEPENDENTS = 6
ITEM_COLUMNS = 1 + 2 * N_DEPENDENTS

ROOT_WORD, FIRST_WORD = 1, 2  # a chunk's words are numbered from FIRST_WORD
