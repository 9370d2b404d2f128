"""Declaring a sampling design by clicking, and what the window then says of chance, robustness and clusters."""

import numpy as np
import pytest

from mcadesk.gui.dialogs.sampling import DesignDialog
from mcadesk.gui.summary.view import SummaryView
from mcadesk.study.recipe.keys import SamplingDesign
from tests.study import clustered


def opened(desk, tmp_path, frame, finish=True):
    frame.drop(columns="level").rename(columns={"w": "weight"}).to_csv(path := tmp_path / "survey.csv", index=False)
    desk.menu("File", "Open…")
    desk.choose_file(path)
    desk.wait(desk.dialog.finish_button.isEnabled)
    if finish:
        desk.finish_wizard()


def listed(desk):
    return {role.title: [node.name for node in role.variables] for role in desk.workspace.roles.model.roles}


def obscure():
    return clustered.sample(1).rename(columns={"stratum": "zone", "psu": "village"})


def test_a_plain_design_is_proposed_and_shown(desk, tmp_path):
    opened(desk, tmp_path, clustered.sample(1), finish=False)
    assert "“psu”" in desk.dialog.cases_panel.design_label.text()
    desk.finish_wizard()
    assert desk.recipe.design == SamplingDesign("stratum", "psu")
    assert (listed(desk)["Strata"], listed(desk)["Sampling units"]) == (["stratum"], ["psu"])
    assert "80 units in 20 strata" in desk.window.status.text()

    desk.select(("stratum",))
    desk.menu("Edit", "Role of selected variables", "Supplementary")
    assert "stratum" in listed(desk)["Supplementary"] and desk.recipe.design.strata == "stratum"
    desk.select(("psu",))
    desk.menu("Edit", "Role of selected variables", "Take out of the design")
    assert desk.recipe.design == SamplingDesign("stratum") and "Sampling units" not in listed(desk)
    desk.select(("psu",))
    desk.menu("Edit", "Role of selected variables", "Sampling units")
    assert desk.results.sample.design.freedom == 60


@pytest.mark.parametrize("frame, design", [(clustered.sample(1), ("", "")), (obscure(), ("zone", "village"))])
def test_the_wizard_takes_the_users_design_or_none(desk, tmp_path, frame, design):
    opened(desk, tmp_path, frame, finish=False)
    wizard = desk.dialog
    desk.click(wizard.cases_panel.design_button)
    dialog = wizard.findChild(DesignDialog)
    desk.pick(dialog.strata, design[0])
    desk.pick(dialog.units, design[1])
    desk.click(dialog.ok_button)
    desk.click(wizard.finish_button)
    assert desk.recipe.design == SamplingDesign(*design)


def test_fays_replicates_are_set_in_the_dialog(desk, tmp_path):
    frame, random = obscure(), np.random.default_rng(1)
    names = [f"r{number}" for number in range(24)]
    opened(desk, tmp_path, frame.assign(**{n: frame.w * random.choice([0.3, 1.7], len(frame)) for n in names}))
    assert "Strata" not in listed(desk)
    desk.menu("Data", "Sampling design…")
    dialog = desk.dialog
    desk.pick(dialog.form, "replicates")
    desk.tick(dialog.replicates, *names[:2])
    desk.click(dialog.ok_button)
    assert "Select them all" in dialog.fault.text() and not desk.recipe.design
    desk.tick(dialog.replicates, *names[2:])
    desk.pick(dialog.kind, "fay")
    dialog.fay_factor.setValue(0.3)
    desk.click(dialog.ok_button)
    assert desk.results.sample.design.scale == pytest.approx(1 / (24 * 0.7**2))
    assert "24 replicate weights" in desk.window.status.text()
    desk.menu("Data", "Sampling design…")
    assert desk.dialog.fay_factor.value() == pytest.approx(0.3)


def test_robustness_and_recurrence_are_reached_by_clicking(desk, tmp_path):
    opened(desk, tmp_path, clustered.sample(1))
    desk.gallery("figure:robustness")
    assert desk.view("figure:robustness").showing_content
    desk.menu("Analysis", "Clusters")
    desk.tab("summary")
    text = desk.workspace.findChild(SummaryView).as_text()
    assert "not natural groups" in text and "when the sample is drawn again (Jaccard" in text
