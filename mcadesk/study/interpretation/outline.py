"""The reading of an axis or a cluster as two facing columns, for the Summary, its table and the report."""

from dataclasses import dataclass

from mcadesk.messages import marked, number_text, semicolon_list, tr, trn
from mcadesk.progress import Progress, silent
from mcadesk.study.explaining import explains
from mcadesk.study.inference.clusters import Clusters
from mcadesk.study.inference.profile import Profile, profile_of
from mcadesk.study.interpretation.horseshoe import is_horseshoe
from mcadesk.study.interpretation.links import NOTABLE_ETA2, Link, correlates_of, links_with, outside_variables
from mcadesk.study.interpretation.reading import (
    MOST_NAMED,
    Contributor,
    poles_of,
    questions_on,
)
from mcadesk.study.interpretation.traits import levels_of, traits_of
from mcadesk.study.labels import answer_label, answer_name, labels_of
from mcadesk.study.recipe.keys import CategoryKey
from mcadesk.study.results import Results
from mcadesk.study.wording import rate_text, respondents_of

MOST_LINKS = 3
NOTABLE_CHANCE = 0.02
NO_ANSWER = marked("No answer stands out on this side.")
NO_AXIS = marked("No axis is beyond chance, so there is nothing to read.")


@dataclass(frozen=True)
class Line:
    label: str
    figure: str
    detail: str
    """A sentence that says what the figure means."""
    key: CategoryKey | None = None
    bar: float | None = None
    """Its length, from 0 to 1."""
    mark: float | None = None
    """Where everyone's bar would end."""
    size: float | None = None
    """Of a supplementary group."""

    @property
    def text(self) -> str:
        if self.size is None:
            return tr("{label} ({figure})", label=self.label, figure=self.figure)
        return tr("{label} (n = {size:,.0f}, {figure})", label=self.label, size=self.size, figure=self.figure)

    @property
    def aside(self) -> str:
        """For a supplementary line among active ones."""
        return tr("Supplementary: {line}", line=self.text)


@dataclass(frozen=True)
class Side:
    role: str
    name: str
    """The one that the user gave."""
    answers: list[Line]
    others: list[Line]
    """From the supplementary variables."""

    @property
    def heading(self) -> str:
        return tr("{role}: {name}", role=self.role, name=self.name) if self.name else self.role

    @property
    def leading(self) -> list[str]:
        """Its first answers, then how many more there are."""
        shown, left_out = self.answers[:MOST_NAMED], len(self.answers[MOST_NAMED:])
        more = [trn("and {count:,} more", "and {count:,} more", left_out)] if left_out else []
        return [*(line.text for line in shown), *more]


@dataclass(frozen=True)
class Outline:
    title: str
    name: str
    """The one that the user gave."""
    size: str
    """The rate of an axis, or the share of a cluster."""
    measure: str
    """What the figures of the answers are."""
    sides: tuple[Side, Side]
    sentences: list[str]

    @property
    def heading(self) -> str:
        title = tr("{title}: {name}", title=self.title, name=self.name) if self.name else self.title
        return tr("{title} ({size})", title=title, size=self.size)

    def as_text(self, in_full: bool = True) -> str:
        """A line for each answer, under the heading of its side."""
        lines = [self.heading]
        for side in self.sides:
            answers = [line.text for line in side.answers] if in_full else side.leading
            items = [*answers, *(line.aside for line in side.others)] or [tr(NO_ANSWER)]
            lines += [side.heading, *(f"  • {item}" for item in items)]
        return "\n".join([*lines, *self.sentences])


def axis_outline(results: Results, axis: int) -> Outline:
    """`axis` counts from 0."""
    poles, names = poles_of(results, axis), results.recipe.axis_name(axis + 1)
    links = links_with(results, axis) if results.has_individuals else []
    correlates = correlates_of(results, axis) if results.has_individuals else {}
    largest = max((each.contribution for pole in poles for each in pole), default=1)

    def side(end: int, role: str, name: str) -> Side:
        others = [_group_line(results, link, end) for link in links[:MOST_LINKS]]
        others += [_number_line(results, *each, end) for each in list(correlates.items())[:MOST_LINKS]]
        return Side(role, name, [_answer_line(each, largest) for each in poles[end]], others)

    sides = side(0, tr("Negative pole"), names.negative), side(1, tr("Positive pole"), names.positive)
    sentences = _sentences(results, axis, links, correlates) if results.has_individuals else []
    title = tr("Axis {axis}", axis=axis + 1)
    return Outline(title, names.name, rate_text(results, axis + 1), tr("Contribution"), sides, sentences)


def _answer_line(answer: Contributor, largest: float) -> Line:
    figure = tr("{percent:.1f} %", percent=answer.contribution)
    detail = tr("It contributes {percent:.1f} % of this axis.", percent=answer.contribution)
    return Line(answer.label, figure, detail, answer.key, answer.contribution / largest)


