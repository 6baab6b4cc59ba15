"""Small numbers as other languages write them. A word here may mean something else, so it only ever raises a doubt."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

# From 0 to 10, with "/" between the forms of one number. Forms that are common English words are left out.
_SPELLED = {
    "Dutch": "nul een/één twee drie vier vijf zes zeven acht negen tien",
    "French": "zéro un/une deux trois quatre cinq six sept huit neuf dix",
    "German": "keine ein/eine/einem/einen/eins zwei drei vier fünf/fuenf sechs sieben acht neun zehn",
    "Indonesian": "nol satu dua tiga empat lima enam tujuh delapan sembilan sepuluh",
    "Italian": "zero un/una/uno due tre quattro cinque sei sette otto nove dieci",
    "Polish": "zero jeden/jedna dwa/dwie trzy cztery pięć sześć siedem osiem dziewięć dziesięć",
    "Portuguese": "zero um/uma dois/duas três quatro cinco seis sete oito nove dez",
    "Russian": "ноль один/одна два/две три четыре пять шесть семь восемь девять десять",
    "Spanish": "cero un/una/uno dos tres cuatro cinco seis siete ocho nueve diez",
    "Swedish": "noll ett två tre fyra fem sex sju åtta nio tio",
    "Turkish": "sıfır bir iki üç dört beş altı yedi sekiz dokuz",  # noqa: RUF001
    "Vietnamese": "không một hai ba bốn năm sáu bảy tám chín mười",
}
_WORD = r"[^\W\d_]+"
_NOT_ASCII = r"[^\x00-\x7f]"
# Unicode gives the form that is used for counting no value before version 15.1.
_CHINESE_TWO = ("两", "二")


def foreign_numerals(text: str) -> Iterator[int]:
    """The values of number words such as "tres", and of characters that are numbers, as in Chinese or Arabic."""
    values = _values()
    yield from (values[word] for word in re.findall(_WORD, text.lower()) if word in values)
    for character in re.findall(_NOT_ASCII, text.replace(*_CHINESE_TWO)):
        number = unicodedata.numeric(character, -1)
        if number in range(11):
            yield int(number)


@cache
def _values() -> dict[str, int]:
    return {
        form: value
        for numbers in _SPELLED.values()
        for value, forms in enumerate(numbers.split())
        for form in forms.split("/")
    }
