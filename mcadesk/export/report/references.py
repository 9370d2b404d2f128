"""The works that a report may cite. Asterisks mark what is set in italics."""

_GREENACRE_AND_BLASIUS = "In M. Greenacre & J. Blasius (Eds.), *Multiple correspondence analysis and related methods*"

WORKS = {
    "Benzécri, 1979": "Benzécri, J.-P. (1979). Sur le calcul des taux d'inertie dans l'analyse d'un questionnaire. "
    "*Les Cahiers de l'Analyse des Données, 4*(3), 377–378.",
    "Escofier, 1979": "Escofier, B. (1979). Traitement simultané de variables qualitatives et quantitatives en analyse "
    "factorielle. *Les Cahiers de l'Analyse des Données, 4*(2), 137–146.",
    "Escofier, 1990": "Escofier, B. (1990). Analyse des correspondances multiples conditionnelle. "
    "*La Revue de Modulad, 5*, 13–28.",
    "Escofier & Pagès, 1994": "Escofier, B., & Pagès, J. (1994). Multiple factor analysis (AFMULT package). "
    "*Computational Statistics & Data Analysis, 18*(1), 121–140.",
    "Greenacre, 1988": "Greenacre, M. (1988). Correspondence analysis of multivariate categorical data by weighted "
    "least squares. *Biometrika, 75*, 457–467.",
    "Greenacre, 2017": "Greenacre, M. (2017). *Correspondence analysis in practice* (3rd ed.). Chapman & Hall/CRC.",
    "Hennig, 2007": "Hennig, C. (2007). Cluster-wise assessment of cluster stability. "
    "*Computational Statistics & Data Analysis, 52*(1), 258–271.",
    "Josse et al., 2012": "Josse, J., Chavent, M., Liquet, B., & Husson, F. (2012). Handling missing values with "
    "regularized iterative multiple correspondence analysis. *Journal of Classification, 29*(1), 91–116.",
    "Kish, 1965": "Kish, L. (1965). *Survey sampling*. Wiley.",
    "Le Roux et al., 2019": "Le Roux, B., Bienaise, S., & Durand, J.-L. (2019). "
    "*Combinatorial inference in geometric data analysis*. Chapman & Hall/CRC.",
    "Le Roux & Rouanet, 1998": "Le Roux, B., & Rouanet, H. (1998). Interpreting axes in multiple correspondence "
    "analysis: Method of the contributions of points and deviations. In J. Blasius & M. Greenacre (Eds.), "
    "*Visualization of categorical data* (pp. 197–220). Academic Press.",
    "Le Roux & Rouanet, 2004": "Le Roux, B., & Rouanet, H. (2004). "
    "*Geometric data analysis: From correspondence analysis to structured data analysis*. Kluwer.",
    "Le Roux & Rouanet, 2010": "Le Roux, B., & Rouanet, H. (2010). *Multiple correspondence analysis*. Sage.",
    "Lebart, 2006": "Lebart, L. (2006). Validation techniques in multiple correspondence analysis. "
    f"{_GREENACRE_AND_BLASIUS} (pp. 179–196). Chapman & Hall/CRC.",
    "Moschidis et al., 2022": "Moschidis, S., Markos, A., & Thanopoulos, A. C. (2022). “Automatic” interpretation of "
    "multiple correspondence analysis (MCA) results for nonexpert users, using R programming. "
    "*Applied Computing and Informatics*. doi:10.1108/ACI-07-2022-0191",
    "Pagès, 2004": "Pagès, J. (2004). Analyse factorielle de données mixtes. "
    "*Revue de Statistique Appliquée, 52*(4), 93–111.",
    "Rao & Scott, 1984": "Rao, J. N. K., & Scott, A. J. (1984). On chi-squared tests for multiway contingency tables "
    "with cell proportions estimated from survey data. *The Annals of Statistics, 12*(1), 46–60.",
    "Rao & Wu, 1988": "Rao, J. N. K., & Wu, C. F. J. (1988). Resampling inference with complex survey data. "
    "*Journal of the American Statistical Association, 83*(401), 231–241.",
    "Saporta & Niang, 2006": "Saporta, G., & Niang, N. (2006). Correspondence analysis and classification. "
    f"{_GREENACRE_AND_BLASIUS} (pp. 371–392). Chapman & Hall/CRC.",
    "ter Braak, 1986": "ter Braak, C. J. F. (1986). Canonical correspondence analysis: A new eigenvector technique for "
    "multivariate direct gradient analysis. *Ecology, 67*(5), 1167–1179.",
    "Ward, 1963": "Ward, J. H. (1963). Hierarchical grouping to optimize an objective function. "
    "*Journal of the American Statistical Association, 58*(301), 236–244.",
}


class Citations:
    """Called with a key of WORKS, it notes the work and returns the key, so that the list matches the text."""

    def __init__(self) -> None:
        self._cited: dict[str, str] = {}

    def __call__(self, key: str) -> str:
        self._cited[key] = WORKS[key]
        return key

    def references(self) -> list[str]:
        return [reference for key, reference in WORKS.items() if key in self._cited]
