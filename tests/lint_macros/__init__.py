"""Stand-ins for the macros that ask the warehouse for the user's columns, for SQLFluff."""

target = {"type": "duckdb"}


def signal_numbers():
    return [1, 2]


def counter_numbers():
    return [1]


def attribute_numbers():
    return [1]


def for_each(numbers, template):
    return [template.replace("#", str(number)) for number in numbers]


def input_columns(kinds):
    return []


def snapshot_columns(roles, order=None):
    common = {"expression": "wear * 2"}
    return [
        common | {"position": n, "variable": n, "column_name": f"column_{n}", "is_number": n == 1}
        for n in (1, 2)
    ]


def under_user_names(columns):
    return ", signal_1 as wear"


def run_mode():
    return "compare"


def risk_columns(probabilities):
    return f"{probabilities}[2] as risk_within_6,"


def is_replay():
    return False


def start_of_day(number):
    return number


def stop(message):
    return f"error({message})"


def names_of(relations):
    return "['a']"


def setting(name):
    return "4 8" if "indexed_sizes" in name else 1


def as_time(number):
    return number


def is_touched():
    return "true"


def readouts_in_use():
    return "int_readouts_latest"


def deployed_rules():
    return [{"target": "failure", "fired_sql": "'wear > 1'"}]


def left_by_earlier_runs(name):
    return name


def in_workspace():
    return True


def has_part(part):
    return True


def skips_training():
    return "false"


def schema_prefix():
    return ""


def as_text(value):
    return f"'{value}'"


def host_relation(role):
    return f"select * from {role}"


def window_start(size):
    return f"readout_number - {size}"


def described_columns(table, order):
    return [{"number": 1, "change": 1, "first_period": 1, "factor": 2}]


def screened_numbers(kinds):
    return [1]


def screens():
    return [{"screen": 1, "number": 1, "condition": "signal_1 = 0"}]


def conditions_of(screens, number):
    return ["signal_1 = 0"]


def is_missing_value_code(value):
    return f"({value} = 999)"


def is_positive_reading(value):
    return f"({value} > 0)"


def readouts_for(screens):
    return "stg_readouts"


def period_of_readout():
    return "copy_id"


def time_in_words(number):
    return number
