"""Vietnamese function words, in lower case and `canonical` spelling.

Only syllables that seldom serve as part of a content word are listed: `chính`, `thể` and `quan`
are missing for the sake of `chính phủ`, `thể thao` and `quan hệ`. A few words of two
syllables follow them.
"""

FUNCTION_WORDS = frozenset(
    """
    các những một mỗi mọi cái chiếc này kia đó ấy nọ đây đấy nào gì ai đâu vậy tôi ta tao mày nó
    họ hắn chúng mình ông bà là bị được đã đang sẽ vẫn cũng đều rất quá lắm hơn chỉ không chưa
    chẳng đừng hãy có phải nên và hay hoặc nhưng mà thì nếu vì bởi do để rằng khi lúc của ở tại
    trong ngoài trên dưới giữa với cho về từ đến tới vào ra lên xuống qua theo bằng như sau trước
    cùng lại rồi nữa còn vừa à ạ ư nhé nhỉ hả sự việc
    """.split()
) | frozenset(
    "có thể,không thể,tất cả,tuy nhiên,mặc dù,một số,bất kỳ,bất cứ,đối với,thế nào,như thế,vì thế,"
    "tại sao,bao giờ,bao nhiêu,bây giờ,thậm chí,hầu hết,đồng thời,bên cạnh,anh ta,cô ta".split(",")
)
ARTICLES = frozenset("các những cái sự việc".split())
NOUN_MARKERS = frozenset(
    """
    các những một mỗi mọi nhiều vài hai ba cái chiếc con sự cuộc của ở tại trong trên với về từ
    vào giữa theo bằng bởi cho
    """.split()
)
AFTER_NOUNS = frozenset("này đó ấy kia nào của đã đang sẽ là cũng được bị phải khác".split())
INSIDE_TERMS = frozenset("và của cho về không có được bị trong ngoài trên sự việc - /".split())
