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
from mcadesk.study.recipe.derivations import Cut, Ticked
from tests.test_packaging import translations

PSEUDO = "fr"
"""It stands in for French, and so has its numbers and lists."""
ACCENTED = str.maketrans(ascii_letters, "áƀçđéƒĝĥíĵķĺɱñóþʠŕšţúʋŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
UNCHANGED = re.compile(r"(\{[^{}]*\}|</?[a-z][^<>]*>)")
SAME_EVERYWHERE = re.compile(
    "|".join(
        [
            r"</?[a-z][^<>]*>|&[a-z]+;",
            r"\S*[/\\]\S*\.[a-z]+|\.[a-z]{2,7}\b|\b(Ctrl|Maj|Alt)\+|\tDel",  # Files and keys
            r"(ter )?[A-Z][\w &,.'-]+(, | \()\d{4}",  # Citations
            r"\b(MCA Desk|Liberation Sans|English|Français|Español|SPSS|Stata|Excel|FactoMineR|GDAtools|ca)\b",
            r"\b(et|ou|cos²|RV|Lg|mm|pt|dpi|PDF|SVG|PNG|TIFF|CSV|(?i:utf)-8)\b",
            r'method = "\w+"|\w+\(\w+\)',  # The settings of other programs
        ]
    )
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
        if message.pluralizable:
            one, many = map(pseudo, message.id)
            catalogue.add(message.id, (one, *[many] * (catalogue.num_plurals - 1)))
        else:
            catalogue.add(message.id, pseudo(message.id))
    (folder / f"{PSEUDO}.mo").write_bytes(translations.compiled(catalogue))
    monkeypatch.setattr(messages, "CATALOGUES", folder)
    messages.catalogue.cache_clear()


def untranslated(texts):
    """Each run of plain letters, with a little of what surrounds it."""
    rests = (SAME_EVERYWHERE.sub("", text) for text in set(texts))
    return sorted({run for rest in rests for run in re.findall(".{0,12}[A-Za-z]{2}[ -~]*.{0,6}", rest)})


def format_and_sheets(folder):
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
    project = open_project(format_and_sheets(folder))
    derive = {"годы": Cut("возраст", (30, 50)), "рынок": Ticked("магазины", "рынок")}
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
