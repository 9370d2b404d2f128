"""The vocabularies, on answers as questionnaires word them."""

import random

import pytest

from mcadesk.codebook.non_response import is_non_response_wording
from mcadesk.codebook.scales import ordered

SCALES = """
Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree
Never|Rarely|Sometimes|Often|Always
Not at all important|Slightly important|Moderately important|Very important|Extremely important
Very dissatisfied|Somewhat dissatisfied|Neutral|Somewhat satisfied|Very satisfied
Never|Less than once a month|Once a month|Once a week|Several times a week|Every day
Very unfavorably|Somewhat unfavorably|Neither favorably nor unfavorably (neutral)|Somewhat favorably|Very favorably
No, not at all rude|Yes, somewhat rude|Yes, very rude
Pas du tout d'accord|Plutôt pas d'accord|Ni d'accord ni pas d'accord|Plutôt d'accord|Tout à fait d'accord
Jamais|Rarement|Parfois|Souvent|Toujours
Pas du tout satisfait|Peu satisfait|Assez satisfait|Très satisfait
Jamais|Une fois par mois|Une fois par semaine|Plusieurs fois par semaine|Tous les jours
Stimme überhaupt nicht zu|Stimme eher nicht zu|Teils/teils|Stimme eher zu|Stimme voll und ganz zu
Nie|Selten|Manchmal|Oft|Immer
Sehr unzufrieden|Unzufrieden|Zufrieden|Sehr zufrieden
Totalmente en desacuerdo|En desacuerdo|Ni de acuerdo ni en desacuerdo|De acuerdo|Totalmente de acuerdo
Nunca|Casi nunca|A veces|Casi siempre|Siempre
Nada|Poco|Bastante|Mucho
Per niente|Poco|Abbastanza|Molto
Mai|Raramente|Qualche volta|Spesso|Sempre
Discordo totalmente|Discordo|Nem concordo nem discordo|Concordo|Concordo totalmente
Péssimo|Ruim|Regular|Bom|Ótimo
Helemaal oneens|Oneens|Neutraal|Eens|Helemaal eens
Nooit|Zelden|Soms|Vaak|Altijd
Zdecydowanie nie|Raczej nie|Raczej tak|Zdecydowanie tak
Nigdy|Bardzo rzadko|Rzadko|Czasami|Często|Bardzo często|Zawsze
Полностью не согласен|Скорее не согласен|Скорее согласен|Полностью согласен
Никогда|Редко|Иногда|Часто|Всегда
Instämmer inte alls|Instämmer delvis|Instämmer till stor del|Instämmer helt
Aldrig|Sällan|Ibland|Ofta|Alltid
Meget uenig|Uenig|Hverken enig eller uenig|Enig|Meget enig
Slet ikke|I mindre grad|I nogen grad|I høj grad|I meget høj grad
Helt uenig|Delvis uenig|Verken enig eller uenig|Delvis enig|Helt enig
Aldri|Sjelden|Av og til|Ofte|Alltid
< 25|25-34|35-60|> 60
Under $10,000|$10,000 - $24,999|$25,000 - $99,999|$100,000+
Less than 30 minutes|30-60 minutes|1-2 hours|More than 2 hours
Moins de 1 000 €|1 000 à 1 999 €|2 000 à 10 000 €|Plus de 10 000 €
unter 18|18 bis 29|30 bis 49|50 und älter
Menos de 1 año|De 1 a 5 años|De 6 a 10 años|Más de 10 años
до 18|18-25|26-40|старше 40
High school|Bachelor|Master
[140,160]|(160,175]|(175,190]
"""
LISTS = """
Married|Widowed|Divorced|Separated|Never married
Bus|Tram|Bicycle|On foot
Region 1|Region 2|Region 10
Homme|Femme|Non-binaire
Supermarché|Marché|Magasin bio
I never read blogs because topics bore me|Friends often forward good articles|Podcasts always replace written news
"""
NON_RESPONSE = """
[VOL. DO NOT READ] Don't know/Refused|Prefer not to say|N/A|Can't choose|98. Don't know|I don't know this tool
Je ne sais pas|Ne se prononce pas|Autre / Je préfère ne pas répondre|Weiß nicht|Keine Angabe|Kenne ich nicht
No sabe / No contesta|6. - No conoce a la persona|Non so|Non conosco il personaggio|Não sei|Prefiro não dizer
Weet niet|N.v.t.|Trudno powiedzieć|Nie dotyczy|Затрудняюсь ответить|Vet ej|Ved ikke|Vet ikke|A refusé
"""
ANSWERS = """
No|None|Never|Neutral|Not at all|No religion|Other|Not married|Neither agree nor disagree|Don't know, but probably yes
Non|Aucun|Pas du tout|Sans emploi|Nein|Keine Kinder|Ninguno|Nessuno|Nenhum|Nee|Nie|Нет|Nej|Nei|u.s. armed forces/n.s.
"""


@pytest.mark.parametrize("line", SCALES.strip().splitlines())
def test_a_scale_is_put_in_order_from_any_order(line):
    steps = line.split("|")
    for seed in range(3):
        assert ordered(tuple(random.Random(seed).sample(steps, len(steps)))) == tuple(steps)


@pytest.mark.parametrize("line", LISTS.strip().splitlines())
def test_a_list_of_answers_is_no_scale(line):
    assert ordered(tuple(line.split("|"))) == ()


@pytest.mark.parametrize(("lines", "expected"), [(NON_RESPONSE, True), (ANSWERS, False)], ids=["absent", "real"])
def test_non_response_is_told_from_answers(lines, expected):
    answers = "|".join(lines.strip().splitlines()).split("|")
    assert [answer for answer in answers if is_non_response_wording(answer) != expected] == []
