"""A game's tree as the page holds it: a flat list of nodes, each with the index of its parent."""

from itertools import islice

from plyworks.adapters import records
from plyworks.adapters.records import Node, Record, Tree
from plyworks.adapters.records.format import format_of
from plyworks.adapters.records.movetext import SCORES
from plyworks.adapters.records.record import legal_move
from plyworks.adapters.records.tagged import TaggedFormat
from plyworks.arena.web.messages import Json, expect, field, read_player, read_record, seconds, table, texts
from plyworks.engines.core.errors import InputError
from plyworks.engines.core.result import Result

OF_THE_ENDING = ("Termination", "PlyCount")  # tags that hold only for the line that was played


def write_tree(tree: Tree) -> Json:
    indexes = {node: index for index, node in enumerate(tree.root.walk())}
    labels = records.labels(tree)
    nodes = [write_node(node, labels.get(node, "")) for node in indexes]
    for node, written in zip(indexes, nodes, strict=True):
        written["parent"] = indexes[node.parent] if node.parent else None
    if tree.result is not Result.NONE:
        nodes[indexes[tree.root.end()]]["final"] = True
    return {
        "options": tree.options,
        "start": tree.position,
        "number": tree.first_number,
        "players": tree.players,
        "result": tree.result,
        "tags": tree.tags,
        "nodes": nodes,
    }


def write_node(node: Node, label: str = "") -> Json:
    """`label`, `prose` and `eval` are only for showing."""
    data: Json = {
        "move": node.move,
        "label": label,
        "comment": node.comment,
        "before": node.starting_comment,
        "nags": node.nags,
        "properties": node.properties,
    }
    data = {name: value for name, value in data.items() if value}
    if (prose := node.prose()) != node.comment:
        score = node.eval()
        data |= {"prose": prose, "eval": score and score._asdict(), "clock": node.clock()}
    return data


def read_tree(message: Json) -> Tree:
    """Raises an InputError unless every move is legal."""
    start = read_record(message | {"moves": []})
    tree = Tree.of(start)
    first, second, *_ = [*texts(message, "players"), "", ""]
    tree.players, tree.tags = (first, second), table(message, "tags")
    tree.first_number = first_number(message, start)
    tree.result = next((result for result in Result if result == message.get("result")), Result.NONE)
    final = _read_nodes(tree, field(message, "nodes", [{}]))
    _check_moves(tree)
    if tree.result is not Result.NONE and final is not tree.root.end():
        _drop_ending(tree, final)
    return tree


def first_number(message: Json, record: Record) -> int:
    """The number that the game's file gives to its first move. In chess, the position decides it."""
    number = field(message, "number", 1)
    if not 0 <= number < 10**6:
        raise InputError("a move number is from 0 to 999999")
    kind, tree = (
        format_of(record.game),
        Tree(record.game, record.position, record.options, first_number=number),
    )
    return kind.first_number(tree) if isinstance(kind, TaggedFormat) else number


def _read_nodes(tree: Tree, items: list[Json]) -> Node | None:
    """Grows the tree, and returns the node that its result belongs to."""
    adapter, final = tree.line().adapter(), None
    nodes: list[Node] = []
    for item in items:
        data = expect(item, dict, "a node")
        parent = field(data, "parent", -1)
        if nodes and not 0 <= parent < len(nodes):
            raise InputError("a node's parent must come before it")
        node = nodes[parent].add_variation(field(data, "move", "")) if nodes else tree.root
        nodes.append(node)
        _read_notes(node, data)
        node.player = read_player(data["player"], adapter).name if data.get("player") else ""
        final = node if data.get("final") else final
    return final


def _check_moves(tree: Tree) -> None:
    adapter, game = tree.line(tree.root).set_up()
    path = [tree.root]
    for node in islice(tree.root.walk(), 1, None):
        while path[-1] is not node.parent:
            path.pop()
            game.undo()
        game.play(legal_move(adapter, game, node.move))
        path.append(node)


def _read_notes(node: Node, data: Json) -> None:
    node.comment, node.starting_comment = field(data, "comment", ""), field(data, "before", "")
    if data.get("clock") is not None and node.clock() is None:  # the page timed this move
        node.set_clock(seconds(data, "clock"))
    nags: list[object] = field(data, "nags", [])
    node.nags = [expect(nag, int, "each of 'nags'") for nag in nags]
    properties: Json = field(data, "properties", {})
    node.properties = {name: texts(properties, name) for name in properties}


def _drop_ending(tree: Tree, final: Node | None) -> None:
    """The main line is no longer the game that had the result. If that game is still there, it says so."""
    if final:
        final.annotate(f"{SCORES[tree.result]} {tree.tags.get('Termination', '')}")
    tree.result = Result.NONE
    tree.tags = {name: value for name, value in tree.tags.items() if name not in OF_THE_ENDING}
