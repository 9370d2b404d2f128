"""Small questionnaires for the tests of the codebook."""

import numpy as np
import pandas as pd

from mcadesk.codebook.proposing import Questionnaire
from mcadesk.data.readers.frames import from_frame
from mcadesk.study.proposal.preparations import proposed_analysis
from mcadesk.study.recipe.keys import Recipe

AGREE = ["Strongly disagree", "Disagree", "Agree", "Strongly agree"]


def dataset_of(columns):
    return from_frame(pd.DataFrame(columns), Recipe().import_options)


def codebook_of(columns):
    return Questionnaire(dataset_of(columns)).codebook


def first_analysis(columns):
    return proposed_analysis(Questionnaire(dataset_of(columns)), Recipe())


def drawn(answers, rows=300, seed=0):
    return np.random.default_rng(seed).choice(np.array(answers, dtype=object), rows)


def battery(stem, items, rows=300, seed=0, answers=AGREE):
    """Questions that follow one trait."""
    random = np.random.default_rng(seed)
    trait, bounds = random.normal(size=rows), np.linspace(-1, 1, len(answers) - 1)
    steps = np.array(answers, dtype=object)
    return {f"{stem} [Item {n}]": steps[np.digitize(trait + random.normal(size=rows), bounds)] for n in range(items)}
