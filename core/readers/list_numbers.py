"""The number of an item in a list, as it is shown."""

_ROMAN = [(100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")]


def spelt(number: int, first: str) -> str:
    """`first` is how such a list writes one: 1, 01, a, A, i or I."""
    text = str(number).zfill(2 if first == "01" else 1)
    if first in ("a", "A") and 0 < number < 400:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif first in ("i", "I") and 0 < number < 400:
        text = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if first.isupper() else text
