"""Every control of the Look panel, in order. A figure offers those named after its settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from mcadesk.figures.parts.colouring import is_continuous
from mcadesk.figures.parts.plane import has_categories
from mcadesk.gui.dialogs.ticks import TickDialog, TickList
from mcadesk.gui.plot.choices import (
    MOST_LISTED,
    all_categories,
    all_headings,
    colour_schemes,
    grouping_variables,
    individuals,
    line_stops,
    mapped_variables,
    outlined_groups,
    partial_categories,
    scalings,
    starting_by_hand,
    typefaces,
)
from mcadesk.gui.plot.controls import Button, Choice, Control, Count, Number, Option, Words
from mcadesk.messages import marked, tr, trn
from mcadesk.project.figures.figure import PAGE_MM, Figure
from mcadesk.project.figures.figure_settings import (
    BootstrapMap,
    CategoryMap,
    Contributions,
    IndividualMap,
    JoinedCategories,
    NamedCategories,
    PlotSettings,
)
from mcadesk.project.figures.style import FONT_POINTS
from mcadesk.study.explaining import explains
from mcadesk.study.pipeline.sample import Status
from mcadesk.study.results import Results

MOST_PEOPLE = 1_000_000
WIDTHS = {90.0: marked("90 mm, one column"), 140.0: marked("140 mm, 1½ columns"), 190.0: marked("190 mm, two columns")}


def _chooser(title: str, counting: Callable[[int], str]) -> Callable[[], Control]:
    def choose(button: Button) -> None:
        ticks = TickList(button.choices, button.value)
        TickDialog(button.widget.window(), tr(title), ticks, button.changed.emit).open()

    return partial(Button, lambda value: f"{counting(len(value))}…" if value else tr("Choose…"), choose)


def _count_categories(count: int) -> str:
    return trn("{count:,} category", "{count:,} categories", count)


def _resetter(text: Callable[[Any], str]) -> Callable[[], Control]:
    return partial(Button, text, lambda button: button.changed.emit(None))


def _groups(results: Results, settings: PlotSettings) -> bool:
    """Whether the figure has groups. In the cloud of individuals, a variable must form them."""
    if not isinstance(settings, IndividualMap) or settings.group_variable:
        return True
    return settings.colour_variable in results.prepared and not is_continuous(results, settings.colour_variable)


def _has_lines(results: Results, settings: JoinedCategories | IndividualMap) -> bool:
    if isinstance(settings, JoinedCategories):
        return bool(settings.joined)
    return _groups(results, settings) and settings.join_groups and settings.mean_points and not settings.panels


def _leaves_some_out(results: Results, settings: NamedCategories | Contributions) -> bool:
    return settings.show != "all" if isinstance(settings, NamedCategories) else not settings.all_categories


def _hidden(settings: PlotSettings) -> int:
    return sum(edit.hidden for edit in settings.labels)


def _moved(settings: PlotSettings) -> int:
    return sum(bool(edit.offsets) for edit in settings.labels)


def _all_labels(figure: Figure, **changes: Any) -> Figure:
    for edit in figure.settings.labels:
        figure = figure.with_settings(figure.settings.with_label((edit.variable, edit.category), **changes))
    return figure


_SHOWS = {
    "auto": marked("Automatic"),
    "all": marked("All"),
    "contribution": marked("Above-average contribution"),
    "cos2": marked("By cos²"),
    "chosen": marked("Chosen by hand"),
}
_CONVENTIONS = {
    "indicator": marked("As in the tables"),
    "burt": marked("Burt table"),
    "adjusted": marked("Adjusted, as in ca"),
    "standard": marked("Standard, as in Stata"),
}
_SIZES = {"none": marked("Equal"), "weight": marked("By weight"), "contribution": marked("By contribution")}

# fmt: off
SECTIONS: dict[str, tuple[Option, ...]] = {
    marked("Questions"): (
        Option("all_questions", marked("All questions of the file"), marked("Also show those that are not active.")),
    ),
    marked("Categories"): (
        Option("scaling", marked("Scaling"), marked("How the two clouds are scaled against each other."), Choice,
               scalings),
        Option("convention", marked("Scaling"), marked("Draw the map on the scale of another program."), Choice,
               _CONVENTIONS, lambda r, s: r.fit.is_standard or s.convention != "indicator"),
        Option("partial_of", marked("Shown"), marked("Tick the categories whose partial points are drawn."),
               _chooser(marked("Categories to show"), _count_categories), offer=partial_categories),
        Option("show", marked("Name"),
               marked("Which categories get a label; left to itself, a crowded map filters by contribution."), Choice,
               _SHOWS, prepare=starting_by_hand),
        Option("least_cos2", marked("At least"),
               marked("The least cos² in this plane that earns a category its label."), partial(Number, 0, 1, 0.05, 2),
               when=lambda r, s: s.show == "cos2"),
        Option("chosen", marked("Chosen"), marked("Tick the categories that the figure should name."),
               _chooser(marked("Categories to name"), _count_categories), all_categories,
               lambda r, s: s.show == "chosen"),
        Option("colour_by", marked("Colour"), marked("What the colours show: groups of categories, or an amount."),
               Choice, colour_schemes),
        Option("size_by", marked("Size"), marked("What the area of a marker shows."), Choice, _SIZES),
        Option("joined", marked("Join"),
               marked("Draw a line through the categories of ordered variables, such as age."),
               _chooser(marked("Variables whose categories are joined"),
                        lambda n: trn("{count:,} variable", "{count:,} variables", n)),
               mapped_variables),
        Option("heading", marked("Heading"), marked("Draw the categories of one heading only."), Choice, all_headings,
               lambda r, s: (r.recipe.headings or s.heading) and not getattr(s, "heading_panels", False)),
        Option("heading_panels", marked("A panel for each heading"), marked("Show the headings side by side."),
               when=lambda r, s: r.recipe.headings),
        Option("curve_variable", marked("Variable"), marked("The variable whose categories get a normal curve."),
               Choice, partial(grouping_variables, nothing=marked("Highest η²"), numeric=False),
               lambda r, s: not s.variable_panels),
        Option("variable_panels", marked("A panel for each variable"),
               marked("Show the active variables side by side.")),
        Option("all_categories", marked("All active categories"),
               marked("Also name those that contribute less than the average.")),
        Option("best_only", marked("Only where strongest"),
               marked("Leave out a category that contributes more on other listed axes."), when=_leaves_some_out),
        Option("active", marked("Active"), marked("Show the active categories. Untick it to see only the others."),
               when=lambda r, s: r.recipe.supplementary or not s.active),
        Option("supplementary", marked("Supplementary"),
               marked("Show the supplementary variables, which do not shape the axes."),
               when=lambda r, s: r.recipe.supplementary),
        Option("constraints", marked("Constraints"), marked("Show their classes as points, and numbers as arrows."),
               when=lambda r, s: explains(r)),
        Option("passive", marked("Passive"), marked("Show the passive categories, such as non-response."),
               when=lambda r, s: r.fit.passive_count),
        Option("edge_arrows", marked("Far points at the edge"),
               marked("Draw a few points that lie far from the rest as arrows at the edge, with their coordinates."),
               when=lambda r, s: not s.crop),
        Option("others", marked("Unnamed ones in grey"),
               marked("Keep the categories without a label on the map, faintly."), when=_leaves_some_out),
    ),
    marked("Individuals"): (
        Option("colour_variable", marked("Colour"), marked("The variable that gives each individual a colour."), Choice,
               partial(grouping_variables, nothing=marked("One colour"), numeric=True), lambda r, s: r.has_individuals),
        Option("supplementary_individuals", marked("Supplementary individuals"),
               marked("Show the individuals who are placed in the cloud without shaping it."),
               when=lambda r, s: r.has_individuals and r.sample.tally[Status.SUPPLEMENTARY]),
        Option("class_categories", marked("Supplementary means"),
               marked("Show the mean points of the supplementary categories within the class."),
               when=lambda r, s: r.class_specific and r.recipe.supplementary and not _groups(r, s)),
        Option("named", marked("Name"), marked("Tick the individuals that the figure should mark and name."),
               _chooser(marked("Individuals to name"),
                        lambda n: trn("{count:,} individual", "{count:,} individuals", n)),
               individuals, lambda r, s: r.sample.placed.sum() <= MOST_LISTED and not (s.panels and _groups(r, s))),
        Option("projected", marked("At their actual answers"),
               marked("Untick it to put people where the constraints predict their answers."),
               when=lambda r, s: explains(r)),
        Option("contours", marked("Density contours"),
               marked("Outline the densest quarter, half, three quarters and 95 %.")),
    ),
    marked("Groups"): (
        Option("group_variable", marked("Variable"),
               marked("The variable whose categories get mean points and ellipses."), Choice,
               partial(grouping_variables, nothing=marked("As the colour"), numeric=False)),
        Option("mean_points", marked("Mean points"), marked("Mark the weighted mean of each group."), when=_groups),
        Option("join_groups", marked("Join them in order"),
               marked("Draw a line through the mean points of an ordered variable."),
               when=lambda r, s: _groups(r, s) and s.mean_points and not s.panels),
        Option("concentration", marked("Concentration ellipses"),
               marked("Show how widely each group is spread: an ellipse holds about 86 % of it."), when=_groups),
        Option("confidence", marked("Confidence ellipses"),
               marked("Show how precisely each mean point is known: an ellipse shrinks as the group grows."),
               when=_groups),
        Option("level", marked("Level"), marked("How often such a region would hold the population’s point."),
               partial(Number, 50, 99.9, 1, 1, marked(" %"), times=100),
               when=lambda r, s: isinstance(s, BootstrapMap) or (_groups(r, s) and s.confidence)),
        Option("hulls", marked("Convex hulls"), marked("Outline each group through its outermost points."),
               when=_groups),
        Option("rotate", marked("Rotate to fit"), marked("So that a mere turn is not taken for change.")),
        Option("outlined", marked("Outline"), marked("Tick the groups that get an ellipse or a hull."),
               _chooser(marked("Groups to outline"), lambda n: trn("{count:,} group", "{count:,} groups", n)),
               offer=outlined_groups, when=lambda r, s: _groups(r, s) and s.has_outlines),
        Option("through", marked("Line through"), marked("Tick the categories that a joining line passes through."),
               _chooser(marked("Categories on the line"), _count_categories), offer=line_stops, when=_has_lines),
        Option("least_size", marked("Least size"), marked("Leave out a category or a group of fewer people."),
               partial(Count, MOST_PEOPLE, 10, marked("Any")), when=lambda r, s: _groups(r, s) or r.class_specific),
        Option("replicates", marked("Replicates as dots"),
               marked("Show where each category fell in each bootstrap sample.")),
        Option("panels", marked("A panel for each group"), marked("Show the groups side by side, on the same scale."),
               when=_groups),
        Option("non_response", marked("Non-response too"), marked("Treat those who gave no answer as a group."),
               when=lambda r, s: _groups(r, s) or (r.class_specific and r.fit.passive_count)),
    ),
}
PAGE: tuple[Option, ...] = (
    Option("greyscale", marked("Greyscale"),
           marked("Tell groups apart by shapes and line styles, for printing without colour.")),
    Option("title", marked("Title"), marked("A title above the figure; most journals want it in the caption instead."),
           partial(Words, marked("None"))),
    Option("usual_width", marked("Page"), marked("The usual widths of a figure in a journal."), Choice, WIDTHS,
           read=lambda f: f.page.width_mm if f.page.width_mm in WIDTHS else tr("Custom"),
           write=lambda f, width: f.changed(width_mm=width) if width in WIDTHS else f),
    Option("width_mm", marked("Width"), marked("The width of the exported figure."),
           partial(Number, PAGE_MM.low, PAGE_MM.high, 5, 0, marked(" mm"))),
    Option("height_mm", marked("Height"),
           marked("The height of the exported figure; by default, the one that suits it."),
           partial(Number, PAGE_MM.low, PAGE_MM.high, 5, 0, marked(" mm"), marked("Automatic"))),
    Option("font", marked("Font"),
           marked("The typeface; the first has the letter widths of Arial and is the same on every computer."), Choice,
           lambda results: typefaces()),
    Option("font_size", marked("Font size"),
           marked("The size of the text in print; most journals ask for 7 to 9 points."),
           partial(Number, FONT_POINTS.low, FONT_POINTS.high, 0.5, 1, marked(" pt"))),
    Option("legend", marked("Legend"), marked("Explain the colours, shapes and lines.")),
    Option("poles", marked("Names of the poles"), marked("Write the names that you gave to the two ends of each axis."),
           when=lambda r, s: any(name.negative or name.positive for name in r.recipe.axis_names)),
    Option("hidden_labels", "", marked("Bring back the labels that you hid."),
           _resetter(lambda count: trn("Show {count:,} hidden label", "Show {count:,} hidden labels", count)),
           when=lambda r, s: _hidden(s), read=lambda f: _hidden(f.settings),
           write=lambda f, _: _all_labels(f, hidden=False)),
    Option("moved_labels", "", marked("Let the labels that you dragged place themselves again."),
           _resetter(lambda count: trn("Release {count:,} moved label", "Release {count:,} moved labels", count)),
           when=lambda r, s: _moved(s), read=lambda f: _moved(f.settings),
           write=lambda f, _: _all_labels(f, offsets={})),
    Option("crop", "", marked("Show the whole map again."), _resetter(lambda _: tr("Remove the crop")),
           when=lambda r, s: s.crop),
)
# fmt: on


def _unless_a_circle(option: Option) -> Option:
    """Where only numbers are active, the map is their correlation circle, which has none of its settings."""
    return replace(
        option, when=lambda r, s: (has_categories(r) or not isinstance(s, CategoryMap)) and option.when(r, s)
    )


SECTIONS = {title: tuple(map(_unless_a_circle, options)) for title, options in SECTIONS.items()}
