"""The names of colours."""

import colorsys
import re

# Each name with the hue, in degrees, at which it ends.
_HUES = {"red": 15, "orange": 46, "yellow": 70, "green": 170, "blue": 255, "purple": 300, "pink": 345}


def colour_name(code: str) -> str:
    """The everyday name of "#RRGGBB". Empty for white, grey and black, which mark nothing."""
    if not re.fullmatch(r"#[0-9A-Fa-f]{6}", code):
        return ""
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(part / 255 for part in bytes.fromhex(code[1:])))
    if saturation < 0.08 or brightness < 0.3:
        return ""
    if saturation < 0.5 and 40 < hue * 360 < 70:
        return "yellow"  # A pale gold.
    return next((name for name, end in _HUES.items() if hue * 360 < end), "red")
