"""An explanation as the lines that a teacher would write. The panel, the clipboard and the terminal all show these."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.explain.explanation import Explanation
from engine.methods.bayes.exact import Bayes, Term
from engine.methods.lesk.overlap import Lesk, Overlap
from engine.methods.scores import Factor, Number, Score, over_common_denominator, plain, superscript
from engine.support.wording import counted, listed, quoted

# Up to these sizes everything is in view, and keeps the user's own order.
_FEW_SENSES = 3
_FEW_FEATURES = 6
_READABLE_DIGITS = 10


class WorkingCell(NamedTuple):
    text: str
    aside: str = ""  # the decimal, or the log
    is_zero: bool = False
    share: float | None = None  # a posterior's bar


class Line(NamedTuple):
    """One line of a Bayes table, which has a cell for each sense."""

    kind: str  # prior, feature, absent, score, common or posterior
    label: str
    term: Term | None = None


class Working:
    """One Bayes table. Cells are made on demand, since only a few of 40 senses by 200 features are in view."""

    def __init__(self, bayes: Bayes, logs: bool = False, guide: Bayes | None = None) -> None:
        """`guide` is the Bayes that orders the features and tied senses, so that two tables can line up."""
        self.bayes, self.logs = bayes, logs
        tally, guide = bayes.tally, guide or bayes
        self.senses = list(range(len(tally.senses)))
        if len(self.senses) > _FEW_SENSES:
            self.senses.sort(key=lambda at: (-bayes.scores[at].log, -guide.scores[at].log))
        terms = list(tally.terms)
        if len(terms) > _FEW_FEATURES:
            terms.sort(key=lambda term: -guide.leanings[term.feature][1])
        self.factors = [Line("prior", "prior")]
        for term in terms:
            label = f"{term.feature} ×{term.times}" if term.times > 1 else term.feature
            self.factors.append(Line("feature", label, term))
        if absent := sum(tally.absent[0].values()) if tally.absent else 0:
            self.factors.append(Line("absent", f"{absent:,} absent"))
        self.results = [Line("score", "score")]
        if self._common_denominator:
            self.results.append(Line("common", "compare"))
        if bayes.posteriors:
            self.results.append(Line("posterior", "posterior"))

    @property
    def title(self) -> str:
        alpha = self.bayes.alpha
        return "Naive Bayes, " + ("unsmoothed" if not alpha else "add-one" if alpha == 1 else f"α = {plain(alpha)}")

    @property
    def subtitle(self) -> str:
        tally = self.bayes.tally
        model = "" if tally.model.name == "multinomial" else f"{tally.model.name}, "
        return f"{model}V = {tally.vocabulary:,}" + (", natural logs" if self.logs else "")

    def cell(self, line: Line, sense: int) -> WorkingCell:
        bayes = self.bayes
        if line.term:
            count, times = line.term.counts[sense], line.term.times
            text = self._ratio(count, sense)
            return self._factor(
                f"({text}){superscript(times)}" if times > 1 else text, [bayes.likelihood(count, sense, times)]
            )
        if line.kind == "prior":
            prior = bayes.tally.priors[sense]
            return self._factor(f"{prior.numerator}/{prior.denominator}", [prior])
        if line.kind == "absent":
            return self._factor("∏(1 − p)", bayes.absent_factors(sense))
        if line.kind == "common":
            return WorkingCell(self._common_denominator[sense])
        if line.kind == "posterior" and bayes.posteriors:
            posterior = bayes.posteriors[sense]
            return WorkingCell(*_fraction_and_decimal(posterior, 7, 6), share=float(posterior))
        score = bayes.scores[sense]
        text, aside = _fraction_and_decimal(score, _READABLE_DIGITS, 8)
        return WorkingCell(text, _log(score) if self.logs else aside, score.is_zero)

    def formula(self, line: Line, sense: int) -> str:
        """A cell's substitution in full, as (2+1)/(9+14) = 3/23."""
        if line.kind == "absent":
            factors = self.bayes.absent_factors(sense)
            product = " × ".join(f"({top}/{bottom}){superscript(times)}" for top, bottom, times in factors[:8])
            return f"{product} × …" if len(factors) > 8 else product
        if not line.term:
            return self.cell(line, sense).text
        count, alpha = line.term.counts[sense], self.bayes.alpha
        size, outcomes = self.bayes.tally.denominator(sense)
        given = f"P({line.term.feature} | {self.bayes.tally.senses[sense]})"
        if not alpha:
            return f"{given} = {count}/{size}"
        added = str(outcomes) if alpha == 1 else f"{plain(alpha)}×{outcomes}"
        result = f"{_bracketed(count + alpha)}/{_bracketed(size + alpha * outcomes)}"
        return f"{given} = ({count}+{plain(alpha)})/({size}+{added}) = {result}"

    @property
    def verdict(self) -> str:
        if not any(self.bayes.tally.rows):
            return "No winner: there are no other training rows"
        return verdict(self.bayes.winners, "every score is 0")

    @cached_property
    def notes(self) -> list[str]:
        """Why a score is zero, and what was left out."""
        bayes, tally, notes = self.bayes, self.bayes.tally, []
        if not any(tally.rows):
            return ["Label a few other rows to see Bayes worked."]
        zeros = [at for at in self.senses if bayes.scores[at].is_zero]
        for at in zeros[:_FEW_SENSES]:
            notes.append(f"{tally.senses[at]} is 0: {zero_cause(bayes, at)}.")
        if len(zeros) > _FEW_SENSES:
            notes.append(f"The score is also 0 for {counted(len(zeros) - _FEW_SENSES, 'more sense')}.")
        if not tally.terms and not tally.absent and bayes.winners:
            notes.append("No feature counts, so the priors decide.")
        if tally.dropped:
            notes.append(f"Dropped, as not in the vocabulary: {listed(tally.dropped, 6)}.")
        return notes

    def table(self) -> list[list[str]]:
        """Every cell as text, under a header."""
        rows = [["", *(self.bayes.tally.senses[at] for at in self.senses)]]
        for line in self.factors + self.results:
            cells = [self.cell(line, at) for at in self.senses]
            rows.append([line.label, *(f"{cell.text} ({cell.aside})" if cell.aside else cell.text for cell in cells)])
        return rows

    @cached_property
    def _common_denominator(self) -> list[str]:
        scores = self.bayes.scores
        common = over_common_denominator(scores) if len(scores) <= 2 * _FEW_SENSES else None
        return common if common and common != [score.text() for score in scores] else []

    def _ratio(self, count: int, sense: int) -> str:
        return _likelihood_text(count, self.bayes.alpha, *self.bayes.tally.denominator(sense))

    def _factor(self, text: str, factors: list[Factor]) -> WorkingCell:
        return WorkingCell(text, *_decimal_or_log(tuple(factors), self.logs))


