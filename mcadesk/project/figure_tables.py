"""Figures as plain values: flat tables in a recipe, and pages with panels in a project file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from mcadesk.errors import UserError, unknown
from mcadesk.messages import tr
from mcadesk.project.figure import Figure, Page, Plot, kind_of
from mcadesk.project.figure_settings import SETTINGS_OF_KIND, only_fields, settings_type
from mcadesk.study.recipe.schema import from_plain, to_plain

T = TypeVar("T")
_KEYS = {"view", *(key for kind in SETTINGS_OF_KIND.values() for key in vars(kind())), *vars(Page())}


def figures_of_tables(tables: object, analysis: str = "") -> tuple[Figure, ...]:
    """From the `[figures.NAME]` tables of a recipe."""
    if not isinstance(tables, Mapping) or not all(isinstance(table, Mapping) for table in tables.values()):
        raise UserError(tr("“figures” must hold a table of settings for each figure, such as [figures.categories]."))
    return tuple(figure_of_table(str(name), table, analysis) for name, table in tables.items())


def figure_of_table(name: str, table: Mapping[str, Any], analysis: str = "") -> Figure:
    """Each key goes to the page or to the kind's settings. One that only other kinds have is ignored."""
    for key in table:
        if key not in _KEYS:
            raise unknown("setting", str(key), sorted(_KEYS), f"under [figures.{name}]")
    values = _implied(table) | dict(table)
    try:
        kind = from_plain(str, table.get("view", kind_of(name)))
        settings = from_plain(settings_type(kind), only_fields(settings_type(kind), values))
        return Figure(name, (Plot(analysis, kind, settings),), from_plain(Page, only_fields(Page, values)))
    except UserError as error:
        raise UserError(tr("In the figure “{name}”: {error}", name=name, error=error)) from error


def _implied(table: Mapping[str, Any]) -> dict[str, Any]:
    """What the keys that all kinds shared in 0.1.0 mean for the kinds that now have a setting of their own."""
    joined, grouped = table.get("joined"), table.get("group_variable") or table.get("colour_variable")
    return {
        "all_categories": table.get("show") == "all",
        "all_names": table.get("show") == "all",
        "class_categories": table.get("supplementary", True),
        "non_response": table.get("passive", False),
        "join_groups": isinstance(joined, list | tuple) and grouped in joined,
        "curve_variable": table.get("group_variable", ""),
        "variable_panels": table.get("panels", False),
    }


def table_of(figure: Figure) -> dict[str, Any]:
    """Of a figure with one panel, without its defaults."""
    view = {} if figure.kind == kind_of(figure.name) else {"view": figure.kind}
    return view | to_plain(figure.settings) | to_plain(figure.page)


def from_plain_with_figures(kind: type[T], plain: Mapping[str, Any]) -> T:
    """As `from_plain`, for a dataclass with `figures`. The class of a panel's settings depends on its kind."""

    def panel(table: Mapping[str, Any]) -> Plot:
        bare = from_plain(Plot, {**table, "settings": {}})
        return replace(bare, settings=from_plain(settings_type(bare.kind), table["settings"]))

    figures = tuple(
        replace(from_plain(Figure, {**figure, "panels": ()}), panels=tuple(map(panel, figure["panels"])))
        for figure in plain["figures"]
    )
    return replace(from_plain(kind, {**plain, "figures": ()}), figures=figures)  # type: ignore[type-var]
