"""Users' text as SQL, for the places that take no parameter."""


def identifier(name: str) -> str:
    """Quote a name as a SQL identifier."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    """Quote a value as a SQL string."""
    return "'" + str(text).replace("'", "''") + "'"
