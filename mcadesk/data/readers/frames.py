"""A pandas DataFrame as a Dataset."""

from dataclasses import replace
from datetime import date, time, timedelta
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from mcadesk.data.choices import apply_choices
from mcadesk.data.coding import by_number, by_value, objects
from mcadesk.data.dataset import Dataset, Settings, Variable, code_type, value_text
from mcadesk.data.kinds import guess_kind
from mcadesk.data.layout.cells import Cell, build_cells
from mcadesk.data.layout.columns import Column, read_columns
from mcadesk.data.layout.contingency import read_contingency
from mcadesk.data.layout.dates import iso_text
from mcadesk.data.options import AUTOMATIC, ImportOptions
from mcadesk.data.sizes import check_size
from mcadesk.data.spelling import distinct_names, tidy
from mcadesk.errors import UserError
from mcadesk.messages import tr
from mcadesk.progress import silent


def from_frame(frame: pd.DataFrame, options: ImportOptions = AUTOMATIC) -> Dataset:
    """Categorical columns keep their order and share their codes. The index is used only by a contingency table."""
    if frame.empty:
        raise UserError(tr("The data frame is empty. Give one with rows and columns."))
    try:
        check_size(*frame.shape)
    except UserError as error:
        raise UserError(tr("The data frame is too large. {error}", error=error)) from error
    if options.layout == "contingency":
        return apply_choices(_contingency(frame, options), options)
    names = distinct_names([value_text(_cell(name)) for name in frame.columns])
    variables, written = {}, []
    for name, (_, series) in zip(names, frame.items(), strict=True):
        if isinstance(series.dtype, pd.CategoricalDtype):
            variables[name] = _categorical(name, series.array)
        elif series.dtype.kind in "iuf" and not (series.dtype.kind != "f" and (series.abs() > 2**53).any()):
            codes, numbers = pd.factorize(series.to_numpy(dtype=float, na_value=np.nan))
            variable = Variable(name, *by_number(codes, numbers))
            variables[name] = replace(variable, kind=guess_kind(variable))
        else:
            # Among objects, pandas takes True for 1.
            codes, cells = pd.factorize(objects([_cell(c) for c in series]) if series.dtype == object else series)
            written.append(Column(name, codes, [_cell(cell) for cell in cells], "", np.arange(len(codes))))
    read, _, notes = read_columns(written, options.decimal, None, silent)
    variables |= {variable.name: variable for variable in read}
    return apply_choices(Dataset(tuple(variables[name] for name in names), len(frame), notes=tuple(notes)), options)


def _categorical(name: str, column: pd.Categorical) -> Variable:
    cells = [_cell(category) for category in column.categories.tolist()]
    if cells and all(isinstance(cell, float) for cell in cells):
        return Variable(name, _widened(column.codes, len(cells)), np.array(cells))
    texts = [value_text(cell) for cell in cells]
    if "" in texts or len(set(texts)) < len(texts):
        return Variable(name, *by_value(column.codes, texts, keep_order=True))
    return Variable(name, _widened(column.codes, len(cells)), objects(texts))


def _widened(codes: np.ndarray, size: int) -> np.ndarray:
    return codes.astype(code_type(size), copy=False)


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return tidy(value)
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | np.integer) and abs(int(value)) > 2**53:
        return str(value)
    if isinstance(value, Real):
        return float(value)
    return iso_text(value) if isinstance(value, date | time | timedelta) else tidy(str(value))


def _contingency(frame: pd.DataFrame, options: ImportOptions) -> Dataset:
    """The rows are named by the first column if it holds text, and otherwise by the index, as `crosstab` has it."""
    if pd.api.types.is_numeric_dtype(frame.dtypes.iloc[0]):
        if isinstance(frame.index, pd.RangeIndex) and len(frame) > 2 and (frame.iloc[:, 0].diff()[1:] == 1).all():
            raise UserError(
                tr(
                    "The column “{column}” could hold counts, or name the rows. Make the names the frame's index, "
                    "with set_index.",
                    column=frame.columns[0],
                )
            )
        rows = [[f"{frame.index.name or 'Rows'}\\{frame.columns.name or 'Columns'}", *frame.columns]]
        rows += frame.itertuples(name=None)
    else:
        rows = [list(frame.columns), *frame.itertuples(index=False, name=None)]
    source = build_cells(([_cell(cell) for cell in row] for row in rows), lambda: None)
    return read_contingency(source, replace(options, header_row=1), Settings())
