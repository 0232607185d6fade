"""Telling from its place in the code whether a mutation can change a result, or only how it is explained.

Wording is whatever flows only into a `Reason`, the `why` of a ruling, or the text of an error.
"""

import ast

WORDED_FROM = {"Reason": 0, "Refusal": 0, "refuse": 0, "InputError": 1, "check_choice": 3}
"""By callee, the position from which its arguments are wording."""
WORDED_AT = {"Ruling": 1, "Played": 1, "counts": 1, "ignored": 1}
WORDED_TYPES = {"Reason", "list[Reason]", "tuple[Reason, ...]", "Iterator[Reason]"}
WORDED_FUNCTIONS = {
    *("_as_on_a_sheet", "_headline", "_news", "_outcome", "_per_based_sum", "_stealth_sum"),
    *("cite", "describe_odds", "maneuver_name", "ranked"),
}
"""Those that give text, which goes only into reasons."""
SHARED_NODES = (ast.operator, ast.cmpop, ast.boolop, ast.unaryop, ast.expr_context)
"""The parser makes one of each, so they have no place of their own."""


class Wording:
    """Which parts of one function are wording."""

    def __init__(self, name, function):
        self.function = function
        self.whole = name in WORDED_FUNCTIONS or returns_reasons(function)
        self.parents = {child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)}
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        # Suppose that every local is wording, and strike out those that anything else reads.
        self.variables = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        reads = [node for node in names if isinstance(node.ctx, ast.Load)]
        while others := {node.id for node in reads if node.id in self.variables and not self.covers(node)}:
            self.variables -= others

    def holds_the_change_in(self, mutant):
        return self.whole or self.covers(changed_node(self.function, mutant))

    def covers(self, node):
        while node is not self.function:
            if self.is_worded_statement(node) or is_worded_argument(node, self.parents[node]):
                return True
            node = self.parents[node]
        return False

    def is_worded_statement(self, node):
        match node:
            case ast.Assign([target]) | ast.AugAssign(target) | ast.AnnAssign(target):
                return self.binds_wording(target) and self.walruses_bind_wording(node)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"))):
                return name in self.variables
            case ast.If() | ast.For():
                inside = node.body + node.orelse
                return self.walruses_bind_wording(node) and all(map(self.is_worded_statement, inside))
            case ast.FunctionDef():
                return returns_reasons(node)
        return False

    def binds_wording(self, target):
        if isinstance(target, ast.Tuple):
            return all(map(self.binds_wording, target.elts))
        return isinstance(target, ast.Name) and target.id in self.variables

    def walruses_bind_wording(self, node):
        return all(self.binds_wording(it.target) for it in ast.walk(node) if isinstance(it, ast.NamedExpr))


def returns_reasons(function):
    return function.returns is not None and ast.unparse(function.returns) in WORDED_TYPES


def is_worded_argument(node, parent):
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "Reason":
        return True
    if not isinstance(parent, ast.Call) or node not in parent.args:
        return False
    callee, position = ast.unparse(parent.func), parent.args.index(node)
    return position == WORDED_AT.get(callee) or position >= WORDED_FROM.get(callee, len(parent.args))


def changed_node(original, mutant):
    """The smallest node of the original that holds the whole change."""
    ours, theirs = list(ast.iter_child_nodes(original)), list(ast.iter_child_nodes(mutant))
    if type(original) is type(mutant) and len(ours) == len(theirs):
        changed = [(a, b) for a, b in zip(ours, theirs, strict=True) if ast.dump(a) != ast.dump(b)]
        if len(changed) == 1 and not isinstance(changed[0][0], SHARED_NODES):
            return changed_node(*changed[0])
    return original
