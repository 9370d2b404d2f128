"""Recognising the questions that say who a person is: sex, age, education, income, region and the like."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from mcadesk.codebook.amounts import are_ages, bands, frequencies
from mcadesk.codebook.degrees import places
from mcadesk.codebook.ladders import LADDERS, rungs
from mcadesk.codebook.short_names import gist, is_function_word, shortened
from mcadesk.codebook.wordings import wording_of
from mcadesk.data.dataset import Variable
from mcadesk.data.vocabulary import Phrases, first_phrase, phrases, words_of

TRAITS = ("sex", "age", "education", "income", "region")
"""Topics of the vocabularies, and the first things to know of a person."""
MOST_ANSWERS_READ, MOST_WORDS_OF_AN_ANSWER, MOST_WORDS_OF_A_HEADING = 40, 5, 3
WIDEST_GAP, MOST_QUESTIONS = 2, 120
"""Between two questions on background; in a file whose order is taken to be that of a questionnaire."""
_OTHER_WORDS = {**dict.fromkeys(TRAITS, 3), "background": 1, "background_names": 0}
"""How many other telling words may stand beside a phrase of each topic."""
_REMARK = re.compile(r"(?<=\w{3})[\s?:]+\([^()]*\)")


def background_among(questions: Sequence[Variable], batteries: Sequence[Sequence[Variable]]) -> set[str]:
    """Those that are recognised, and those asked in their midst. A battery's items go together."""
    items = {variable.name for battery in batteries for variable in battery}
    found = {variable.name for variable in questions if variable.name not in items and is_background(variable)}
    for battery in batteries:
        is_ticked = all(len(variable.real_answers) <= 2 for variable in battery)
        if all(map(_has_background_wording if is_ticked else is_background, battery)):
            found |= {variable.name for variable in battery}
    asked = [variable for variable in questions if len(variable.real_answers) > 1 or variable.name in found]
    runs = [list(run) for _, run in groupby(asked, key=lambda variable: variable.name in found)]
    between = [run for run in runs[1:-1] if len(run) <= WIDEST_GAP and run[0].name not in found]
    facts = {v.name for run in between if all(v.name not in items and _may_be_a_fact(v) for v in run) for v in run}
    is_questionnaire = 4 * len(facts) < len(asked) - len(found) <= MOST_QUESTIONS
    return found | facts if is_questionnaire else found


def is_background(variable: Variable) -> bool:
    wording, answers = wording_of(variable), _answers(variable)
    if _is_computed(variable, wording):
        return True
    if _asks_an_opinion(wording):
        return False
    if _are_mostly(answers, phrases("background_answers", "sexes", *LADDERS)) or are_ages(answers):
        return True
    if any(map(phrases("headcounts").found_in, answers[:3])) and len(bands(answers)) > 2:
        return True
    spare = max(_words_to_spare(text, answers) for text in (wording, *_telling_name(variable)))
    if spare < 0 and not phrases("background_questions").found_in(wording):
        return False
    levels = set(places(answers).values())
    if len(levels) == len(answers) == 2:  # A yes or no, as to “Lost income to the virus”.
        if "?" not in wording and len(words_of(wording)) == 2 and phrases("function_words").start(wording):
            return False  # “At work” is an item of some list.
        return _has_background_wording(variable) or any(
            _words_to_spare(text, answers, 1) >= 0 for text in (wording, *_telling_name(variable))
        )
    # “Income differences are too large” is an opinion, as its answers show.
    return not _is_graded(answers) or wording in phrases("income", "education", "age", "background")


def is_plainly_background(variable: Variable) -> bool:
    """Such a column is no item of a battery, even if its codes are those of its neighbours."""
    wording = wording_of(variable)
    is_coded = variable.values.dtype != object and not any(variable.value_labels)
    if wording in (phrases(*TRAITS, "background") if is_coded else phrases("sex", "age")):
        return True
    return "[" not in wording and " - " not in wording and _has_background_wording(variable) and is_background(variable)


def trait_of(variable: Variable) -> str:
    """Which of the `TRAITS` a background variable gives, if any, and if it is the respondent's own."""
    wording = wording_of(variable)
    if phrases("relatives").found_in(wording):
        return ""
    topics = {match.topic for text in (wording, variable.name) for match in phrases(*TRAITS).matches(text)}
    answers = _answers(variable)
    if _are_mostly(answers, phrases("sexes")):
        return "sex"
    if not topics and are_ages(answers):
        return "age"
    # “Genre” and “genere” are also kinds of music.
    return next((trait for trait in TRAITS if trait in topics and (trait != "sex" or len(answers) < 6)), "")


def plain_name(variable: Variable, language: str) -> str:
    """“Age” for “How old are you?”. Empty if the wording already is, or holds, a good name."""
    wording, trait = wording_of(variable), trait_of(variable)
    short = shortened(wording, language)
    is_sentence = "?" in wording and words_of(gist(wording, language)) == words_of(wording)
    is_unnamed = " " in short and not phrases(*TRAITS).found_in(short)
    is_clumsy = is_sentence or is_unnamed or short.endswith("…") or is_function_word(short.rpartition(" ")[2], language)
    return first_phrase(trait, language) if trait and is_clumsy else ""


