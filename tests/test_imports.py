from graphlib import TopologicalSorter

import grimp


def test_no_module_is_in_a_cycle_of_imports():
    """Import-linter compares siblings only, and so misses a cycle through a package's own `__init__`."""
    graph = grimp.build_graph("mcadesk", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
