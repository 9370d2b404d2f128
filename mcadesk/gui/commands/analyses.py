"""Commands on an analysis as a whole."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from mcadesk.errors import UserError
from mcadesk.gui.commands.base import Commands
from mcadesk.gui.dialogs.axes import AxesDialog
from mcadesk.gui.dialogs.constraint import ConstraintDialog
from mcadesk.gui.session import Session
from mcadesk.gui.widgets.actions import need
from mcadesk.gui.widgets.dialog import TextForm
from mcadesk.messages import marked, tr
from mcadesk.study.editing import edits, methods, recoding
from mcadesk.study.recipe.keys import Constraint, Recipe

ONE_ANALYSIS = marked("There is one analysis. Choose Analysis > Duplicate, change the copy, then compare them.")


class AnalysisCommands(Commands):
    def __init__(self, session: Session, host: QWidget) -> None:
        super().__init__(session, host)
        self.duplicate = self.action(
            tr("&Duplicate this analysis"), self._duplicate, tr("To try a change and compare."), "Ctrl+D"
        )
        self.rename = self.action(tr("&Rename this analysis…"), self._ask_name)
        self.delete = self.action(tr("D&elete this analysis"), self._delete)
        self.compare = self.action(
            tr("C&ompare with another"), self.show_comparison, tr("Correlate the axes, and see categories move.")
        )
        self.name_axes = self.action(
            tr("&Name and flip the axes…"), lambda: self.with_results(lambda r: self.open(AxesDialog, r))
        )
        self.balance = self.action(
            tr("&Balance the headings"), self._balance, tr("Give each the same share of the variance.")
        )
        self.constrain = self.action(
            tr("E&xplain by, or take out…"),
            lambda: self.open(ConstraintDialog),
            tr("Map only what goes with some variables, such as country or wave, or only the rest."),
        )
        self.unweigh = self.action(tr("Reset the weights of variables"), self._unweigh)
        self.merge_case = self.action(
            tr("Merge answers that differ by &letter case"),
            partial(self.edit, tr("Merge by letter case"), self._merged_by_case),
        )
        has_others = partial(need, lambda: len(session.project.analyses) > 1)
        self.require(self.delete, has_others(marked("This is the only analysis.")))
        self.require(self.compare, has_others(ONE_ANALYSIS))
        self.require(self.constrain, self._takes_constraints)
        self.require(self.name_axes, self.has_results)
        self.require(self.unweigh, need(lambda: session.recipe.variable_weights, marked("No variable has a weight.")))
        self.balance.needing(self.has_results, self.results_allow(edits.balance_headings))
        self.merge_case.needing(
            need(
                lambda: recoding.case_merges(session.prepared, session.prepared.dataset.names),
                marked("No answers differ only by letter case."),
            )
        )

    def _takes_constraints(self) -> str:
        """Why this method cannot take a constraint, if it cannot. The variable is a placeholder."""
        return methods.refusal(replace(self.session.recipe, constraint=Constraint(("\0",))))

    def _duplicate(self) -> None:
        project = self.session.project
        copy = replace(project.analysis, name=tr("{name} (copy)", name=project.analysis.name), compared_with="")
        self.session.edit_project(tr("Duplicate analysis"), project.with_added(copy, project.current_figures.values()))

    def _delete(self) -> None:
        self.session.edit_project(tr("Delete analysis"), self.session.project.without_current())

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            project = self.session.project
            if not name or any(other.name == name for other in project.analyses if other is not project.analysis):
                raise UserError(tr("Type a name that no other analysis has."))
            self.session.edit_project(tr("Rename analysis"), project.with_name(name))

        TextForm(
            self.host, tr("Rename this analysis"), "", {tr("Name"): self.session.project.analysis.name}, rename
        ).open()

    def compare_with(self, name: str) -> None:
        project = self.session.project
        self.session.edit_project(tr("Compare"), project.with_analysis(replace(project.analysis, compared_with=name)))

    def show_comparison(self) -> None:
        project = self.session.project
        if len(project.analyses) < 2:
            raise UserError(tr(ONE_ANALYSIS))
        if project.rival is None:
            self.compare_with(project.analyses[abs(project.current - 1)].name)
        self.view_wanted.emit("table:comparison")
        self.view_wanted.emit("figure:comparison")

    def _balance(self) -> None:
        self.with_results(lambda results: self.session.edit(tr("Balance headings"), edits.balance_headings(results)))

    def _unweigh(self) -> None:
        self.session.edit(tr("Reset weights"), replace(self.session.recipe, variable_weights={}))

    def _merged_by_case(self) -> Recipe:
        return recoding.merge_case_variants(self.session.prepared)
