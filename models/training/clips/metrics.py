"""What came of each throw that a camera was shown, and of everything else that it was shown."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median


@dataclass
class Metrics:
    results: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    cpu_seconds: float = 0

    def add(self, result: str, note: str = "") -> None:
        self.results[result] += 1
        self.notes += [f"{note}: {result}"] if note else []

    def take_in(self, other: "Metrics") -> None:
        self.results += other.results
        self.delays += other.delays
        self.notes += other.notes
        self.cpu_seconds += other.cpu_seconds

    def report(self, title: str) -> None:
        """Prints what went amiss since the last report, and the totals so far."""
        counts = "; ".join(f"{result}: {count}" for result, count in sorted(self.results.items()))
        delays = self.delays or [0]
        delay = f"Median delay {median(delays):.2f} s, longest {max(delays):.2f} s."
        print(
            *self.notes,
            f"{title}. {counts}. {delay} {self.cpu_seconds:.0f} s of CPU.",
            sep="\n",
            flush=True,
        )
        self.notes.clear()
