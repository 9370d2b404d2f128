"""What a PDF written by Qt draws, read from its content stream. Spots are x + iy, in points from the bottom left."""

import re
import zlib
from dataclasses import dataclass, field
from itertools import count


@dataclass
class Drawn:
    texts: list = field(default_factory=list)
    """Each line, with its left, bottom, right and top."""
    lines: list = field(default_factory=list)
    """The two ends of each straight stroke."""
    discs: list = field(default_factory=list)
    """The centre and the radius of each filled circle."""
    frame: tuple = ()
    """The last rectangle that drawing was clipped to."""


def read_pdf(content):
    objects = {int(n): body for n, body in re.findall(rb"(?s)\n(\d+) 0 obj(.*?)endobj", content)}
    fonts = {name: _font(objects, int(n)) for name, n in re.findall(rb"(/F\d+) (\d+) 0 R", content)}
    stream = _stream(objects[int(re.search(rb"/Contents (\d+)", content)[1])])
    drawn, saved, matrix, operands, path, curves = Drawn(), [], (1, 1j, 0), [], [], 0

    def spot(x, y):
        return float(x) * matrix[0] + float(y) * matrix[1] + matrix[2]

    for token in stream.split():
        if not (token[:1].isalpha() and token[:1].isascii()):
            operands.append(token)
            continue
        if token == b"q":
            saved.append(matrix)
        elif token == b"Q":
            matrix = saved.pop()
        elif token == b"cm":
            matrix = (spot(*operands[:2]) - matrix[2], spot(*operands[2:4]) - matrix[2], spot(*operands[4:]))
        elif token in (b"m", b"l", b"c"):
            path.append(spot(*operands[-2:]))
            curves += token == b"c"
        elif token in (b"S", b"f", b"f*", b"B", b"B*", b"n"):
            if token == b"n" and path:
                drawn.frame = _box(path)
            elif token == b"S" and len(path) == 2:
                drawn.lines.append(tuple(path))
            elif token != b"S" and (curves, len(path)) == (4, 5):
                drawn.discs.append(((path[0] + path[2]) / 2, abs(path[0] - path[2]) / 2))
            path, curves = [], 0
        elif token == b"Tf":
            (letters, widths), size, pen, text, corners = fonts[operands[0]], float(operands[1]), 0j, "", []
        elif token == b"Td":
            pen += complex(float(operands[0]), -float(operands[1]))
        elif token == b"Tj":
            glyph = int(operands[0][1:-1], 16)
            text += letters[glyph]
            end = pen.real + size * widths[glyph] / 1000
            corners += [spot(pen.real, pen.imag + 0.21 * size), spot(end, pen.imag - 0.73 * size)]
        elif token == b"ET":
            drawn.texts.append((text.replace("\t", " "), _box(corners)))
        operands = []
    return drawn


def _box(spots):
    xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
    return min(xs), min(ys), max(xs), max(ys)


def _stream(body):
    data = body.partition(b"stream\n")[2]
    return zlib.decompressobj().decompress(data) if b"FlateDecode" in body else data


def _font(objects, number):
    """The letter and the width of each glyph."""
    glyphs, meanings = (objects[int(n)] for n in re.findall(rb"(\d+) 0 R", objects[number]))
    letters = {}
    for first, last, start, listed in re.findall(rb"\n<(\w{4})> <(\w{4})> (?:<(\w{4})>|\[([^]]*))", _stream(meanings)):
        codes = count(int(start, 16)) if start else [int(code, 16) for code in re.findall(rb"\w{4}", listed)]
        letters |= zip(range(int(first, 16), int(last, 16) + 1), map(chr, codes), strict=False)
    widths, table = {}, glyphs.partition(b"/W [")[2].partition(b">>")[0]
    for first, listed, last, width in re.findall(rb"(\d+) (?:\[([^]]*)\]|(\d+) (\d+))", table):
        values = listed.split() or [width] * (int(last) - int(first) + 1)
        widths |= enumerate(map(float, values), int(first))
    return letters, widths
