"""Results, verdicts and worksheets as documents."""
