"""A seeded random walk through the real window. It knows no command by name, so it finds new ones by itself."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QFileDialog, QLineEdit, QMenu, QMessageBox
from shiboken6 import isValid

from mcadesk.data.spelling import free_name
from mcadesk.figures.registry import FIGURES
from mcadesk.gui.gallery.catalogue import offers
from mcadesk.gui.gallery.view import ALL, FIGURES_ONLY, TABLES_ONLY
from mcadesk.gui.language import use_language
from mcadesk.gui.plot.view import FigureView
from mcadesk.gui.widgets.actions import Command
from mcadesk.messages import catalogue, language, tr
from mcadesk.project.project import Analysis
from mcadesk.resources import FOLDER
from mcadesk.study.methods.imputed import Imputed
from mcadesk.study.methods.registry import CONSTRAINED, METHODS, method_of
from mcadesk.study.recipe.derivations import Rule, Rules
from mcadesk.study.recipe.keys import Constraint, Discrimination, GroupTest, Waves
from mcadesk.tables.registry import applicable
from tests.gui.desk import CTRL, LEFT, PLAIN, Desk, spin
from tests.gui.dialog_walk import dialog_classes
from tests.gui.walk_checks import check_saving, check_screen
from tests.gui.walk_hands import SHIFT, Hands, is_usable
from tests.study.editing import awkward_frame

AVOIDED = ("Quit", "Manual")
RARE = ("Open", "Close project", "Paste", "Hobbies", "Cats", "Hair", "Attitudes", "Light", "Dark", "System", "Report")
FAULT = "This could not be done because of a fault in MCA Desk. Your work is unchanged."
WAYS = (*METHODS.values(), *CONSTRAINED.values(), Imputed)
CHECK_EVERY = 25
MOST_VIEWS = 24
PATIENCE = 12
"""After this many actions without an analysis, the walk undoes its way back to one."""


class Walk(Hands):
    def __init__(self, seed, folder, files=(), languages=(), thorough=False):
        """The window starts again now and then, in one of `languages` if there are any. A thorough walk is slower."""
        super().__init__(seed)
        self.folder, self.languages, self.checks = Path(folder), languages, 0
        self.offered = {("view", offer.name) for offer in offers()} | {("method", kind.__name__) for kind in WAYS}
        self.offered |= {("dialog", kind.__name__) for kind in dialog_classes() if not kind.__subclasses__()}
        self.thorough, self._refused = thorough, 0
        awkward_frame().to_csv(self.folder / "awkward.csv", index=False)
        self.sources = [self.folder / "awkward.csv", *(FOLDER / f"examples/{name}.toml" for name in ("wg93", "cats"))]
        self.sources = list(files) or self.sources
        self.desk = Desk()

    @property
    def missed(self):
        """The commands, dialogs, views and methods that the walk has not come to."""
        return sorted(each for each in self.offered if not self.tried[each])

    def run(self, actions):
        for done in range(1, actions + 1):
            self.act(done)

    def act(self, number):
        self.step()
        spin()
        # Often the next action comes while work is still in hand.
        if self.random.random() < 0.5:
            self.desk.settle()
        if self.desk.workspace and self.desk.results:
            self.tried["method", method_of(self.desk.recipe).__name__] += 1
            contents = self.desk.workspace.views.contents.items()
            self.tried.update(("view", name) for name, view in contents if view.isVisible() and view.showing_content)
        if number % CHECK_EVERY == 0:
            self.check()

    def step(self):
        desk = self.desk
        if popup := QApplication.activePopupWidget():
            self._answer_popup(popup)
        elif desk.dialog:
            self._answer_dialog(desk.dialog)
        elif desk.workspace is None:
            desk.window.documents.open(self.choose("open", self.sources, lambda path: path.name))
            desk.settle()
        else:
            self._refused = self._refused + 1 if desk.session.refusal else 0
            if self._refused > PATIENCE:
                self.note("back to an analysis")
                return desk.session.history.undo() if desk.session.history.canUndo() else desk.window.show_welcome()
            moves = {self._command: 26, self._roles: 14, self._figure: 12, self._gallery: 8, self._view: 14}
            moves |= {self._side: 12, self._method: 2, self._control: 6, self._dock: 3, self._undo: 5}
            moves |= {self._categories: 4, self._people: 2, self._start_again: 0.3}
            moves |= {self._rare_setting: 1.5, self._unseen_view: 4} if self.thorough else {}
            self.random.choices(list(moves), list(moves.values()))[0]()

    def check(self):
        self.desk.settle()
        if self.desk.workspace:
            self.checks += 1
            check_screen(self.desk)
            check_saving(self.desk.session.project, self.folder / "check.mcadesk")

    def _command(self):
        menus = _menus_under(self.desk.window.menuBar())
        self._trigger("command", [action for menu in menus for action in _commands_of(menu)])

    def _trigger(self, kind, actions):
        english = {shown: message for message, shown in getattr(catalogue(language()), "_catalog", {}).items()}

        def name(action):
            text = action.text().partition("\t")[0]
            return str(english.get(text, text)).replace("&", "")

        actions = [action for action in actions if not name(action).startswith(AVOIDED)]
        if kind == "command":
            self.offered |= {(kind, name(each)) for each in actions if isinstance(each, Command)}
        if actions := [action for action in actions if action.isEnabled()]:
            self.choose(kind, actions, name, lambda name: 0.1 if name.startswith(RARE) else 1).trigger()

    def _undo(self):
        menus = self.desk.workspace.menus
        self.note("undo or redo")
        self.random.choice([menus.undo, menus.undo, menus.redo]).trigger()

    def _roles(self):
        panel, draw = self.desk.workspace.roles, self.random
        view, kind = panel.view.viewport(), draw.randrange(7)
        at = QPoint(draw.choice([20, 90, view.width() - 12]), self.spot(view).y())
        self.note("role panel", kind, at)
        if kind < 3:
            QTest.mouseClick(view, LEFT, draw.choice([PLAIN, CTRL]), at)
        elif kind == 3:
            self.desk.drag_selection_to(at)
        elif kind == 4:
            self.desk.workspace.variables.roles[draw.choice(["active", "active", "supplementary"])].trigger()
        else:
            self.work_a_list(panel.view)

    def _categories(self):
        """Many commands need a variable or a few of its answers to be selected."""
        if self.desk.results and (keys := list(self.desk.results.categories.keys)):
            start = self.random.randrange(len(keys))
            chosen = (
                keys[start : start + self.random.randint(1, 2)] if self.random.random() < 0.7 else [keys[start][:1]]
            )
            self._select(chosen)

    def _select(self, keys):
        panel = self.desk.workspace.roles
        self.note("select", keys)
        panel.search.clear()
        self.desk.select(*(key for key in keys if panel.view.isVisible() and panel.index_of(*key).isValid()))
        self._command_for_the_selection()

    def _people(self):
        view = self.desk.view("figure:individuals")
        if is_usable(view) and is_usable(view.canvas):
            self.note("lasso")
            self.desk.drag(view.canvas.viewport(), [self.spot(view.canvas.viewport()) for _ in range(5)], SHIFT)
            self._command_for_the_selection()

    def _command_for_the_selection(self):
        if self.desk.workspace and not self.desk.dialog:
            self._command()

    def _figure(self):
        contents = self.desk.workspace.views.contents.values()
        views = [view for view in contents if isinstance(view, FigureView) and view.canvas.isVisible()]
        if not views:
            return self._gallery()
        view = self.choose("figure", views, lambda view: view.figure_id)
        self.gesture(view.canvas.viewport(), self.spot(view.canvas.viewport()), view.canvas)

    def _gallery(self):
        gallery = self.desk.workspace.views.show("gallery")
        gallery.browse(self.random.choice([FIGURES_ONLY, TABLES_ONLY, TABLES_ONLY, ALL]))
        self.desk.settle()
        if cards := [card for card in gallery.wall.cards.values() if is_usable(card)]:
            self.choose("card", cards, lambda card: card.offer.name, self._rarity).click()

    def _rarity(self, view):
        return 8 if view == "codebook" or not self.tried["view", view] else 1

    def _view(self):
        views = self.desk.workspace.views
        if names := [name for name, view in views.contents.items() if view.isVisible()]:
            dock = views.dock_of(self.choose("in", names))
            self.work_a_picture(dock) if self.random.random() < 0.2 else self.work_a_control(dock)

    def _side(self):
        self.work_a_control(self.desk.workspace.side)

    def _method(self):
        boxes = self.desk.workspace.side.findChildren(QComboBox)
        for box in (box for box in boxes if box.isEnabled() and any(box.findData(name) >= 0 for name in METHODS)):
            self.pick(box)

    def _rare_setting(self):
        """Random clicks seldom finish the dialogs that lead to these. The views that it brings are opened too."""
        before, session = self._views_on_offer(), self.desk.session
        if not (before and session.recipe.supplementary and len(session.recipe.active) > 3):
            return
        recipe, project = session.recipe, session.project
        name = self.random.choice(recipe.supplementary)
        others = tuple(each for each in recipe.supplementary if each != name)
        answers = tuple(session.prepared.variable(name).categories)
        ruled = free_name("Ruled", session.prepared.names)
        settings = {
            "impute": {"missing": "impute", "method": "mca", "active": recipe.active[:5], "bootstrap": None},
            "headings": {"headings": {"One": recipe.active[:2], "Two": recipe.active[2:]}, "method": "mfa"},
            "discrimination": {"discrimination": Discrimination(name)},
            "test": {"tests": (GroupTest(name, answers[:1], answers[1:2], permutations=99),)},
            "waves": {"waves": Waves(name)},
            "rules": {"derive": {**recipe.derive, ruled: Rules((Rule("yes", {name: answers[:1]}),), "no")}},
        }
        for kind in CONSTRAINED:
            settings[kind] = {"constraint": Constraint((name,), kind), "supplementary": others, "method": "mca"}
        chosen = self.choose("setting", list(settings))
        analysis = Analysis(chosen, replace(recipe, **settings[chosen]), project.analysis.name)
        session.edit_project("Setting", project.with_added(analysis))
        for view in [view for view in self._views_on_offer() if view not in before]:
            self._show(view)
        if chosen == "rules" and self.desk.workspace and not self.desk.dialog:
            self._select([(ruled,)])

    def _unseen_view(self):
        if views := self._views_on_offer():
            self._show(self.choose("unseen", views, odds=self._rarity))

    def _views_on_offer(self):
        self.desk.settle()
        if not (self.desk.workspace and (results := self.desk.results)):
            return []
        figures = [f"figure:{name}" for name, kind in FIGURES.items() if kind.applies(results)]
        return [*figures, *(f"table:{kind.name}" for kind in applicable(results))]

    def _show(self, name):
        view = self.desk.workspace.views.show(name)
        self.desk.settle()
        self.tried["view", name] += view.showing_content

    def _control(self):
        self.work_a_control(self.desk.workspace)

    def _dock(self):
        views = self.desk.workspace.views
        if not views.docks or len(views.docks) > MOST_VIEWS:
            self.note("reset layout")
            return views.reset()
        dock, kind = self.random.choice(list(views.docks.values())), self.random.randrange(6)
        self.note("dock", dock.objectName(), kind)
        moves = [dock.close, lambda: views.layout.place_beside(dock), lambda: dock.setFloating(not dock.isFloating())]
        (moves[kind] if kind < 3 else dock.raise_)()

    def _answer_popup(self, popup):
        menus = [popup, *_menus_under(popup)] if isinstance(popup, QMenu) else []
        actions = [action for menu in menus for action in _commands_of(menu)]
        popup.close()
        self._trigger("popup", actions)

    def _answer_dialog(self, dialog):
        self.note("dialog", dialog.windowTitle(), type(dialog).__name__)
        self.tried["dialog", type(dialog).__name__] += 1
        chance = self.random.random()
        if isinstance(dialog, QMessageBox):
            self.note(dialog.text()[:200])
            is_fault = tr(FAULT) in dialog.text()
            self.random.choice(dialog.buttons()).click()
            assert not is_fault
        elif chance < 0.07:
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            self._answer_file_dialog(dialog)
        elif chance < 0.1:
            self.work_a_picture(dialog)
        elif chance < 0.7:
            self.work_a_control(dialog)
        elif hasattr(dialog, "finish_button"):
            self.desk.settle()
            if isValid(dialog):  # A project that arrives closes it.
                dialog.finish_button.click()
        else:
            dialog.accept()

    def _answer_file_dialog(self, dialog):
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder / f"folder {self.random.random()}"
            path.mkdir()
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            dialog.selectNameFilter(kind := self.choose("format", dialog.nameFilters()))
            dialog.filterSelected.emit(kind)
            path = self.folder / f"file {self.random.getrandbits(48)}"
        else:
            path = self.random.choice([*self.sources, *sorted(self.folder.glob("file*"))[-5:]])
        self.note(path.name)
        # A file that the dialog has selected would win over the typed name, and its question would block the walk.
        dialog.findChild(QAbstractItemView, "listView").clearSelection()
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def _start_again(self):
        self.note("close during work")
        self.desk.workspace.inference.bootstrap.trigger()
        spin(20)
        self.desk.close()
        if self.languages:
            use_language(QApplication.instance(), self.choose("language", self.languages))
        self.desk = Desk()


def _menus_under(holder):
    """Each as it is once it has been opened."""
    menus = [_submenu(action) for action in holder.actions() if action.isEnabled() and _submenu(action)]
    for menu in menus:
        menu.aboutToShow.emit()
    return [each for menu in menus for each in (menu, *_menus_under(menu))]


def _commands_of(menu):
    return [action for action in menu.actions() if action.text() and not _submenu(action)]


def _submenu(action):
    """`QAction.menu` would hand the menu over to Python, which would then delete it."""
    owner = action.parent()
    return owner if isinstance(owner, QMenu) and owner.menuAction() is action else None
