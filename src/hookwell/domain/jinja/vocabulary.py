"""The variables, tags, filters and tests that are documented for filters and templates."""

from hookwell.domain.jinja.errors import Kind

_OF_THE_EVENT = ("data", "event", "event_id", "account", "occurred_at")
VARIABLES: dict[Kind, tuple[str, ...]] = {
    "filter": (*_OF_THE_EVENT, "tags"),
    "template": (*_OF_THE_EVENT, "id", "test"),
}
TAGS = ("if", "elif", "else", "endif", "for", "endfor", "set", "raw", "endraw")
FILTERS = (
    *("abs", "capitalize", "count", "date", "default", "dictsort", "first", "float", "format"),
    *("int", "items", "join", "last", "length", "list", "lower", "map", "max", "min", "reject"),
    *("rejectattr", "replace", "reverse", "round", "select", "selectattr", "sort", "split"),
    *("string", "sum", "title", "tojson", "trim", "truncate", "unique", "upper", "urlencode"),
)
TESTS = (
    *("boolean", "defined", "divisibleby", "endingwith", "even", "false", "float", "in"),
    *("integer", "mapping", "none", "number", "odd", "sequence", "startingwith", "string", "true"),
    *("undefined", "eq", "equalto", "ne", "lt", "le", "gt", "ge"),
)
