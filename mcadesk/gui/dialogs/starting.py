"""Which variable a dialog starts on when the user has selected none that fits."""

from collections.abc import Iterable

from mcadesk.study.pipeline.prepared import Prepared


def likeliest_first(prepared: Prepared, names: Iterable[str]) -> list[str]:
    """Constant columns come last, after those that are neither questions nor background."""

    def unlikely(name: str) -> tuple[bool, bool]:
        variable = prepared.variable(name)
        is_constant = len(variable.values) - len(variable.declared_missing) < 2
        return is_constant, prepared.entry(name).purpose not in ("question", "background")

    return sorted(dict.fromkeys(names), key=unlikely)
