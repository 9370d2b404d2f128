"""Showing the manual's Markdown pages. Nothing outside the manual's folder is ever read or opened."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QGuiApplication, QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

from mcadesk.gui.help import typesetting
from mcadesk.messages import language, tr

CONTENTS = "index.md"
WIDEST_TEXT = 860


def heading_positions(document: QTextDocument) -> dict[str, int]:
    """The position of each heading, by the anchor that GitHub gives it, so that links work in both places."""
    positions, seen = {}, Counter[str]()
    for block in typesetting.blocks(document):
        if block.blockFormat().headingLevel():
            anchor = re.sub(r"[^\w\- ]", "", block.text().lower()).replace(" ", "-")
            positions[f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor] = block.position()
            seen[anchor] += 1
    return positions


class Pages(QTextBrowser):
    turned = Signal()
    remarked = Signal(str)

    def __init__(self, folder: Path, first: str) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(tr("Manual"))
        self.folder, self.page = folder, folder / first
        self.behind: list[tuple[Path, int]] = []
        self.ahead: list[tuple[Path, int]] = []
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.12)
        self.setFont(font)
        self.document().setDocumentMargin(24)
        self.document().setUndoRedoEnabled(False)
        # A scroll bar that came and went would change the width that pictures are fitted to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._restyle = QTimer(self, singleShot=True, interval=0)
        self._restyle.timeout.connect(lambda: self._show(*self._place()))
        self.anchorClicked.connect(self.follow)
        self._show(self.page, 0)

    def follow(self, link: QUrl) -> None:
        if link.scheme() or link.host():
            QGuiApplication.clipboard().setText(link.toString())
            self.remarked.emit(tr("The address is copied. Paste it into your browser."))
        elif page := self._within(link.path()) if link.path() else self.page:
            self.go(page, link.fragment())
        else:
            self.remarked.emit(tr("{path} is not part of the manual.", path=link.path()))

    def go(self, page: Path, anchor: str = "") -> None:
        self.behind.append(self._place())
        self.ahead.clear()
        self._show(page, 0)
        if (position := heading_positions(self.document()).get(anchor)) is not None:
            cursor = self.textCursor()
            cursor.setPosition(position)
            self.setTextCursor(cursor)
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().top() - 12)

    def home(self) -> None:
        self.go(self.folder / CONTENTS)

    def backward(self) -> None:
        if self.behind:
            self.ahead.append(self._place())
            self._show(*self.behind.pop())

    def forward(self) -> None:
        if self.ahead:
            self.behind.append(self._place())
            self._show(*self.ahead.pop())

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Loads a picture of the manual. A missing one is blank, since Qt would otherwise look for the file itself."""
        link = QUrl(name)
        path = None if link.scheme() or link.host() else self._within(link.path())
        picture = QImage(str(path)) if path else QImage()
        if picture.isNull():
            picture = QImage(1, 1, QImage.Format.Format_ARGB32)
            picture.fill(0)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = max(0, (self.width() - WIDEST_TEXT) // 2)
        if margin != self.viewportMargins().left():
            self.setViewportMargins(margin, 0, margin, 0)
        super().resizeEvent(event)
        self._fit_pictures()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._restyle.start()

    def _within(self, name: str) -> Path | None:
        path = (self.page.parent / name).resolve()
        path = path / "README.md" if path.is_dir() else path
        return path if path.is_relative_to(self.folder) and path.is_file() else None

    def _place(self) -> tuple[Path, int]:
        return self.page, self.verticalScrollBar().value()

    def _show(self, page: Path, scrolled: int) -> None:
        translated = page.parent / language() / page.name
        self.page = page = translated if translated.is_file() else page
        self.document().clear()
        self.setMarkdown(_markdown(page))
        typesetting.style(self.document(), self.palette())
        self._fit_pictures()
        self.document().documentLayout().blockBoundingRect(self.document().lastBlock())  # Lays out the whole page.
        self.verticalScrollBar().setValue(scrolled)
        self.turned.emit()

    def _fit_pictures(self) -> None:
        room = self.viewport().width() - 2 * self.document().documentMargin() - 2
        typesetting.fit_pictures(
            self.document(), room, self.devicePixelRatioF(), lambda name: self.loadResource(0, name)
        )


def _markdown(page: Path) -> str:
    if page.suffix in (".png", ".jpg", ".svg"):
        return f"![{page.stem}](<{page.name}>)"
    try:
        text = page.read_text(encoding="utf-8")
    except (OSError, UnicodeError):
        others = (f"- [{other.stem}](<{other.name}>)" for other in sorted(page.parent.glob("*.md")) if other != page)
        return "\n".join(
            [tr("The page `{name}` cannot be shown here. The other pages are:", name=page.name), "", *others]
        )
    # Qt drops a picture that has no description.
    return text.replace("![](", "![picture](") if page.suffix == ".md" else f"````\n{text}\n````"
