"""Make the tutorial's two files: `python -m docs.scripts.examples`.

Nobody answered the form. Each invented student has two hidden traits, how much they go out and how much they study,
and their answers follow from these and from chance.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

EXAMPLES = Path(__file__).parents[2] / "resources" / "examples"
SEED, PEOPLE, REFUSALS, DROP_OUTS = 7, 412, 4, 14

OFTEN = ("Never", "Sometimes", "Often")
AGREEMENT = ("Disagree", "Neither agree nor disagree", "Agree")
AGES = ("18-19", "20-21", "22-24", "25-29", "30-49")
# Each item has its pull on going out and on studying.
HABITS = {
    "Go to parties": (1.5, -0.1),
    "Eat out with friends": (1.3, 0.1),
    "Stay in all weekend": (-1.3, 0.1),
    "Work in the library": (0.1, 1.2),
    "Skip lectures": (0.2, -1.1),
}
OPINIONS = {
    "I make friends easily": (1.2, 0.1),
    "I prefer quiet evenings": (-1.3, 0.1),
    "Good marks matter to me": (0.0, 1.2),
    "My course bores me": (0.0, -1.1),
}
CLUBS = {
    "Sports team": (0.9, -0.1),
    "Student union": (0.8, 0.3),
    "Study group": (0.2, 1.0),
    "Gaming club": (-0.5, -0.5),
}
RARE_CLUB = "Choir"
COMMENTS = (
    "The library should stay open later.",
    "Rents are too high, so I commute for two hours a day.",
    "More events for people who don't drink, please",
    "Hard to meet anyone outside my course.",
    "Good luck with your dissertation!",
    "I work evenings, which wasn't asked about.",
    "Too many deadlines in the same week",
    "The sports hall is always full.",
    "I would join a club if they met at lunchtime.",
    "Lectures at eight in the morning are too early.",
    "We need somewhere quiet to eat.",
    "Will you share the results?",
)


def student_form() -> pd.DataFrame:
    random = np.random.default_rng(SEED)
    traits = random.normal(size=(PEOPLE, 2))

    def leaning(pull: tuple[float, float]) -> np.ndarray:
        return traits @ pull + random.normal(size=PEOPLE)

    def answers(pull: tuple[float, float], choices: tuple[str, ...], shares: tuple[float, ...] = ()) -> np.ndarray:
        scores = leaning(pull)
        cuts = np.cumsum(shares or random.dirichlet([30] * len(choices)))[:-1]
        return np.array(choices, dtype=object)[np.searchsorted(np.quantile(scores, cuts), scores)]

    def some(count: int) -> np.ndarray:
        return random.choice(PEOPLE, count, replace=False)

    seconds = np.cumsum(random.exponential(2400, PEOPLE)).round()
    times = pd.Timestamp("2025-03-03 09:00") + pd.to_timedelta(seconds, unit="s")
    form = {"Timestamp": times.strftime("%Y/%m/%d %H:%M:%S"), "Do you agree to take part in this survey?": "Yes"}
    for item, pull in HABITS.items():
        form[f"During term, how often do you do the following? [{item}]"] = answers(pull, OFTEN)
    for item, pull in OPINIONS.items():
        form[f"How far do you agree with these statements? [{item}]"] = column = answers(pull, AGREEMENT)
        column[some(random.integers(6, 14))] = "Don't know"
    ticks = np.column_stack([leaning(pull) > 0.7 for pull in CLUBS.values()])
    ticks = np.column_stack([ticks, np.isin(np.arange(PEOPLE), some(17))])
    form["Which of these do you belong to? (Tick all that apply)"] = [
        ", ".join(club for club, ticked in zip([*CLUBS, RARE_CLUB], row, strict=True) if ticked) or "None of these"
        for row in ticks
    ]
    form["What is your gender?"] = answers((0, 0.15), ("Man", "Woman"), (0.44, 0.56))
    form["What is your gender?"][some(9)] = "Prefer not to say"
    form["How old are you?"] = answers((-0.1, 0.6), AGES, (0.36, 0.34, 0.2, 0.07, 0.03))
    form["What do you study?"] = answers((-0.1, 0.5), ("Business", "Arts", "Science", "Medicine"))
    form["Where do you live during term?"] = answers((0.8, 0), ("With parents", "Alone", "Shared flat", "Student hall"))
    form["Any other comments?"] = comments = np.full(PEOPLE, "", dtype=object)
    comments[some(len(COMMENTS))] = COMMENTS

    table = pd.DataFrame(form)
    leavers = some(REFUSALS + DROP_OUTS)
    table.iloc[leavers[:REFUSALS], 1] = "No"
    table.iloc[leavers[:REFUSALS], 2:] = ""
    for row in leavers[REFUSALS:]:
        table.iloc[row, random.integers(4, 8) :] = ""
    return table


def weigh_hobbies(path: Path) -> None:
    """The published data have no weight. This one, for practice, gives men and women the same total."""
    cases, about = pyreadstat.read_sav(str(path), user_missing=True)
    cases["weight"] = len(cases) / 2 / cases.groupby("sex")["sex"].transform("size")
    pyreadstat.write_sav(
        cases,
        str(path),
        file_label=about.file_label or "",
        column_labels=about.column_names_to_labels | {"weight": "Weight (for practice)"},
        variable_value_labels=about.variable_value_labels,
        missing_ranges=about.missing_ranges,
        variable_measure=about.variable_measure | {"weight": "scale"},
        variable_format=about.original_variable_types | {"weight": "F6.4"},
        compress=True,
    )


if __name__ == "__main__":
    student_form().to_csv(EXAMPLES / "student_life.csv", index=False, lineterminator="\n")
    weigh_hobbies(EXAMPLES / "hobbies.sav")
