"""Regular expressions for what must stay whole. None has a capturing group."""

_DIGIT = "[0-9０-９]"
_URL_CHAR = r"[A-Za-z0-9\-._~:/?#@!$&*+,;=%]"
_URL_LAST_CHAR = r"[A-Za-z0-9\-_~/#=%+&]"
_NUMERAL = "[一二三四五六七八九十百壹貳參肆伍陸柒捌玖拾贰叁陆]{1,4}"
_SMALL_NUMBER = f"{_DIGIT}{{1,3}}"

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""Han characters, to go inside a character class."""

URL = (
    r"(?:(?i:https?|ftp)://|(?<![A-Za-z0-9.])(?i:www)\.)[A-Za-z0-9]"
    rf"(?:{_URL_CHAR}*{_URL_LAST_CHAR})?"
    rf"(?:\({_URL_CHAR}{{1,80}}\)(?:{_URL_CHAR}*{_URL_LAST_CHAR})?)?"
)

EMAIL = (
    r"(?<![A-Za-z0-9])[A-Za-z0-9][A-Za-z0-9._%+\-]{0,63}"
    r"@(?:[A-Za-z0-9\-]{1,63}\.){1,8}[A-Za-z]{2,24}"
)

# A full-width comma separates thousands only between full-width digits: 1，250 may be two numbers.
NUMBER = (
    rf"(?:{_SMALL_NUMBER}(?:,{_DIGIT}{{3}}(?!{_DIGIT}))+"
    rf"|[０-９]{{1,3}}(?:，[０-９]{{3}}(?!{_DIGIT}))+"
    rf"|{_DIGIT}+)"
    rf"(?:[.．/／]{_DIGIT}+|[:：]{_DIGIT}{{2}}(?!{_DIGIT})|:{_DIGIT}+)*[%％‰]?"
)

LIST_MARKER = (
    rf"(?:(?:{_SMALL_NUMBER}\.){{0,3}}{_SMALL_NUMBER}[.．](?!{_DIGIT})"
    rf"|{_SMALL_NUMBER}[)）]|{_SMALL_NUMBER}、(?!{_DIGIT})"
    rf"|{_NUMERAL}[、．.)）]|[甲乙丙丁戊己庚辛壬癸]、"
    rf"|[(（](?:{_SMALL_NUMBER}|{_NUMERAL}|[A-Za-z]|[ivx]{{2,4}})[)）]"
    r"|(?:[A-Za-z]|[IVX]{2,4}|[ivx]{2,4})[.)](?=[ \t])"
    r"|[①-⒛㈠-㈩❶-➓•●○◎◆◇■□▪▲△★☆※]|[-*+](?=[ \t]))"
)
"""What opens a list item. It means that only at the start of a line or a sentence."""
