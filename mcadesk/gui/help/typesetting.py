"""Qt lays Markdown out tightly, with bare tables and pictures at full size. This makes it a page to read."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QPalette,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

Property = QTextFormat.Property
CODE_FONTS = ["Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono", "Courier New"]
SOURCE = Property.UserProperty + 1


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return (document.findBlockByNumber(number) for number in range(document.blockCount()))


def style(document: QTextDocument, palette: QPalette) -> None:
    whole = QTextCursor(document)
    whole.beginEditBlock()
    for block in blocks(document):
        _space(block, palette)
    for cursor, found in _runs(document):
        change = QTextCharFormat()
        if (table := cursor.currentTable()) and not table.cellAt(cursor).row():
            change.setFontWeight(QFont.Weight.Bold)
        if found.isAnchor():
            change.setForeground(palette.link())
        if found.fontFixedPitch() or _is_code(cursor.block()):
            change.setFontFamilies(CODE_FONTS)
            if not cursor.blockFormat().headingLevel():
                change.setFontPointSize(0.92 * document.defaultFont().pointSizeF())
        cursor.mergeCharFormat(change)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame, palette)
    whole.endEditBlock()


def fit_pictures(document: QTextDocument, room: float, pixel_ratio: float, load: Callable[[str], QImage]) -> None:
    """Scales pictures smoothly to the room. Qt's own scaling makes the text of a screenshot unreadable."""
    for cursor, found in _runs(document):
        if not found.isImageFormat():
            continue
        shown, table = found.toImageFormat(), cursor.currentTable()
        source = shown.stringProperty(SOURCE) or shown.name()
        picture = load(source)
        width = max(1, int(min(picture.width(), room / table.columns() - 20 if table else room)))
        if width == shown.width():
            continue
        name = f"fitted-{cursor.position()}"
        scaled = picture.scaledToWidth(round(width * pixel_ratio), Qt.TransformationMode.SmoothTransformation)
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), scaled)
        shown.setProperty(SOURCE, source)
        shown.setName(name)
        shown.setWidth(width)
        shown.setHeight(round(width * picture.height() / picture.width()))
        cursor.setCharFormat(shown)


def _runs(document: QTextDocument) -> list[tuple[QTextCursor, QTextCharFormat]]:
    """A selecting cursor and the format for each stretch of text that has one format."""
    runs = []
    for block in blocks(document):
        parts = block.begin()
        while not parts.atEnd():
            fragment, cursor = parts.fragment(), QTextCursor(block)
            cursor.setPosition(fragment.position())
            cursor.setPosition(fragment.position() + fragment.length(), QTextCursor.MoveMode.KeepAnchor)
            runs.append((cursor, fragment.charFormat()))
            parts += 1
    return runs


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(Property.BlockCodeLanguage)


def _space(block: QTextBlock, palette: QPalette) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    if cursor.currentTable():
        above, below = 0, 0
    elif _is_code(block):
        above, below = 0 if _is_code(block.previous()) else 6, 0 if _is_code(block.next()) else 12
        form.setBackground(palette.window())
        form.setNonBreakableLines(False)
    elif form.headingLevel():
        above, below = 22 if block.position() else 0, 8
    else:
        above, below = (3, 3) if block.textList() else (8, 8)
        form.setLineHeight(3, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    form.setTopMargin(above)
    form.setBottomMargin(below)
    cursor.setBlockFormat(form)


def _rule(table: QTextTable, palette: QPalette) -> None:
    form = table.format()
    form.setBorderCollapse(True)
    form.setBorder(1)
    form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setBorderBrush(palette.mid())
    form.setCellSpacing(0)
    form.setCellPadding(6)
    form.setTopMargin(6)
    form.setBottomMargin(10)
    table.setFormat(form)
    # After a block of code, Qt starts a table with an empty line.
    first = table.cellAt(0, 0).firstCursorPosition()
    if not first.block().text() and first.position() < table.cellAt(0, 0).lastPosition():
        first.deleteChar()
        first.setBlockFormat(QTextBlockFormat())
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            ruled = cell.format().toTableCellFormat()
            ruled.setBorder(1)
            ruled.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            ruled.setBorderBrush(palette.mid())
            if not row:
                ruled.setBackground(palette.window())
            cell.setFormat(ruled)
