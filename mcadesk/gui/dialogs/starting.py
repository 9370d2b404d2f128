"""Which variable a dialog starts on when the user has selected none that fits."""

from collections.abc import Iterable

from mcadesk.data.dataset import Variable
from mcadesk.study.pipeline.prepared import Prepared


def is_constant(variable: Variable) -> bool:
    return len(variable.values) - len(variable.declared_missing) < 2


def likeliest_first(prepared: Prepared, names: Iterable[str]) -> list[str]:
    """Constant columns come last, after those that are neither questions nor background."""

    def unlikely(name: str) -> tuple[bool, bool]:
        return is_constant(prepared.variable(name)), prepared.entry(name).purpose not in ("question", "background")

    return sorted(dict.fromkeys(names), key=unlikely)
