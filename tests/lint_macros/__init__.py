"""Stand-ins for the macros that ask the warehouse for the user's columns, for SQLFluff."""


def signal_numbers():
    return [1, 2]


def counter_numbers():
    return [1]


def attribute_numbers():
    return [1]


def under_user_names(kinds):
    return ", signal_1 as wear"
