"""Writes a list item's count in one of Word's number formats."""

from collections.abc import Callable
from functools import partial

Format = Callable[[int], str]
# Word stops at 32767 too. Beyond it, a start value could ask for a label of millions of letters.
MOST_SPELLED = 32767
ROMAN_SIGNS = "M CM D CD C XC L XL X IX V IV I"
ROMAN = dict(zip(ROMAN_SIGNS.split(), (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), strict=True))
LATIN = "abcdefghijklmnopqrstuvwxyz"
RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
HAN = "〇一二三四五六七八九"
HEBREW = dict(zip("תשרקצפעסנמלכיטחזוהדגבא", (*range(400, 99, -100), *range(90, 9, -10), *range(9, 0, -1)), strict=True))
SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
# The formats that Word spells in the text's language. We spell them in English.
WORDED = ("ordinal", "cardinalText", "ordinalText")


def _additive(values: dict[str, int], count: int) -> str:
    text = ""
    for letters, amount in values.items():
        times, count = divmod(count, amount)
        text += letters * times
    return text


roman = partial(_additive, ROMAN)


def _repeating(alphabet: str) -> Format:
    """After z come aa, bb and cc."""
    return lambda count: alphabet[(count - 1) % len(alphabet)] * ((count - 1) // len(alphabet) + 1)


def _cycling(alphabet: str) -> Format:
    return lambda count: alphabet[(count - 1) % len(alphabet)]


def _limited(signs: str) -> Format:
    return lambda count: signs[count - 1] if count <= len(signs) else str(count)


def _series(first: str, length: int) -> str:
    return "".join(chr(ord(first) + step) for step in range(length))


def _digits(digits: str) -> Format:
    return lambda count: "".join(digits[int(digit)] for digit in str(count))


def _counting(digits: str, units: str, count: int, *, gap: str = "", bare: range = range(0)) -> str:
    """With a sign for each power of ten. `gap` stands for inner zeros; at the powers in `bare` a 1 is left out."""
    text, skipped = "", False
    for power, digit in reversed(list(enumerate(map(int, reversed(str(count)))))):
        if digit:
            figure = "" if digit == 1 and power in bare else digits[digit]
            unit = units[power - 1] if power else ""
            if skipped:
                text += gap
            text += figure + unit
        skipped = not digit
    return text


def _chinese(units: str, count: int) -> str:
    return _counting(HAN, units, count, gap="零", bare=range(1, 2 if count < 20 else 1))


def _ordinal(count: int) -> str:
    return str(count) + ("th" if count % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th"))


def _in_words(count: int) -> str:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if count >= size:
            return f"{_in_words(count // size)} {name}" + (f" {_in_words(count % size)}" if count % size else "")
    if count < 20:
        return SMALL_NUMBERS.split()[count]
    return TENS.split()[count // 10 - 2] + (f"-{_in_words(count % 10)}" if count % 10 else "")


def _ordinal_in_words(count: int) -> str:
    words = _in_words(count)
    for ending, ordinal in (*IRREGULAR_ORDINALS.items(), ("y", "ieth")):
        if words.endswith(ending):
            return words.removesuffix(ending) + ordinal
    return words + "th"


DIGIT_FORMATS: dict[str, Format] = {
    "none": lambda _: "",
    "bullet": lambda _: "",
    "decimal": str,
    "decimalHalfWidth": str,
    "decimalZero": "{:02}".format,
    "001, 002, 003, ...": "{:03}".format,
    "0001, 0002, 0003, ...": "{:04}".format,
    "00001, 00002, 00003, ...": "{:05}".format,
    "hex": "{:X}".format,
    "numberInDash": "- {} -".format,
    "ordinal": _ordinal,
    "decimalFullWidth": _digits(_series("０", 10)),
    "decimalFullWidth2": _digits(_series("０", 10)),
    "hindiNumbers": _digits(_series("०", 10)),
    "thaiNumbers": _digits(_series("๐", 10)),
    "ideographDigital": _digits(HAN),
    "japaneseDigitalTenThousand": _digits(HAN),
    "taiwaneseDigital": _digits("○" + HAN[1:]),
    "koreanDigital": _digits("영일이삼사오육칠팔구"),
    "koreanDigital2": _digits("零" + HAN[1:]),
}
SPELLED_FORMATS: dict[str, Format] = {
    "upperRoman": roman,
    "lowerRoman": lambda count: roman(count).lower(),
    "upperLetter": _repeating(LATIN.upper()),
    "lowerLetter": _repeating(LATIN),
    "russianUpper": _repeating(RUSSIAN.upper()),
    "russianLower": _repeating(RUSSIAN),
    "α, β, γ, ...": _repeating("αβγδεζηθικλμνξοπρστυφχψω"),
    "Α, Β, Γ, ...": _repeating("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
    "cardinalText": lambda count: _in_words(count).capitalize(),
    "ordinalText": lambda count: _ordinal_in_words(count).capitalize(),
    "chicago": _repeating("*†‡§"),
    "chineseCounting": lambda count: _chinese("十", count) if count < 100 else _digits("○" + HAN[1:])(count),
    "taiwaneseCounting": lambda count: _chinese("十", count) if count < 100 else _digits("○" + HAN[1:])(count),
    "chineseCountingThousand": partial(_chinese, "十百千万"),
    "taiwaneseCountingThousand": partial(_chinese, "十百千萬"),
    "chineseLegalSimplified": partial(_counting, "零壹贰叁肆伍陆柒捌玖", "拾佰仟萬", gap="零"),
    "ideographLegalTraditional": partial(_counting, "零壹貳參肆伍陸柒捌玖", "拾佰仟萬", gap="零"),
    "japaneseCounting": partial(_counting, HAN, "十百千万", bare=range(1, 4)),
    "japaneseLegal": partial(_counting, "〇壱弐参四伍六七八九", "拾百阡萬"),
    "koreanCounting": partial(_counting, "영일이삼사오육칠팔구", "십백천만", bare=range(1, 5)),
    "ideographTraditional": _limited("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": _limited("子丑寅卯辰巳午未申酉戌亥"),
    "ideographEnclosedCircle": _limited(_series("㈠", 10)),
    "decimalEnclosedCircle": _limited(_series("①", 20)),
    "decimalEnclosedCircleChinese": _limited(_series("①", 10)),
    "decimalEnclosedParen": _limited(_series("⑴", 20)),
    "decimalEnclosedFullstop": _limited(_series("⒈", 20)),
    "aiueo": _cycling(_series("ｱ", 44) + "ｦﾝ"),
    "aiueoFullWidth": _cycling(
        "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
    ),
    "iroha": _cycling("ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"),
    "irohaFullWidth": _cycling(
        "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン"
    ),
    "ganada": _cycling("가나다라마바사아자차카타파하"),
    "chosung": _cycling("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    "hebrew1": lambda count: _additive(HEBREW, count).replace("יה", "טו").replace("יו", "טז"),
    "hebrew2": lambda count: "ת" * ((count - 1) // 22) + _cycling("".join(reversed(HEBREW)))(count),
    "arabicAlpha": _repeating("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    "arabicAbjad": _repeating("أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
    "thaiLetters": _repeating("กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ"),
}


def formatted(count: int, name: str) -> str | None:
    """None for a format that we do not know."""
    if name in DIGIT_FORMATS:
        return DIGIT_FORMATS[name](count)
    if name in SPELLED_FORMATS:
        return SPELLED_FORMATS[name](count) if 0 < count <= MOST_SPELLED else str(count)
    return None
