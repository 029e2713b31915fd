"""One pure fold from a job's events to its state and findings, for the audit and both roles."""

from .folding import fold, fold_sorted
from .job import InvalidInput, Job

__all__ = ["InvalidInput", "Job", "fold", "fold_sorted"]
