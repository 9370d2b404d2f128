"""The panel that gives variables their roles and shows their categories."""

from collections.abc import Iterator

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QToolButton, QTreeView, QWidget

from mcadesk.gui.actions import fill
from mcadesk.gui.commands.categories import CategoryCommands
from mcadesk.gui.commands.variables import VariableCommands
from mcadesk.gui.dialogs.boxes import hbox, vbox
from mcadesk.gui.properties import configured
from mcadesk.gui.roles.delegate import RoleDelegate, tick_area
from mcadesk.gui.roles.model import RoleModel, node_at
from mcadesk.gui.roles.tree import CategoryNode, Node, RoleNode, VariableNode, role_tree
from mcadesk.gui.session import Session

LATER = Qt.ConnectionType.QueuedConnection
"""An edit rebuilds the model, which must wait until the click or the drop is over."""


class RoleView(QTreeView):
    def __init__(self, model: RoleModel, keyed: list[QAction]) -> None:
        super().__init__()
        configured(self, headerHidden=True, uniformRowHeights=True, indentation=13, accessibleName="Variables")
        self._model, self._keyed = model, keyed
        self.setModel(model)
        self.setItemDelegate(RoleDelegate(self))
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeView.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = QKeySequence(event.keyCombination())
        if actions := [action for action in self._keyed if action.data() == pressed]:
            max(actions, key=QAction.isEnabled).trigger()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        index = self.indexAt(place)
        node = node_at(index)
        on_tick = tick_area(self.visualRect(index)).contains(place) and event.button() == Qt.MouseButton.LeftButton
        if isinstance(node, CategoryNode) and node.can_be_passive and on_tick:
            self._model.passive_requested.emit([node.key], not node.passive)
        else:
            super().mousePressEvent(event)


class RolePanel(QWidget):
    def __init__(self, session: Session, variables: VariableCommands, categories: CategoryCommands) -> None:
        super().__init__()
        self._session, self._variables, self._categories = session, variables, categories
        self.search = QLineEdit(placeholderText="Search names and labels", clearButtonEnabled=True)
        self.model = RoleModel()
        self.view = RoleView(self.model, [*variables.keyed, *categories.keyed])
        self._unfolded: set[tuple] = set()
        self._folded_roles: set[tuple] = set()
        self._following = False

        buttons = hbox(spacing=2)
        for action in variables.roles.values():
            button = QToolButton()
            button.setDefaultAction(action)
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            buttons.addWidget(button)
        vbox(self.search, self.view, buttons, on=self, margins=(5, 2, 0, 4), spacing=4)

        self.model.role_requested.connect(variables.set_role, LATER)
        self.model.merge_requested.connect(categories.merge_these, LATER)
        self.model.move_requested.connect(categories.move, LATER)
        self.model.passive_requested.connect(categories.set_passive, LATER)
        self.view.expanded.connect(self._note_unfolded)
        self.view.collapsed.connect(self._note_folded)
        self.view.selectionModel().selectionChanged.connect(self._picked)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.search.textChanged.connect(self._rebuild)
        self.search.returnPressed.connect(self._select_found)
        session.recipe_changed.connect(self._rebuild)
        session.selection_changed.connect(self._follow_selection)
        self._rebuild()

    def index_of(self, *key: str | None) -> QModelIndex:
        """The index for the key (variable), (variable, category) or (None, role)."""
        if key[0] is None:
            return next(self.model.index_of(node) for node in self.model.roles if node.key == key)
        variable = next(node for node in self._variable_nodes() if node.name == key[0])
        return self.model.index_of(next((node for node in variable.children if node.key == key), variable))

    def _variable_nodes(self) -> Iterator[VariableNode]:
        return (node for role in self.model.roles for node in role.children)

    def _rebuild(self) -> None:
        scroll, current = self.view.verticalScrollBar().value(), node_at(self.view.currentIndex())
        self._following = True
        self.model.show(role_tree(self._session.prepared, self._session.weights, self.search.text()))
        shown: list[Node] = [
            role for role in self.model.roles if role.key not in self._folded_roles or self.search.text()
        ]
        unfolded = [node for node in self._variable_nodes() if node.key in self._unfolded]
        for node in (*shown, *unfolded):
            self.view.expand(self.model.index_of(node))
        if current and current.parent and current.parent.parent is None:
            # The cursor stays where it was, so that the user can go down a list pressing one key.
            siblings = self.model.roles[current.parent.row].children
            if siblings:
                index = self.model.index_of(siblings[min(current.row, len(siblings) - 1)])
                self.view.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._show_selection()
        self.view.doItemsLayout()
        self.view.verticalScrollBar().setValue(scroll)
        self._variables.choose([node.name for node in self._selected() if isinstance(node, VariableNode)])

    def _selected(self) -> list[Node]:
        return [node for index in self.view.selectionModel().selectedIndexes() if (node := node_at(index))]

    def _picked(self) -> None:
        if self._following:
            return
        nodes = self._selected()
        self._following = True
        self._variables.choose([node.name for node in nodes if isinstance(node, VariableNode)])
        self._session.select_categories([node.key for node in nodes if isinstance(node, CategoryNode)])
        self._following = False

    def _follow_selection(self) -> None:
        if self._following:
            return
        keys = self._session.selection.categories
        if keys:
            self._variables.choose([])
        for node in self._variable_nodes():
            if len(keys) < 20 and any(variable == node.name for variable, _ in keys):
                self.view.expand(self.model.index_of(node))
        self._show_selection()
        if keys and (indexes := self.view.selectionModel().selectedIndexes()):
            self.view.scrollTo(indexes[0])

    def _show_selection(self) -> None:
        keys, names = self._session.selection.categories, set(self._variables.chosen)
        owners, selection = {variable for variable, _ in keys}, QItemSelection()
        for variable in self._variable_nodes():
            nodes: list[Node] = [variable] if variable.name in names else []
            if variable.name in owners:
                nodes += [node for node in variable.children if node.key in keys]
            for node in nodes:
                selection.select(self.model.index_of(node), self.model.index_of(node))
        self._following = True
        self.view.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def _select_found(self) -> None:
        self._variables.choose([node.name for node in self._variable_nodes()])
        self._show_selection()
        self.view.setFocus()

    def _note_unfolded(self, index: QModelIndex) -> None:
        if node := node_at(index):
            self._unfolded.add(node.key)
            self._folded_roles.discard(node.key)

    def _note_folded(self, index: QModelIndex) -> None:
        if node := node_at(index):
            self._unfolded.discard(node.key)
            if isinstance(node, RoleNode):
                self._folded_roles.add(node.key)

    def _show_menu(self, place: QPoint) -> None:
        node = node_at(self.view.indexAt(place))
        if isinstance(node, RoleNode):
            self._variables.choose([child.name for child in node.children])
            self._show_selection()
        if node is not None:
            entries = self._categories.context() if isinstance(node, CategoryNode) else self._variables.context()
            menu = fill(QMenu(self), entries)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.popup(self.view.viewport().mapToGlobal(place))
