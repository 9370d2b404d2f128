"""Where constraints explain the axes: their own points, and the people at their actual answers."""

from dataclasses import replace

from mcadesk.study.methods.base import Capability
from mcadesk.study.methods.giving import GivesConstraint
from mcadesk.study.pipeline.steps import Steps
from mcadesk.study.recipe.keys import Names
from mcadesk.study.results import Results


def explains(results: Results) -> bool:
    return results.provides(Capability.CONSTRAINT) and results.recipe.constraint.kind == "explained"


def explaining_factors(results: Results) -> Names:
    """Constraints that are taken out have no place: they all lie at the centre."""
    return tuple(factor.name for factor in results.fit.settings.factors) if explains(results) else ()


def explaining_numbers(results: Results) -> Names:
    return tuple(number.name for number in results.fit.settings.numbers) if explains(results) else ()


def as_answered(results: Results) -> Results:
    """The same axes with everyone at their `projected` place, for their points and the means and spread of groups."""

    def build() -> Results:
        fit = results.fit_as(GivesConstraint).as_answered()
        return replace(results, prepared=replace(results.prepared, steps=Steps()), fit=fit)

    return results.steps.get("as answered", (results.fit, results.recipe), build) if explains(results) else results
