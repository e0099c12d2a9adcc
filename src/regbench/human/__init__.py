"""Human evaluation: designing a study, serving it to raters, and analysing their ratings."""
