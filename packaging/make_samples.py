"""Write the self-test's sample files: the cats example, one row a cat, in French so that accents are tested."""

from pathlib import Path

import pandas as pd
import pyreadstat

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
NAMES = {"Age": "Âge", "Fecundity": "Fécondité", "Broods": "Portées"}
WORDS = {"years": "années", "year": "année", "kittens": "chatons", "one": "une portée", "two": "deux portées"}


def main() -> None:
    counts = pd.read_csv(RESOURCES / "examples" / "cats.csv")
    cats = counts.loc[counts.index.repeat(counts["weight"]), list(NAMES)].rename(columns=NAMES)
    cats = cats.map(lambda answer: " ".join(WORDS.get(word, word) for word in answer.split()))
    folder = RESOURCES / "self_test"
    cats.to_csv(folder / "cats.csv", sep=";", encoding="cp1252", index=False, lineterminator="\r\n")
    cats.to_excel(folder / "cats.xlsx", index=False)
    coded = {name: pd.factorize(cats[name]) for name in cats}
    pyreadstat.write_sav(
        pd.DataFrame({name: codes for name, (codes, _) in coded.items()}),
        folder / "cats.sav",
        variable_value_labels={name: dict(enumerate(answers)) for name, (_, answers) in coded.items()},
        row_compress=True,
    )


if __name__ == "__main__":
    main()