def zero_cause(bayes: Bayes, sense: int, most_named: int = 3) -> str:
    """Why a sense scores 0, or nothing if it does not."""
    if not bayes.scores[sense].is_zero:
        return ""
    if not bayes.tally.rows[sense] and not bayes.tally.priors[sense].numerator:
        return "it has no training rows, so its prior is 0 (and 0/0 counts as 0)"
    if not bayes.tally.priors[sense].numerator:
        return "its prior is 0"
    if features := bayes.zero_features(sense):
        return f"{quoted(features, most_named)} never {'occurs' if len(features) == 1 else 'occur'} with it"
    return "a word that is in every one of its rows is absent"


def lesk_title(lesk: Lesk) -> str:
    return "Lesk" if lesk.variant == "simplified" else f"Lesk, {lesk.variant}"


def lesk_sources(lesk: Lesk) -> str:
    """Which context and which signature were compared."""
    context = (
        f"the glosses of the {lesk.context_source}" if lesk.variant == "original" else f"the {lesk.context_source}"
    )
    until = " (until every sense has a gloss)" if lesk.signature_source == "training rows" else ""
    if lesk.variant == "original" and not lesk.neighbours:
        return "Give the context words glosses under Senses, or install WordNet from Tools > Add-ons."
    return f"Compares {context} with each sense’s {lesk.signature_source}{until}."


