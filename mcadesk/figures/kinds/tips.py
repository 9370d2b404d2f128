"""What hovering over a point tells."""

import numpy as np

from mcadesk.core.arrays import Ints
from mcadesk.figures.kinds.plane import Plane
from mcadesk.figures.scene import Tip
from mcadesk.figures.ticks import number
from mcadesk.study.categories import Categories
from mcadesk.study.inference.axis_tests import category_test_values
from mcadesk.study.labels import answer_label, shown_name
from mcadesk.study.pipeline.sample import STATUS_WORDS, Status

MOST_ANSWERS = 30
LONGEST_ANSWER = 70


def category_tip(plane: Plane, categories: Categories, mean_points: bool = False) -> Tip:
    def tip(index: int) -> tuple[str, str]:
        one = categories[np.array([index])]
        variable, name = one.keys[0]
        lines = [f"{one.roles[0].capitalize()} · weight {one.weights[0]:,.6g} ({100 * one.shares[0]:.1f} %)"]
        for column in plane.columns:
            figures = [
                ("mean point {}", one.means, 3) if mean_points else ("coordinate {}", one.coordinates, 3),
                ("contribution {} %", one.contributions, 1),
                ("cos² {}", one.cos2, 3),
                ("test value {}", category_test_values(plane.results, one), 1),
            ]
            known = [
                words.format(number(values[0, column], decimals))
                for words, values, decimals in figures
                if np.isfinite(values[0, column])
            ]
            lines.append(f"Axis {column + 1}: {' · '.join(known)}")
        return answer_label(plane.results.prepared.title(variable), shown_name(name)), "\n".join(lines)

    return tip


def person_tip(plane: Plane, rows: Ints) -> Tip:
    results = plane.results

    def tip(index: int) -> tuple[str, str]:
        row, dataset = int(rows[index]), results.dataset
        name = dataset[dataset.row_label].text(row) if dataset.row_label else ""
        coordinates = results.individuals.coordinates[row]
        facts = [f"axis {column + 1}: {number(coordinates[column], 3)}" for column in plane.columns]
        if results.recipe.weight and results.sample.analysed[row]:
            facts.append(f"weight {results.sample.weights[row]:,.6g}")
        lines = [" · ".join([STATUS_WORDS[Status(results.sample.status[row])].capitalize(), *facts])]
        variables = (*results.recipe.active, *results.recipe.supplementary)
        for variable in variables[:MOST_ANSWERS]:
            factor = results.prepared.factor(variable)
            answer = shown_name(factor.categories[factor.codes[row]])[:LONGEST_ANSWER]
            lines.append(answer_label(results.prepared.title(variable), answer))
        lines += [f"and {len(variables) - MOST_ANSWERS:,} more"] if len(variables) > MOST_ANSWERS else []
        return f"{name} (row {row + 1:,})" if name else f"Row {row + 1:,}", "\n".join(lines)

    return tip
