"""Speed and memory. Each module here with `run(arguments) -> list[Figure]` is a benchmark; see `./run benchmark -h`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str
    at_most: float | None = None

    @property
    def holds(self):
        return self.at_most is None or self.value <= self.at_most

    def __str__(self):
        target = "" if self.at_most is None else f"  (at most {self.at_most:g}: {'met' if self.holds else 'MISSED'})"
        return f"{self.work:<76} {self.value:>9.3g} {self.unit}{target}"


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]
