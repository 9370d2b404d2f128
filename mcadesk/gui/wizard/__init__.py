"""The import wizard: how a file is read, and then which questions build its first map."""

from mcadesk.gui.wizard.dialog import ImportWizard
from mcadesk.gui.wizard.imported import Imported

__all__ = ["ImportWizard", "Imported"]