def _group_line(results: Results, link: Link, end: int) -> Line:
    key, size = link.ends.keys[end], float(respondents_of(results, link.ends)[end])
    detail = tr(
        "The variable accounts for {eta2:.0f} % of the variance of this axis, where chance would give {chance:.0f} %. "
        "This group (n = {size:,.0f}) is {gap:.1f} standard deviations from the one that faces it.",
        eta2=100 * link.eta2,
        chance=100 * link.by_chance,
        size=size,
        gap=link.gap,
    )
    return Line(_group_label(results, key), tr("η² = {eta2:.2f}", eta2=link.eta2), detail, key, size=size)


def _group_label(results: Results, key: CategoryKey) -> str:
    """Always with its variable, which is what matters here."""
    return answer_label(results.prepared.title(key[0]), answer_name(results.prepared, *key))


def _number_line(results: Results, name: str, r: float, end: int) -> Line:
    figure = tr("r = {r:.2f}", r=r).replace("-", "−")
    return Line(_level_label(results, name, (r > 0) == bool(end)), figure, tr("Its correlation with this axis."))


def _level_label(results: Results, name: str, higher: bool) -> str:
    return answer_label(results.prepared.title(name), tr("higher") if higher else tr("lower"))


def _sentences(results: Results, axis: int, links: list[Link], correlates: dict[str, float]) -> list[str]:
    """One on what makes the axis, and one on what goes with it."""
    title, sentences = results.prepared.title, []
    shares = {each.name: each.contribution for each in questions_on(results, axis)}
    for number in results.table.numbers:
        shares[number.name] = float(results.listed.all_contributions[results.table.all_spans[number.name], axis].sum())
    if shares:
        leaders = [
            tr("{name} ({share:.0f} %)", name=title(name), share=shares[name])
            for name in sorted(shares, key=lambda n: -round(shares[n], 9))[:3]
        ]
        sentences.append(tr("Leading variables: {variables}.", variables=semicolon_list(leaders)))
    if axis == 1 and is_horseshoe(results):
        sentences.append(
            tr(
                "Axes 1 and 2 form a horseshoe (Guttman effect): one orders the answers, and the other only "
                "opposes the extremes to the middle."
            )
        )
    if links:
        link = links[0]
        fields = {"variable": title(link.name), "eta2": 100 * link.eta2, "chance": 100 * link.by_chance}
        sentences.append(
            tr("{variable} accounts for {eta2:.0f} % of the axis (chance would give {chance:.0f} %).", **fields)
            if link.by_chance >= NOTABLE_CHANCE
            else tr("{variable} accounts for {eta2:.0f} % of the axis.", **fields)
        )
    elif not (correlates or explains(results)) and (outside_variables(results) or results.recipe.quantitative):
        sentences.append(
            tr(
                "No supplementary variable is notably linked to this axis (η² of {least:.2f}, beyond chance), though "
                "single groups may differ.",
                least=NOTABLE_ETA2,
            )
        )
    return sentences


def cluster_outline(results: Results, clusters: Clusters, code: int, progress: Progress = silent) -> Outline:
    profile, title = (
        profile_of(results, clusters.factor.codes == code, progress),
        tr("Cluster {number}", number=code + 1),
    )
    categories, traits = profile.categories, traits_of(profile)

    def side(role: str, is_over: bool, levels: list[int]) -> Side:
        own = [k for k in traits if (profile.shares[k] > categories.shares[k]) == is_over]
        others = [_trait_line(results, profile, k) for k in own if not categories.active[k]][:MOST_LINKS]
        shaping = [k for k in levels if profile.numeric[k] in results.recipe.active_numeric]
        others += [_level_line(results, profile, k) for k in levels if k not in shaping][:MOST_LINKS]
        answers = [_trait_line(results, profile, k) for k in own if categories.active[k]]
        return Side(role, "", [*(_level_line(results, profile, k) for k in shaping), *answers], others)

    # “Age: lower” says what is more common, as “Age: higher” does.
    sides = side(tr("More common"), True, levels_of(profile)), side(tr("Less common"), False, [])
    size = tr("{percent:.1f} % of the sample", percent=100 * profile.share)
    given = results.recipe.clustering.names if results.recipe.clustering else ()
    name = clusters.names[code] if clusters.names[code] in set(given) - {title} else ""
    return Outline(title, name, size, tr("Here vs overall"), sides, [])


def _trait_line(results: Results, profile: Profile, k: int) -> Line:
    key, here, overall = profile.categories.keys[k], float(profile.shares[k]), float(profile.categories.shares[k])
    label = labels_of(results)[key] if profile.categories.active[k] else _group_label(results, key)
    shares = {"here": 100 * here, "overall": 100 * overall}
    detail = tr("{here:.0f} % in this cluster, against {overall:.0f} % overall.", **shares)
    return Line(label, tr("{here:.0f} vs {overall:.0f} %", **shares), detail, key, here, overall)


def _level_line(results: Results, profile: Profile, k: int) -> Line:
    mean, overall = profile.means[k], profile.overall_means[k]
    decimals = 0 if abs(overall) >= 100 else 1 if abs(overall) >= 10 else 2
    means = {"here": number_text(mean, f",.{decimals}f"), "overall": number_text(overall, f",.{decimals}f")}
    detail = tr("The mean is {here} in this cluster, against {overall} for everyone.", **means)
    label = _level_label(results, profile.numeric[k], mean > overall)
    return Line(label, tr("{here} vs {overall}", **means), detail)
