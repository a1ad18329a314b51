"""Scores and posteriors: exact where that is affordable, and never a false 0."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

JSON_DIGITS = 1000
# Unreduced digits up to which a product is multiplied out. Python will not print an integer past 4,300.
_EXACT_DIGITS = 4000
_NEAR = 1e-9
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Factor(NamedTuple):
    """(numerator / denominator) ** exponent. 0/0 counts as 0."""

    numerator: int
    denominator: int
    exponent: int = 1


class Number:
    """A non-negative value, known by its natural log and, on demand, as a fraction."""

    def __init__(self, log: float, exact: Callable[[], Fraction | None]) -> None:
        self.log = log
        self._exact = exact

    @classmethod
    def of(cls, value: Fraction) -> "Number":
        return cls(math.log(value.numerator) - math.log(value.denominator) if value else -math.inf, lambda: value)

    @cached_property
    def fraction(self) -> Fraction | None:
        """The exact value, or None where it has thousands of digits."""
        return Fraction(0) if self.is_zero else self._exact()

    @property
    def is_zero(self) -> bool:
        return self.log == -math.inf

    def __float__(self) -> float:
        return math.exp(self.log)

    def short_fraction(self, digits: int) -> Fraction | None:
        """The exact value, if neither of its parts has more than so many digits."""
        if self.log < -(digits + 1) * math.log(10) and not self.is_zero:
            return None
        value = self.fraction
        return value if value is not None and max(value.numerator, value.denominator) < 10**digits else None

    def text(self, digits: int = JSON_DIGITS) -> str:
        """A reduced fraction, or scientific notation past so many digits."""
        value = self.short_fraction(digits)
        return str(value) if value is not None else f"{self._decimal(15):.11e}"

    def decimal(self, places: int = 4, digits: int = 2) -> str:
        """Rounded half up, as by hand. A value that would show fewer significant `digits` is scientific."""
        if self.is_zero:
            return "0"
        value = self._decimal(40)
        if value.adjusted() < digits - 1 - places and value != round(value, places):
            return self.scientific()
        rounded = value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=60))
        return f"{rounded.normalize() if rounded == value else rounded:f}"

    def scientific(self, digits: int = 4) -> str:
        value = Context(prec=digits, rounding=ROUND_HALF_UP, Emin=-(10**15)).plus(self._decimal(40))
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{mantissa} × 10{superscript(int(exponent))}"

    def _decimal(self, precision: int) -> Decimal:
        context = Context(prec=precision, Emin=-(10**15))
        value = self.short_fraction(60)
        if value is not None:
            return context.divide(Decimal(value.numerator), Decimal(value.denominator))
        return context.exp(Decimal(self.log))


class Score(Number):
    """A product of factors."""

    def __init__(self, factors: Iterable[Factor]) -> None:
        self.factors = [factor for factor in factors if factor.exponent]
        if all(factor.numerator for factor in self.factors):
            log = math.fsum([times * (math.log(top) - math.log(bottom)) for top, bottom, times in self.factors])
        else:
            log = -math.inf
        # Not a method: that would be a cycle, and the collector would then hold up every few clicks.
        super().__init__(log, partial(_product, self.factors))


def winners(scores: Sequence[Score]) -> list[int]:
    """The places of the highest scores; none if all are zero. Near-ties are settled exactly."""
    top = max((score.log for score in scores), default=-math.inf)
    if top == -math.inf:
        return []
    best: list[int] = []
    for at, score in enumerate(scores):
        if is_near(score.log, top):
            order = _compare(score, scores[best[0]]) if best else 1
            if order >= 0:
                best = [at] if order else [*best, at]
    return best


def is_near(log: float, top: float) -> bool:
    """Whether rounding could hide the order of two logs. Also takes arrays."""
    return top - log <= _NEAR * (1 + abs(top))


def normalised(scores: Sequence[Score]) -> list[Number] | None:
    """The posteriors, or None when every score is zero."""
    live = [score for score in scores if not score.is_zero]
    if not live:
        return None
    top = max(score.log for score in live)
    total = top + math.log(math.fsum(math.exp(score.log - top) for score in live))
    exact_total = Number(total, partial(_sum, live))

    def exact(score: Score) -> Fraction | None:
        if len(live) == 1:
            return Fraction(1)
        return exact_total.fraction and (score.fraction or 0) / exact_total.fraction

    return [Number(score.log - total, partial(exact, score)) for score in scores]


def over_common_denominator(numbers: Sequence[Number], digits: int = 9) -> list[str] | None:
    """The numbers as 1/1058 and 8/1058, or None where that is too long to read."""
    fractions = [number.short_fraction(digits) for number in numbers]
    values = [value for value in fractions if value is not None]
    common = math.lcm(*(value.denominator for value in values))
    if len(values) < len(fractions) or common >= 10**digits:
        return None
    return [f"{value * common}/{common}" if value else "0" for value in values]


def plain(value: Fraction | int) -> str:
    """A count or a sum with α in it, as a person would write it: 23, 2.5 or 7/3."""
    if value.denominator == 1:
        return str(value.numerator)
    if 10**12 % value.denominator:
        return str(value)
    return f"{Decimal(value.numerator) / Decimal(value.denominator):f}"


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPT)


def _digits(factors: Iterable[Factor]) -> float:
    """The size of the unreduced denominator."""
    return sum([times * math.log10(bottom) for _, bottom, times in factors])


def _product(factors: Sequence[Factor]) -> Fraction | None:
    return Fraction(*_multiply(_powers(factors))) if _digits(factors) <= _EXACT_DIGITS else None


def _sum(scores: Sequence[Score]) -> Fraction | None:
    if sum(_digits(score.factors) for score in scores) > _EXACT_DIGITS:
        return None
    return Fraction(sum(score.fraction or 0 for score in scores))


def _powers(factors: Iterable[Factor]) -> Counter[int]:
    powers: Counter[int] = Counter()
    for top, bottom, times in factors:
        powers[top] += times
        powers[bottom] -= times
    return powers


def _multiply(powers: Counter[int]) -> tuple[int, int]:
    return (
        math.prod(base**power for base, power in powers.items() if power > 0),
        math.prod(base**-power for base, power in powers.items() if power < 0),
    )


def _compare(one: Score, other: Score) -> int:
    # Cancelling shared factors first keeps a tie between huge products cheap.
    powers = _powers(one.factors)
    powers.subtract(_powers(other.factors))
    top, bottom = _multiply(powers)
    return (top > bottom) - (top < bottom)
