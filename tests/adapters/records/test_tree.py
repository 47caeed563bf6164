from plyworks.adapters.records import Eval, Node, Record, Tree


def test_a_variation_leaves_the_main_line():
    tree = Tree.of(Record("chess", ["e2e4", "e7e5"]))
    other = tree.root.variation("e2e4").add_variation("c7c5")
    assert (tree.moves, tree.line(other).moves) == (["e2e4", "e7e5"], ["e2e4", "c7c5"])
    other.promote_to_main()
    assert [node.move for node in tree.root.walk()] == ["", "e2e4", "c7c5", "e7e5"]
    assert tree.root.end() is other


def test_scores_and_clocks_live_in_the_comment():
    node = Node(comment="Good. [%eval -0.29,12] [%clk 1:02:03.5]")
    assert (node.eval(), node.clock(), node.prose()) == (Eval(-29, None, 12), 3723.5, "Good.")
    node.set_eval(Eval(mate=-3))
    node.set_clock(59.9999)
    assert node.comment == "Good. [%eval #-3] [%clk 0:01:00]"
    node.set_clock(None)
    node.set_eval(None)
    assert (node.comment, node.eval(), node.clock()) == ("Good.", None, None)
