"""From a file to a project: through the wizard for data, and directly for recipes and projects."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from mcadesk.core.arrays import Ints
from mcadesk.data.choices import matching_values
from mcadesk.data.dataset import Dataset
from mcadesk.data.options import AUTOMATIC, ImportOptions
from mcadesk.data.readers.registry import DATA_SUFFIXES
from mcadesk.errors import UserError, listing
from mcadesk.gui.memory import collection_paused
from mcadesk.gui.shell import Shell
from mcadesk.gui.widgets import ask
from mcadesk.gui.wizard.dialog import ImportWizard
from mcadesk.gui.wizard.imported import Imported
from mcadesk.messages import marked, tr
from mcadesk.progress import Progress
from mcadesk.project import opening
from mcadesk.project.combining.combined import parts_of, with_sources
from mcadesk.project.data_location import files_of, with_files
from mcadesk.project.file import SUFFIX, fingerprint_of, load_project
from mcadesk.project.matching import Matching
from mcadesk.project.project import Project
from mcadesk.project.recipe_file import WrittenRecipe, read_recipe
from mcadesk.project.replacing import replaced, saved_groups
from mcadesk.study.editing.pruning import pruned
from mcadesk.study.pipeline.prepared import Prepared
from mcadesk.study.recipe.keys import Recipe

DATA_FILTERS = {marked("Data"): DATA_SUFFIXES}
OPEN_FILTERS = {
    marked("Data, projects and recipes"): (*DATA_SUFFIXES, SUFFIX, opening.RECIPE_SUFFIX),
    **DATA_FILTERS,
    marked("MCA Desk projects"): (SUFFIX,),
    marked("Recipes"): (opening.RECIPE_SUFFIX,),
}
MOST_NEWS = 15
MOST_IDENTIFIERS_OFFERED = 2


class Importing:
    def __init__(self, window: Shell, show: Callable[[Project, Path | None, str, bool], None]) -> None:
        self._window, self._show = window, show

    def open(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self._load(path, lambda progress: opening.without_unknown_names(load_project(path, progress)))
        elif path.suffix.lower() == opening.RECIPE_SUFFIX:
            self._window.jobs.run(
                tr("Opening…"), lambda _: read_recipe(path), lambda written: self._follow(path, written)
            )
        else:
            self._wizard(path)

    def paste(self, text: str) -> None:
        self._wizard(text)

    def replace_data(self) -> None:
        ask.open_file(self._window, tr("Replace the data"), DATA_FILTERS, self._replace_from)

    def change_options(self) -> None:
        data = self._recipe().data
        if data and Path(data).is_file():
            self._replace_from(Path(data))
        else:
            ask.open_file(self._window, tr("Find the data file"), DATA_FILTERS, self._replace_from)

    def _recipe(self) -> Recipe:
        assert self._window.session
        return self._window.session.recipe

    def _wizard(self, source: Path | str, options: ImportOptions = AUTOMATIC, replacing: bool = False) -> ImportWizard:
        wizard = ImportWizard(source, options, self._window, proposing=not replacing)
        wizard.imported.connect(self._replace if replacing else self._start)
        wizard.finished.connect(wizard.deleteLater)
        wizard.open()
        return wizard

    def _load(self, source: Path | None, make: Callable[[Progress], Project], unsaved: bool = False) -> None:
        @collection_paused()
        def job(progress: Progress) -> tuple[Project, Path | None, str, bool]:
            # Taken first, so that a change during the reading counts as a change.
            fingerprint = fingerprint_of(source) if source and source.suffix.lower() == SUFFIX else ""
            project = make(progress)
            project.dataset.count_answers()
            return project, source, fingerprint, unsaved

        self._window.jobs.run(tr("Opening…"), job, lambda loaded: self._show(*loaded))

    def _start(self, imported: Imported) -> None:
        self._load(imported.path, imported.project, imported.has_choices)

    def _follow(self, path: Path, written: WrittenRecipe) -> None:
        """Asks for each of the recipe's files that is not where it says."""
        recipe = written.analysis.recipe
        files = files_of(recipe)
        lost = next((at for at, each in enumerate(files) if not Path(each).is_file()), None)
        if lost is None:
            self._load(path, lambda progress: opening.checked_project(written, path, progress))
            return

        def with_data(data: Path) -> None:
            found = with_files(recipe, [*files[:lost], str(data), *files[lost + 1 :]])
            self._follow(path, replace(written, analysis=replace(written.analysis, recipe=found)))

        answers = {
            tr("Find the data…"): lambda: ask.open_file(self._window, tr("Find the data file"), DATA_FILTERS, with_data)
        }
        if self._window.session:
            answers[tr("Use the open data")] = lambda: self._add_to_open_project(written)
        question = tr(
            "The recipe {name} needs {data}, which was not found.", name=path.name, data=Path(files[lost]).name
        )
        ask.choose(
            self._window,
            question if recipe.data else tr("The recipe {name} names no data file.", name=path.name),
            answers,
        )

    def _add_to_open_project(self, written: WrittenRecipe) -> None:
        assert self._window.session
        session, own_options = self._window.session, written.analysis.recipe.import_options
        try:
            here = replace(with_sources(written.analysis.recipe, session.recipe), import_options=own_options)
            written = replace(written, analysis=replace(written.analysis, recipe=here))
            analysis = opening.project_of(session.project.dataset, written).analysis
            recipe, losses = pruned(Prepared(session.project.dataset, with_sources(analysis.recipe, session.recipe)))
        except UserError as error:
            ask.tell(self._window, tr("The recipe cannot be used. {error}", error=error))
            return
        losses += _not_carried_over(analysis.recipe, session.project.dataset)
        session.edit_project(
            tr("Open recipe"), session.project.with_added(replace(analysis, recipe=recipe), written.figures)
        )
        self.tell(tr("Some of the recipe does not fit these data."), losses)

    def _replace_from(self, path: Path) -> None:
        recipe = self._recipe()
        # Where another file keeps its table, and how it spells it, is for the reader to find out afresh.
        layout = {"sheet": None, "header_row": None, "separator": None, "decimal": None, "encoding": None}
        options = recipe.import_options if path == Path(recipe.data) else replace(recipe.import_options, **layout)  # type: ignore[arg-type]
        weight = (recipe.files.weight or "") if recipe.append else recipe.weight
        self._wizard(path, options, replacing=True).cases_panel.start_from(weight, recipe.weight_kind)

    def _replace(self, imported: Imported) -> None:
        assert self._window.session
        session = self._window.session
        before = session.project

        def done(outcome: tuple[Project, list[str]]) -> None:
            if self._window.session is not session or session.project != before:
                ask.tell(
                    self._window, tr("The analysis changed while the data were being replaced. Replace them again.")
                )
                return
            session.edit_project(tr("Replace data"), outcome[0])
            self.tell(tr("The data are replaced. Undo brings the earlier ones back."), outcome[1])

        def carry_over(new_rows: Ints | None) -> None:
            self._window.jobs.run(tr("Replacing the data…"), partial(_replaced, before, imported, new_rows), done)

        def match(_: Progress) -> tuple[Ints | None, dict[str, Ints]]:
            matching = Matching(parts_of(before.dataset).first, imported.dataset)
            unsure = matching.identifiers[:MOST_IDENTIFIERS_OFFERED] if matching.confirmed is None else []
            return matching.confirmed, {name: matching.by(name) for name in unsure}

        def matched(outcome: tuple[Ints | None, dict[str, Ints]]) -> None:
            confirmed, unsure = outcome
            if unsure:
                self._ask_who_is_who(saved_groups(before), unsure, carry_over)
            else:
                carry_over(confirmed)

        if saved_groups(before):
            self._window.jobs.run(tr("Replacing the data…"), match, matched)
        else:
            carry_over(None)

    def _ask_who_is_who(self, groups: list[str], by: dict[str, Ints], then: Callable[[Ints | None], None]) -> None:
        # Dropping comes first, as the default, because a wrong match gives wrong results that nothing reveals.
        answers = {tr("Drop the groups"): partial(then, None)}
        answers |= {
            tr("Match by “{name}”", name=name.replace("&", "&&")): partial(then, rows) for name, rows in by.items()
        }
        question = tr(
            "The answers in the new file do not confirm which rows are the people saved in {groups}.\n\nMatch by a "
            "column only if it names the same person in both files. A row number may not.",
            groups=listing(groups),
        )
        ask.choose(self._window, question, answers)

    def tell(self, headline: str, news: list[str]) -> None:
        more = [tr("… and {count:,} more.", count=len(news) - MOST_NEWS)] if len(news) > MOST_NEWS else []
        if news:
            ask.tell(self._window, "\n".join([headline, "", *(f"• {item}" for item in news[:MOST_NEWS]), *more]))


def _not_carried_over(recipe: Recipe, dataset: Dataset) -> list[str]:
    """What a recipe takes for granted of its own file, and changes the results if the open data differ."""
    options, news = recipe.import_options, []
    undeclared = [
        v.name
        for v in dataset
        if matching_values(v, (*options.missing_codes, *options.missing_by_variable.get(v.name, ())))
        - v.declared_missing
    ]
    if undeclared:
        news.append(
            tr("Its missing codes count as answers in {names}: see Data > Import options.", names=listing(undeclared))
        )
    if groups := recipe.saved_groups:
        news.append(
            tr(
                "{groups}: the people go by row number, so check that the rows are in the same order.",
                groups=listing(groups),
            )
        )
    return news


def _replaced(
    project: Project, imported: Imported, new_rows: Ints | None, progress: Progress
) -> tuple[Project, list[str]]:
    if imported.options.layout != project.recipe.import_options.layout:
        return imported.project(progress), [tr("With this layout, it is a new analysis.")]
    return replaced(project, imported.dataset, imported.source, imported.merge_case_variants, new_rows)
