"""Telling from its place in the code whether a mutation can change a result, or only how it is explained."""

import ast

CALLS = {"Reason", "explain_roll", "explain_non_hero", "cite"}
WORDED_ARGUMENT = {"refuse": 1, "InputError": 1, "check_choice": 3, "counts": 1, "ignored": 1}
VARIABLES = {"text", "why", "because", "reasons", "headline", "reading", "problem", "fix", "found", "label"}
FUNCTIONS = (
    "explain",
    "describe",
    "headline",
    "outcome",
    "news",
    "cite",
    "_sum",
    "maneuver_name",
    "x_ranked",
)


def only_changes_wording(original, mutant):
    if any(word in original.name for word in FUNCTIONS):
        return True
    path = path_to_change(original, mutant)
    return any(is_wording(node, child) for node, child in zip(path, [*path[1:], None], strict=True))


def path_to_change(original, mutant):
    """The nodes of the original, from the top down to the one that holds the whole change."""
    ours, theirs = list(ast.iter_child_nodes(original)), list(ast.iter_child_nodes(mutant))
    if type(original) is type(mutant) and len(ours) == len(theirs):
        changed = [(a, b) for a, b in zip(ours, theirs, strict=True) if ast.dump(a) != ast.dump(b)]
        if len(changed) == 1:
            return [original, *path_to_change(*changed[0])]
    return [original]


def is_wording(node, child):
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name))) if name in VARIABLES:
            return True
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=args):
            position = WORDED_ARGUMENT.get(name, len(args))
            return name in CALLS or child in args[position : position + 1]
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AugAssign(target=ast.Name(id=name)):
            return name in VARIABLES
        case ast.Attribute(attr="why"):
            return True
        case ast.Name(id=name) | ast.FunctionDef(name=name):
            return name in VARIABLES or name == "explain"
        case ast.If(body=body, orelse=orelse):
            return all(
                is_wording(getattr(it, "value", it) if isinstance(it, ast.Expr) else it, None)
                for it in body + orelse
            )
    return False
