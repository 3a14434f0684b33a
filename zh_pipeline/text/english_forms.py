"""English forms that no suffix rule leads back to their dictionary form."""

_PARADIGMS = """
be am is are was were been 're 'm; have has had 've; do does did done; not n't; will 'll wo;
would 'd; can ca; go goes went gone; arise arose arisen; awake awoke awoken; bear bore borne;
beat beaten; become became; begin began begun; behold beheld; bend bent; bid bade; bind bound;
bite bitten; bleed bled; blow blew blown; break broke broken; breed bred; bring brought;
build built; burn burnt; buy bought; catch caught; choose chose chosen; cling clung; come came;
creep crept; deal dealt; dig dug; draw drew drawn; dream dreamt; drink drank; drive drove driven;
dwell dwelt; eat ate eaten; fall fell fallen; feed fed; feel felt; fight fought; find found;
flee fled; fling flung; fly flew flown; forbid forbade forbidden; foresee foresaw foreseen;
forget forgot forgotten; forgive forgave forgiven; forsake forsook forsaken; freeze froze frozen;
get got gotten; give gave given; grow grew grown; hang hung; hear heard; hide hid hidden;
hold held; keep kept; kneel knelt; know knew known; lay laid; lead led; lean leant; leap leapt;
learn learnt; lend lent; lie lain; light lit; lose lost; make made; mean meant; meet met;
mistake mistook mistaken; overcome overcame; overhear overheard; overtake overtook overtaken;
overthrow overthrew overthrown; pay paid; prove proven; rebuild rebuilt; repay repaid;
ride rode ridden; ring rang rung; rise rose risen; run ran; say said; see saw seen; seek sought;
sell sold; send sent; sew sewn; shake shook shaken; shine shone; shoot shot; show shown;
shrink shrank shrunk; sing sang sung; sink sank sunk; sit sat; slay slew slain; sleep slept;
slide slid; sling slung; smell smelt; sow sown; speak spoke spoken; speed sped; spend spent;
spill spilt; spin spun; spit spat; spoil spoilt; spring sprang sprung; stand stood;
steal stole stolen; stick stuck; sting stung; stink stank; stride strode;
strike struck stricken; string strung; strive strove striven; swear swore sworn; sweep swept;
swell swollen; swim swam swum; swing swung; take took taken; teach taught; tear tore torn;
tell told; think thought; throw threw thrown; tread trod trodden; undergo underwent undergone;
understand understood; undertake undertook undertaken; undo undid undone; uphold upheld;
wake woke woken; wear wore worn; weave wove woven; weep wept; win won; withdraw withdrew withdrawn;
withhold withheld; wring wrung; write wrote written; man men; woman women; child children;
foot feet; tooth teeth; goose geese; mouse mice; louse lice; ox oxen; wife wives; knife knives;
wolf wolves; thief thieves; half halves; shelf shelves; loaf loaves; calf calves;
gentleman gentlemen; policeman policemen; criterion criteria; phenomenon phenomena;
crisis crises; analysis analyses; big bigger biggest; old older oldest; young younger youngest;
high higher highest; large larger largest; small smaller smallest; great greater greatest;
strong stronger strongest; fast faster fastest; early earlier earliest; deep deeper deepest;
close closer closest; easy easier easiest; loud louder; color colour colours colored coloured;
gray grey; honor honour honours honoured; labor labour; neighbor neighbour neighbours;
favor favour favours; center centre centres; meter metre metres; theater theatre;
defense defence; offense offence offences; license licence licences; program programme programmes;
realize realise realised; recognize recognise recognised; organize organise organisation;
behavior behaviour; toward towards; afterward afterwards; among amongst; mom mum; — --
"""

BASE_FORMS = {
    form: base for base, *forms in map(str.split, _PARADIGMS.split(";")) for form in forms
}
