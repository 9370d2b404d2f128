"""What findings call variables and categories."""

from collections.abc import Sequence

from mcadesk.errors import listing
from mcadesk.study.labels import labels_of, shown_name
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results


def question_name(prepared: Prepared, variable: str) -> str:
    """Its short name, without the closing mark that would clash with the sentence around it."""
    title = prepared.title(variable)
    return title.rstrip(" \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}?!:;.,") or title


def answer_name(prepared: Prepared, variable: str, category: str) -> str:
    return prepared.labels(variable).get(category) or shown_name(category)


def category_names(results: Results, keys: Sequence[CategoryKey], most: int = 3) -> str:
    """A list of them, as the maps label them."""
    labels = labels_of(results)
    return listing([labels[key] for key in keys], most)
