"""How each role of a variable is named in dialogs, menus and the role panel."""

from mcadesk.study.recipe.keys import Role
from mcadesk.tables import glossary

ROLES: dict[Role, tuple[str, str, str]] = {
    "active": ("Active", "A", glossary.ACTIVE),
    "supplementary": ("Supplementary", "S", glossary.SUPPLEMENTARY),
    "quantitative": ("Numeric", "N", glossary.NUMERIC),
    "weight": ("Weight", "W", glossary.WEIGHT),
    "unused": ("Unused", "U", glossary.UNUSED),
}
"""Title, key and meaning."""