def lesk_verdict(lesk: Lesk) -> str:
    unglossed = lesk.variant == "original" and not lesk.neighbours
    return verdict(lesk.winners, "no context word has a gloss" if unglossed else "nothing overlaps")


def lesk_table(lesk: Lesk) -> list[list[str]]:
    """Each sense's score and overlap, under a header, leading senses first where there are many."""
    return [["Sense", "Score", "Overlap"], *(lesk_line(lesk, at) for at in lesk_order(lesk))]


def lesk_line(lesk: Lesk, sense: int) -> list[str]:
    return [lesk.senses[sense], _weight(lesk.scores[sense]), ", ".join(map(_overlap_text, lesk.overlaps[sense]))]


def lesk_order(lesk: Lesk) -> list[int]:
    order = range(len(lesk.senses))
    return sorted(order, key=lambda at: -lesk.scores[at]) if len(order) > _FEW_SENSES else list(order)


def comparison(explanation: Explanation) -> tuple[bool, str]:
    """Whether the methods that reach a verdict disagree, and a sentence that says so."""
    verdicts = {
        "smoothed Bayes": explanation.smoothed.winners,
        "unsmoothed Bayes": explanation.unsmoothed.winners,
        "Lesk": explanation.lesk.winners,
    }
    by_winners: dict[tuple[str, ...], list[str]] = {}
    for name, winners in verdicts.items():
        if winners:
            by_winners.setdefault(tuple(winners), []).append(name)
    claims = [
        f"{senses[0] if len(senses) == 1 else 'a tie'} by {listed(names)}" for senses, names in by_winners.items()
    ]
    if len(by_winners) > 1:
        # A tie contradicts no method that picks one of the tied senses.
        disagree = not set.intersection(*map(set, by_winners))
        return disagree, f"The methods {'disagree' if disagree else 'differ'}: {'; '.join(claims)}."
    agreeing = next(iter(by_winners.values()), [])
    if len(agreeing) < 2:
        return False, ""
    who = "all three methods" if len(agreeing) == len(verdicts) else listed(agreeing)
    return False, f"{who[0].upper()}{who[1:]} agree."


def verdict(winners: Sequence[str], why_none: str) -> str:
    if not winners:
        return f"No winner: {why_none}"
    if len(winners) > 1:
        return f"A tie: {listed(winners, 4)}"
    return f"Sense {winners[0]} wins" if winners[0].isdecimal() else f"{winners[0]} wins"


@lru_cache(maxsize=4096)
def _decimal_or_log(factors: tuple[Factor, ...], logs: bool) -> tuple[str, bool]:
    value = Score(factors)
    return _log(value) if logs else "" if value.is_zero else _decimal(value, 6), value.is_zero


def _fraction_and_decimal(number: Number, digits: int, most: int) -> tuple[str, str]:
    fraction = number.short_fraction(digits)
    if fraction is None:
        return _decimal(number, most), ""
    return str(fraction), _decimal(number, most) if fraction.denominator > 1 else ""


def _decimal(number: Number, most: int) -> str:
    """Four places, and up to `most` for a small value, since the scientific form is harder to compare."""
    if -math.inf < number.log < math.log(0.00001):
        return number.scientific()
    return number.decimal(4 if number.log > math.log(0.01) else 6 if number.log > math.log(0.001) else most)


def _log(number: Number) -> str:
    return "−∞" if number.is_zero else f"{number.log:.4f}".replace("-", "−")


@lru_cache(maxsize=4096)
def _likelihood_text(count: int, alpha: Fraction, size: int, outcomes: int) -> str:
    return f"({count}+{plain(alpha)})/{_bracketed(size + alpha * outcomes)}" if alpha else f"{count}/{size}"


def _bracketed(value: Fraction) -> str:
    text = plain(value)
    return f"({text})" if "/" in text else text


def _overlap_text(overlap: Overlap) -> str:
    if overlap.neighbour:
        return f"{overlap.text} (from {overlap.neighbour})"
    return overlap.text if overlap.weight == 1 else f"{overlap.text} ({_weight(overlap.weight)})"


def _weight(weight: float) -> str:
    return str(weight) if isinstance(weight, int) else f"{weight:.3f}"
