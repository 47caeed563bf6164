"""Skill Level: three handicaps that each grow as the level falls."""

from dataclasses import replace

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import MAX_SKILL, Limits, Player, Reporter, Settings


def node_budget(skill: float) -> int:
    """From 16 nodes at level 0 to 160,000 at level 19."""
    return round(16 * 2 ** (0.7 * skill))


def evaluation_noise(skill: float) -> int:
    """From two pawns at level 0 to none at the top."""
    return round((MAX_SKILL - skill) ** 2 / 2)


def random_move_chance(skill: float) -> float:
    """From 95% at level 0, through 6% at level 4, to none from level 10."""
    return max(0.952 * 0.51**skill - 0.0015, 0.0)


class Handicapped(Player):
    """Another player, weakened by `Settings.skill`."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player = player

    def configure(self, settings: Settings) -> None:
        self.player.configure(settings)
        super().configure(settings)

    def prepare(self) -> None:
        self.player.prepare()

    def new_game(self) -> None:
        super().new_game()
        self.player.new_game()

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        skill = self.settings.skill
        if skill >= MAX_SKILL:
            return self.player.choose(game, limits, clock, report)
        budget = node_budget(skill)
        limits = replace(limits, nodes=budget if limits.nodes is None else min(limits.nodes, budget))
        if self.random.random() < random_move_chance(skill):
            limits = replace(limits, moves=(self.random.choice(limits.moves or game.moves()),))
        return self.player.choose(game, limits, clock, report)
