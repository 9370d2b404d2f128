"""The answers and the means that set a group of people apart."""

import numpy as np

from mcadesk.core.arrays import Floats, Mask
from mcadesk.core.sampling.significance import two_sided_p
from mcadesk.messages import keyed, tr, trn
from mcadesk.progress import Progress, silent
from mcadesk.study.inference.profile import Profile, profile_of
from mcadesk.study.results import Results
from mcadesk.tables import glossary
from mcadesk.tables.common import variable_columns
from mcadesk.tables.table import Column, Table, number, p_value, text

NOTABLE_TEST_VALUE = 1.96
MEAN = keyed("(mean)")


def profile_table(results: Results, rows_mask: Mask, progress: Progress = silent) -> Table:
    """Every answer and numeric variable, from the most over-represented to the most under-represented."""
    profile = profile_of(results, rows_mask, progress)
    size = trn(
        "{count:,} respondent, {share:.1f} % of the cloud.",
        "{count:,} respondents, {share:.1f} % of the cloud.",
        profile.rows,
        share=100 * profile.share,
    )
    note = " ".join([size, tr("Test values beyond ±1.96 are in bold."), method_note(profile)])
    return profiles_table(results, [profile], note)


def method_note(profile: Profile) -> str:
    test = (
        tr("Answers are tested by the hypergeometric law.")
        if profile.exact
        else tr("Tests follow from the sampling variance of each share.")
    )
    base = tr("The percentages of an answer are among those who answered, unless non-response is active.")
    return " ".join([base, test, tr(glossary.DESCRIPTIVE)])


def profiles_table(
    results: Results, profiles: list[Profile], note: str, names: Column | None = None, least: float = 0.0
) -> Table:
    """One profile under the other. `names` has a cell for each; lines whose test value is under `least` are dropped."""
    categories, numeric = profiles[0].categories, profiles[0].numeric
    keys = [*categories.keys, *((name, MEAN) for name in numeric)]
    tests = np.array([np.append(profile.test_values, profile.mean_test_values) for profile in profiles])
    order = np.argsort(-np.nan_to_num(tests).round(9), axis=1, kind="stable")
    which, rank = np.nonzero(np.abs(np.nan_to_num(np.take_along_axis(tests, order, axis=1))) >= least)
    line = order[which, rank]

    def cells(values: list[Floats], of_numbers: bool = False) -> Floats:
        padding = (len(categories), 0) if of_numbers else (0, len(numeric))
        return np.pad(np.array(values), ((0, 0), padding), constant_values=np.nan)[which, line]

    lines, values = [keys[k] for k in line], tests[which, line]
    columns = [] if names is None else [text(names.key, names.heading, names.values[which])]
    columns += variable_columns(results, [variable for variable, _ in lines], brief=True)
    columns.append(text("category", tr("Category"), [category for _, category in lines]))
    key_columns, tip = len(columns), tr("Of all who give this answer, the percentage who are in the group.")
    columns += [
        number("percent_in_group", tr("In the group (%)"), 100 * cells([p.shares for p in profiles]), 1),
        number("percent_overall", tr("Overall (%)"), 100 * cells([p.categories.shares for p in profiles]), 1),
        number("percent_of_category", tr("Of the category (%)"), 100 * cells([p.captured for p in profiles]), 1, tip),
    ]
    tip = tr("Positive where the group has more of it than the rest, negative where it has less.")
    columns.append(number("test_value", tr("Test value"), values, 1, tip, np.abs(values) > NOTABLE_TEST_VALUE))
    columns.append(p_value("p", "p", two_sided_p(values)))
    if numeric:
        columns.append(number("mean_in_group", tr("Mean in the group"), cells([p.means for p in profiles], True), 2))
        columns.append(number("mean_overall", tr("Mean overall"), cells([p.overall_means for p in profiles], True), 2))
    return Table(columns, note, key_columns, lines)
