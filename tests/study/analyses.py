"""What the tests of the statistics share: data, a textbook MCA, and a comparison of whole analyses."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import mcadesk
from mcadesk.resources import FOLDER
from mcadesk.tables.registry import TABLES

EXAMPLES = FOLDER / "examples"
FIXTURES = Path(__file__).parents[1] / "fixtures"
QUESTIONS = ["A", "B", "C", "D"]


@cache
def case(name):
    return mcadesk.analyse(FIXTURES / "cases" / name / "recipe.toml")


def wg93(altered=False):
    """The altered one has gaps and a survey weight."""
    path = FIXTURES / "data" / "wg93_altered.csv" if altered else EXAMPLES / "wg93.csv"
    return pd.read_csv(path, dtype=dict.fromkeys([*QUESTIONS, "sex", "age", "edu"], str))


def survey(rows, seed=0):
    """Four questions that follow two traits, a group `g` that follows the first, and one, `h`, that follows none."""
    random = np.random.default_rng(seed)
    traits = random.normal(size=(2, rows))
    loadings = {"A": (1.6, 1.1), "B": (1.5, -1.2), "C": (1.4, 1.1), "D": (1.3, -1.0), "g": (1, 0), "h": (0, 0)}
    codes = {name: np.digitize(row @ traits + random.normal(size=rows), [-0.8, 0.6]) for name, row in loadings.items()}
    return pd.DataFrame({name: pd.Categorical.from_codes(values, list("abc")) for name, values in codes.items()})


@dataclass
class Textbook:
    eigenvalues: np.ndarray
    categories: pd.DataFrame
    individuals: np.ndarray
    distances: np.ndarray


def textbook(frame, weights, passive=(), in_class=None):
    """The singular values of the whole indicator table, as Le Roux and Rouanet define them."""
    indicator = pd.concat({name: pd.get_dummies(frame[name]) for name in frame}, axis=1).astype(float)
    indicator = indicator.loc[:, (weights @ indicator > 0) & ~indicator.columns.isin(list(passive))]
    masses = (weights @ indicator).to_numpy() / weights.sum() / frame.shape[1]
    p = weights if in_class is None else weights * in_class
    p = p / p.sum()
    profiles = (indicator - p @ indicator).to_numpy() / frame.shape[1] / np.sqrt(masses)
    _, singular, vectors = np.linalg.svd(np.sqrt(p)[:, None] * profiles, full_matrices=False)
    vectors, singular = vectors[singular > 1e-6].T, singular[singular > 1e-6]
    categories = pd.DataFrame(vectors * singular / np.sqrt(masses)[:, None], indicator.columns)
    return Textbook(singular**2, categories, profiles @ vectors, (profiles**2).sum(axis=1))


def by_category(analysis, table="categories"):
    return analysis.table(table).set_index(["variable", "category"])


def assert_same_tables(first, second, names=None, ignoring=()):
    """Rows and columns may come in any order. `ignoring` lists keys of columns."""
    ignoring = [*ignoring, "recurrence"]  # Like the test of the axes, it comes from random draws.
    # Who answered what describes the file: all its rows, and its questions in their order.
    for name in sorted(set(names or first.tables) - {"chance", "answering"}):
        frames = []
        for analysis in (first, second):
            table, frame = TABLES[name].build(analysis.results), analysis.table(name)
            keys = [column.key for column in table.columns[: table.key_columns] if column.key not in ignoring]
            frames.append(frame.drop(columns=list(ignoring), errors="ignore").set_index(keys).sort_index())
        pd.testing.assert_frame_equal(*frames, check_like=True, check_dtype=False, rtol=1e-7, atol=1e-8, obj=name)
