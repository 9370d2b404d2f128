"""What the dialogs of an appended and of a joined file share."""

from PySide6.QtCore import QMargins, QSize
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from mcadesk.codebook.wordings import wording_of
from mcadesk.data.dataset import Variable
from mcadesk.gui.dialogs.form import Form, is_code
from mcadesk.gui.session import Session
from mcadesk.messages import tr


class FileForm(Form):
    """It only gathers choices. They apply in the background, once it is accepted."""

    def __init__(self, session: Session, parent: QWidget, title: str, intro: str, size: QSize, is_new: bool) -> None:
        super().__init__(session, parent, title, intro, 700)
        self.options_button = self.buttons.addButton(tr("Import options…"), QDialogButtonBox.ButtonRole.ResetRole)
        self.remove_button = self.buttons.addButton(tr("Remove this file"), QDialogButtonBox.ButtonRole.ResetRole)
        self.remove_button.setVisible(not is_new)
        for button in (self.options_button, self.remove_button):
            button.setAutoDefault(False)
        self.resize(parent.window().size().shrunkBy(QMargins(20, 25, 20, 25)).boundedTo(size))


def listed(variable: Variable) -> str:
    """Its name, and its wording if it has one."""
    wording = wording_of(variable)
    return (
        f"{variable.name} · {wording}" if variable.label and is_code(variable.name) else variable.label or variable.name
    )
