"""How each course site names a student's files in its download."""

ATTEMPT = "attempt_2025-10-10-10-22-00"
FORMS = [
    "{name}{id}/{file}",
    "submission_{id}/{file}",
    "{name}_{id}_assignsubmission_file/{file}",
    "{name}_{id}_assignsubmission_file_{file}",
    "{id}-7 - {name} - Oct 10, 2025 1022 AM/{file}",
    "{id}-7 - {name} - 9 octobre 2025 0915 - {file}",
    "{word}_{id}_5551_{file}",
    "anon_x{id}_5551_{file}",
    f"Lab_5_{{word}}{{id}}_{ATTEMPT}_{{file}}",
]
