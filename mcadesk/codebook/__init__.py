"""What a questionnaire means, and the rules that propose it."""
