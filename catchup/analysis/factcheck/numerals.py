"""The value of a numeral in digits, in English words, or in Chinese, Japanese or Korean characters."""

import re

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_DIGITS = {
    **{word: value for names in (_SMALL, _ORDINALS) for value, word in enumerate(names.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{character: value for value, character in enumerate("〇一二三四五六七八九")},
    "零": 0,
    "两": 2,
    "兩": 2,
    "twice": 2,
    "both": 2,
    "couple": 2,
    "pair": 2,
}
_FACTORS = {
    word: factor
    for factor, names in {
        10: "十",
        12: "dozen",
        100: "hundred 百 백",
        1000: "千 천",
    }.items()
    for word in names.split()
}
SCALES = {
    word: 10**power
    for power, names in {
        3: "thousand k",
        4: "万 萬 만",
        5: "lakh",
        6: "million m mn mln mio millionen millions millones milioni milhões miljoen млн",
        7: "crore",
        8: "億 亿 억",
        9: "billion b bn bln mrd milliarde milliarden milliard milliards miliardi bilhões miljard млрд",
        12: "trillion tn trn 兆 조",
    }.items()
    for word in names.split()
}


def _one_of(words: list[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


_FIGURE = r"(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d{1,3}(?:\.\d{3}){2,}|\d+,\d\d?(?![\d,])|\d+(?:\.\d+)?)"
_SCALE = _one_of([word for word in SCALES if len(word) > 1] + ["hundred", "dozen"]) + r"\b"
_UNITS = _one_of([*_SMALL.split()[1:10], *_ORDINALS.split()[1:10]])
_WORD = rf"(?:{_one_of(_TENS.split())}(?:[ -]{_UNITS})?|{_one_of([word for word in _DIGITS if word.isascii()])})\b"
_EASTERN_SCALE = "[十百千万萬億亿兆백천만억조]"
_SCALED = rf"(?:{_WORD}|a)[ -]{_SCALE}(?:[ -]{_SCALE})?"  # such as "two hundred thousand"
NUMERAL = (
    rf"(?:{_FIGURE}{_EASTERN_SCALE}+)+(?:{_FIGURE})?"
    rf"|{_FIGURE}(?:[ -]?{_SCALE}|[kmb](?![a-z])|(?:st|nd|rd|th)\b)?"
    rf"|\b(?:{_SCALED}(?: and)? )*(?:{_SCALED}|{_WORD})"
    r"|[〇零一二两兩三四五六七八九十百千][〇零一二三四五六七八九十百千万萬億亿兆]*"
)
_PART = re.compile(rf"{_FIGURE}|[〇零一二两兩三四五六七八九]+|{_EASTERN_SCALE}|[^\W\d]+")


def value_of(numeral: str) -> float:
    """Of a text that matches NUMERAL."""
    total, group, pending = 0.0, 0.0, 0.0
    for part in _PART.findall(numeral.lower()):
        if part in SCALES:
            amount = group + pending
            total = (total + amount) * SCALES[part] if total < SCALES[part] else total + amount * SCALES[part]
            group = pending = 0
        elif part in _FACTORS:
            group, pending = group + (pending or 1) * _FACTORS[part], 0
        else:
            pending += _plain_value(part)
    return round(total + group + pending, 6)


def _plain_value(part: str) -> float:
    if part[0].isdecimal():
        if re.fullmatch(r"\d+,\d\d?", part):
            return float(part.replace(",", "."))
        return float(part.replace("." if part.count(".") > 1 else ",", ""))
    if part[0] in _DIGITS:
        return float("".join(str(_DIGITS[character]) for character in part))
    return _DIGITS.get(part, int(part == "a"))