def asks_for_a_fact(variable: Variable, order: tuple[str, ...]) -> bool:
    """It asks for no opinion, and its answers are names in no `order`, a count, or figures under a mere heading."""
    answers, wording = _answers(variable), wording_of(variable)
    if _asks_an_opinion(wording):
        return False
    is_heading = "?" not in wording and len(words_of(wording)) <= MOST_WORDS_OF_A_HEADING
    if all(answer.lstrip("-").isdecimal() for answer in answers):
        return is_heading or max(map(int, answers), default=0) > max(10, len(answers))
    if len(answers) < 3 or (order and bands(order)):
        return is_heading and len(answers) > 2
    return not order and 2 * len(places(answers)) < len(answers) and not _are_sentences(answers)


def _are_sentences(answers: tuple[str, ...]) -> bool:
    return 2 * sum(len(words_of(answer)) > MOST_WORDS_OF_AN_ANSWER for answer in answers) > len(answers)


def content_words(text: str) -> int:
    """In the language that leaves fewest: “war” and “man” are function words, but not in English."""
    idle = Counter(source for _, source in {(m.start, m.source) for m in phrases("function_words").matches(text)})
    return sum(not word.isdigit() for word in words_of(text)) - max(idle.values(), default=0)


def _has_background_wording(variable: Variable) -> bool:
    wording = wording_of(variable)
    return phrases("background_questions").found_in(wording) and not _asks_an_opinion(wording)


def _asks_an_opinion(wording: str) -> bool:
    """As “Why did you choose your field of study?” does. A preamble, a remark or an item does not count."""
    question = _REMARK.sub(" ", wording).partition(" [")[0].partition("?")[0].rpartition(". ")[2]
    found = phrases("opinions", "background_questions", "function_words", *_OTHER_WORDS).read([question])
    return any(match.topic == "opinions" for match in found[question])


def _words_to_spare(text: str, answers: tuple[str, ...], most: int = 3) -> int:
    """Negative if it has no word of background, or too many telling words beside it, in every language."""
    text = _REMARK.sub(" ", text)
    found = phrases(*_OTHER_WORDS).matches(text)
    if len(answers) > 5:  # “Genre” is also a kind of music.
        found = [match for match in found if match.topic != "sex"]
    if not found:
        return -1
    idle, spare = phrases("function_words", "weak_words").matches(text), -1
    for language in {match.source for match in (*found, *idle)}:
        # Only a name that means something else in a sentence must be of the sentence's language.
        own = [match for match in found if match.source == language or match.topic != "background_names"]
        known = (*own, *(match for match in idle if match.source == language))
        covered = {place for match in known for place in range(match.start, match.end)}
        others = sum(
            place not in covered and len(word) > 1 and word.isalpha() for place, word in enumerate(words_of(text))
        )
        allowed = max(
            (_OTHER_WORDS[m.topic] if m.source == language else min(_OTHER_WORDS[m.topic], 1) for m in own), default=-1
        )
        spare = max(spare, min(most, allowed) - others)
    return spare


def _is_graded(answers: tuple[str, ...]) -> bool:
    """They are words of degree, or numbers between two such words."""
    worded = [answer for answer in answers if not answer.isdecimal()]
    levels = places(worded)
    if len(worded) == 2 < len(answers):
        return not bands(answers)
    is_graded = len(set(levels.values())) > 2 and len(levels) >= 0.6 * len(worded)
    return is_graded and not bands(answers) and not rungs(answers)


def _may_be_a_fact(variable: Variable) -> bool:
    """It asks for no opinion, no degree and no frequency."""
    if not 0 < len(answers := _answers(variable)) <= MOST_ANSWERS_READ // 2:
        return False
    is_rating = len(answers) > 3 and all(answer.isdecimal() and float(answer) <= 10 for answer in answers)
    return not (_asks_an_opinion(wording_of(variable)) or is_rating or _is_graded(answers) or frequencies(answers))


def _is_computed(variable: Variable, wording: str) -> bool:
    """A score such as `anxiety_total` repeats its items, so it may describe the map but not build it."""
    count = len(words_of(wording))
    if (
        variable.kind != "categorical"
        or variable.values.dtype == object
        or len(variable.values) < 6
        or "?" in wording
        or count > 4
    ):
        return False
    return any(match.start == 0 or match.end == count for match in phrases("scores").matches(wording))


def _telling_name(variable: Variable) -> list[str]:
    """`Qualification_1` names a row of a grid, and its label says what was asked."""
    return [] if "?" in variable.label and re.search(r"_\d+$", variable.name) else [variable.name]


def _answers(variable: Variable) -> tuple[str, ...]:
    return variable.real_answers[:MOST_ANSWERS_READ] if variable.kind == "categorical" else ()


def _are_mostly(answers: tuple[str, ...], known: Phrases) -> bool:
    """In one language, and not all by one word, as “Student loan” and “Student union” would be."""
    named = [answer for answer in answers if len(answer) < 70 and known.found_in(answer)]
    found = known.read(
        [answer for answer in named if content_words(answer.partition("(")[0]) <= MOST_WORDS_OF_AN_ANSWER]
    )
    marks = [words_of(answer)[matches[0].start : matches[0].end] for answer, matches in found.items() if matches]
    is_denied = len(marks) == len(answers) == 2 and any(map(phrases("negations", "no").start, answers))
    return is_denied or (len(set(marks)) > 1 and len(marks) >= 0.4 * len(answers))
