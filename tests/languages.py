"""A pseudo-language, and a survey with no Latin letter: with the two, any plain letters on show were not translated."""

import re
from dataclasses import replace
from functools import cache
from string import ascii_letters

import numpy as np
import pandas as pd
from babel.messages import Catalog

from mcadesk import messages
from mcadesk.project.opening import open_project
from mcadesk.study.recipe import keys
from tests.test_packaging import translations

PSEUDO = "fr"
"""It stands in for French, and so has its numbers and lists."""
ACCENTED = str.maketrans(ascii_letters, "áƀçđéƒĝĥíĵķĺɱñóþʠŕšţúʋŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
UNCHANGED = re.compile(r"(\{[^{}]*\}|</?[a-z][^<>]*>)")
SAME_EVERYWHERE = re.compile(
    r"MCA Desk|Liberation Sans|\bet\b|\bou\b|\b(cos|inf|mm|pt|dpi|PDF|SVG|PNG|TIFF|CSV|SPSS|Stata|Excel|FactoMineR|ca)\b"
    r"|\.[a-z]{2,7}\b|\b(Ctrl|Maj|Alt)\+|</?[a-z][^<>]*>|&[a-z]+;|English|Français|Español|cos²"
)
SCALE = np.array(["никогда", "редко", "часто", "всегда"])
QUESTIONS = ("кино", "театр", "музей", "спорт", "книги", "танцы")

template = cache(translations.template)


def pseudo(text):
    """Accented, and 30 % longer."""

    def longer(word):
        return word[0] + word[0][-1] * round(0.3 * (len(word[0]) + 1))

    parts = enumerate(UNCHANGED.split(text))
    return "".join(part if odd % 2 else re.sub("[A-Za-z]+", longer, part).translate(ACCENTED) for odd, part in parts)


def install_pseudo_language(folder, monkeypatch):
    catalogue = Catalog(PSEUDO, fuzzy=False)
    for message in filter(lambda message: message.id, template()):
        catalogue.add(message.id, tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id))
    (folder / f"{PSEUDO}.mo").write_bytes(translations.compiled(catalogue))
    monkeypatch.setattr(messages, "CATALOGUES", folder)
    messages.catalogue.cache_clear()


def untranslated(texts):
    return sorted({text for text in texts if re.search("[A-Za-z]{2}", SAME_EVERYWHERE.sub("", text))})


def survey_file(folder):
    random, size = np.random.default_rng(1), 240
    tastes = random.normal(size=(2, size))
    columns = {"пол": random.choice(["жен", "муж"], size), "волна": random.choice(["весна", "осень"], size)}
    columns["возраст"] = random.integers(18, 80, size)
    for place, name in enumerate(QUESTIONS):
        answers = SCALE[np.digitize(tastes[place % 2] + 0.6 * random.normal(size=size), [-1, 0, 1])]
        columns[name] = np.where(random.random(size) < 0.03, "", answers)
    columns["магазины"] = random.choice(["рынок; сеть", "рынок", "сеть", "ферма; рынок", "ферма"], size)
    pd.DataFrame(columns).to_csv(path := folder / "опрос.csv", index=False)
    return path


def full_project(folder, language, **changes):
    """An analysis that has most kinds of table and figure, and categories that the program names."""
    project = open_project(survey_file(folder))
    derive = {"годы": keys.Cut("возраст", (30, 50)), "рынок": keys.Ticked("магазины", "рынок")}
    recipe = keys.Recipe(
        data=project.recipe.data,
        derive=derive,
        active=QUESTIONS,
        supplementary=("пол", "волна", "годы", "рынок"),
        quantitative=("возраст",),
        headings={"дом": QUESTIONS[::2], "улица": QUESTIONS[1::2]},
        missing="passive",
        axes=3,
        crossed_factors=(("пол", "волна"),),
        bootstrap=keys.Bootstrap(replicates=20),
        clustering=keys.Clustering(clusters=3),
        tests=(keys.GroupTest("годы", permutations=50), keys.GroupTest("пол", ("жен",), ("муж",), permutations=50)),
        discrimination=keys.Discrimination("рынок"),
        repeat=keys.Repetition("пол"),
        waves=keys.Waves("волна", "годы"),
    )
    return replace(project.with_recipe(replace(recipe, **changes)), language=language).with_name("анализ")
