"""Wrong implementations, each a small edit to a real rule, listed under the claim that must catch it."""

import inspect
from dataclasses import dataclass
from importlib import import_module
from operator import attrgetter
from textwrap import dedent


@dataclass(frozen=True)
class Wrong:
    claim: str
    name: str
    edits: tuple[tuple[str, str, str], ...]
    """Each is `module:function`, some text in that function, and what replaces it."""

    def apply(self, monkeypatch):
        """Swapping a function's code reaches every module that has imported it."""
        for where, old, new in self.edits:
            module, name = where.split(":")
            function = _unwrapped(attrgetter(name)(import_module(f"turnorder.{module}")))
            source = dedent(inspect.getsource(function))
            assert source.count(old) == 1, f"{where} has changed. Bring {self.name!r} up to date."
            scope = dict(function.__globals__)
            exec(source.replace(old, new), scope)
            monkeypatch.setattr(function, "__code__", _unwrapped(scope[function.__name__]).__code__)


def _unwrapped(member):
    return member.fget if isinstance(member, property) else member


def wrong(claim, name, *edit, also=None):
    return Wrong(claim, name, (edit, also) if also else (edit,))


# fmt: off
SURPRISE = (
    wrong("worst-stealth-governs", "best Stealth",
          "gurps.scores:group_score", "governs = min(", "governs = max("),
    wrong("worst-stealth-governs", "average Stealth",
          "gurps.scores:group_score", "score(governs)\n",
          "sum(map(score, side.members)) // len(side.members)\n"),
    wrong("left-behind-counts-for-nothing", "those left behind still count",
          "gurps.scene:two_sides", "not each.left_behind", "True"),
    wrong("sneaking-needs-somewhere-to-hide", "sneaking is its own cover",
          "gurps.chance:can_go_unseen", "if cover:", "if cover or side.approach.sneaking:"),
    wrong("one-torch-spoils-it", "only a wholly conspicuous side loses its chance",
          "gurps.chance:is_sneaky", ':= side.having(', ':= side.all_have("conspicuous") and side.having('),
    wrong("darkvision-is-as-good-as-sneaking", "Darkvision must slow down too",
          "gurps.chance:is_sneaky", '"darkvision" in member.traits', "False"),
    wrong("another-watcher-never-hurts", "the worst watcher rolls",
          "gurps.scores:detection", "best = max(", "best = min("),
    wrong("useless-senses-do-not-count", "Vision sees the invisible",
          "gurps.scores:_hindrance", "not signs.seen", "False"),
    wrong("leadership-never-hurts", "a leader's Combat Reflexes cancel a follower's",
          "gurps.scores:leadership_terms", "yield 2, f", "yield 0, f"),
    wrong("lone-sneaks-are-never-surprised", "the loser of any contest is surprised",
          "gurps.meeting:Surprise.surprised_on", "loser != self.victims", "False"),
    wrong("two-sneaks-always-surprise-someone", "a tie surprises nobody",
          "gurps.meeting:Surprise.surprised_on", 'self.contest == "two-sided"', "False"),
    wrong("a-better-score-never-hurts", "load adds to Stealth",
          "gurps.scores:stealth", "skill - member", "skill + member"),
    wrong("contests-favour-neither-side", "the first side wins ties",
          "gurps.contest:compare", "return TIE", "return WIN"),
    wrong("contest-readings-agree-from-4-to-16", "a failed roll always loses",
          "gurps.contest:quick_contest", "if made_it !=", "if not made_it or made_it !="),
    wrong("surprise-odds-sum-to-one", "mutual surprise is left out of the odds",
          "gurps.meeting:Surprise.odds", "odds.get(self.sides, never)", "never"),
)

ORDER = (
    wrong("moving-down-never-moves-up", "moving down swaps two places",
          "gurps.order:move_down", "*fight.order[place + 1 : target + 1]",
          "below, *fight.order[place + 1 : target]"),
    wrong("moving-down-never-moves-up", "a move down lasts only until the next turn",
          "gurps.turn:_begin_slot", "round=now.round,",
          "round=now.round, order=tuple(sorted(fight.order, key=lambda it: it.rank, reverse=True)),"),
    wrong("one-slot-per-round", "a plain turn pointer",
          "gurps.order:still_to_come", "fight.round not in (fighter.had_slot_in, fighter.sits_out)", "True"),
    wrong("nobody-starves", "the pointer keeps its number when someone moves past it",
          "gurps.order:move_down", "marker -= 1", "pass"),
    wrong("no-effect-reorders", "the order is sorted by current Basic Speed",
          "gurps.state:Fight.with_fighter", "order=(*self.order[:place], fighter, *self.order[place + 1 :])",
          "order=tuple(sorted((*self.order[:place], fighter, *self.order[place + 1 :]),"
          " key=lambda it: -it.combatant.basic_speed))"),
    wrong("gathering-closes-ranks", "only one token gathers",
          "gurps.order:gather", "reversed(earlier)", "earlier[-1:]"),
    wrong("removal-skips-nobody", "the pointer keeps its number when someone leaves",
          "gurps.order:remove", "place < fight.marker", "False"),
    wrong("sides-stay-whole", "moves may cross sides",
          "gurps.order:_across_sides", "== 1", ">= 1"),
    wrong("listing-order-does-not-matter", "ties go to whoever is listed first",
          "gurps.rank:_rank", "tuple(fighter.combatant.tie_dice)", "()"),
    wrong("faster-is-never-later", "the lower DX goes first",
          "gurps.rank:_rank", "fighter.rank,", "(fighter.rank[0], -fighter.rank[1]),"),
    wrong("dx-only-breaks-ties", "DX ranks before Basic Speed",
          "gurps.rank:_rank", "fighter.rank,", "fighter.rank[::-1],"),
    wrong("copies-stay-together", "a copy's number ranks before its tie die",
          "gurps.rank:_rank", "fighter.rank,", "fighter.rank, -fighter.number,"),
    wrong("newcomers-take-their-normal-place", "newcomers go last",
          "gurps.rank:place_for", "rank > _rank(rival)", "False"),
    wrong("rank-is-taken-on-entry", "newcomers are compared with current numbers",
          "gurps.standing:change", "combatant=after", "combatant=after, rank=(after.basic_speed, after.dx)"),
    wrong("newcomers-cost-nobody-a-turn", "every newcomer pushes the pointer on",
          "gurps.joining:enter", "fight.marker + passed", "fight.marker + 1"),
    wrong("summons-sit-out-the-round", "a summons acts as soon as its place comes",
          "gurps.joining:enter", 'readings.summon_first_acts == "next-round"', "False"),
    wrong("arriving-takes-a-maneuver", "arrivals attack at once",
          "gurps.joining:enter", "_ARRIVAL_MANEUVER[how]", '"attack"'),
)

EFFECTS = (
    wrong("the-stunned-only-do-nothing", "a Wait survives a stun",
          "gurps.stun:stun", ", wait=None", ""),
    wrong("every-stun-can-end-or-last", "no roll is automatic",
          "gurps.contest:succeeds", "roll <= ALWAYS_SUCCEEDS or (roll <= score and roll < ALWAYS_FAILS)",
          "roll <= score"),
    wrong("reflexes-are-worth-six-iq", "Combat Reflexes gives +2",
          "gurps.stun:recovery_roll", "COMBAT_REFLEXES_BONUS", "2"),
    wrong("injury-ignores-the-mind", "every stun rolls against IQ",
          "gurps.stun:recovery_roll", "sheet.ht", "sheet.iq"),
    wrong("reflexes-never-freeze", "all the unwary freeze",
          "gurps.stun:freezes", " and not fighter.combatant.has_combat_reflexes", ""),
    wrong("all-out-means-no-defense", "a stun gives an All-Out Attacker its defense back",
          "gurps.standing:defense", '"all-out-attack":', '"all-out-attack" and not fighter.stun:'),
    wrong("the-penalty-lasts-as-long-as-the-stun", "the penalty always lingers",
          "gurps.standing:defense", 'readings.stun_penalty_ends == "next-turn"', "True"),
    wrong("load-slows-but-never-stops", "Move may round down to 0",
          "gurps.standing:move", "max(1,", "max(0,"),
    wrong("waiting-never-changes-the-order", "play goes on from a triggered waiter",
          "gurps.waiting:trigger", "fight.with_fighter", "replace(fight, marker=place + 1).with_fighter"),
    wrong("a-wait-fires-once", "a triggered Wait stays ready",
          "gurps.waiting:trigger", "wait=None, ", ""),
    wrong("hasted-maneuvers-are-adjacent", "every slot ends after one maneuver",
          "gurps.turn:act", "name if left else None", "None"),
    wrong("slowness-takes-every-other-slot", "the slowed lose every slot",
          "gurps.tempo:loses_slot", " and not fighter.lost_last_slot", ""),
    wrong("effects-do-not-stack", "slowing again starts the count again",
          "gurps.tempo:slow", "on and fighter.lost_last_slot", "False"),
)

SWORD_NOIR = (
    wrong("only-heroes-modify", "minions that pool",
          "sword_noir.pooling:pool", "if member.is_hero]", "]"),
    wrong("only-heroes-modify", "a lone regular counts as a hero",
          "sword_noir.outnumbered:alone", "not character.is_hero", 'character.level == "minion"'),
    wrong("another-opponent-never-helps", "a hero who cannot pay the ranks pays nothing",
          "sword_noir.outnumbered:_using", "Standing(None,", "Standing(total(parts),"),
    wrong("survival-takes-a-rank-an-opponent", "falling to Average is already a loss",
          "sword_noir.outnumbered:downgraded", "highest < PER_RANK", "highest <= PER_RANK"),
    wrong("unusable-qualities-add-nothing", "reserved Qualities count",
          "sword_noir.modifiers:applies", "if quality.reserved:", "if False:"),
    wrong("concept-adds-nothing", "Concept always counts",
          "sword_noir.modifiers:applies", 'readings.concept == "excluded"', "False"),
    wrong("a-flaw-costs-just-its-modifier", "anything below Average is an automatic loss",
          "sword_noir.outnumbered:downgraded", "if highest <", "if min(left) < 0 or highest <"),
    wrong("a-rank-is-a-rank", "only the Trait takes downgrades",
          "sword_noir.outnumbered:downgraded", "max(left)", "left[0]"),
    wrong("the-default-trait-is-the-best", "Agility is the default",
          "sword_noir.outnumbered:alone", "max(choices,", "max(choices[:1],"),
    wrong("a-pool-has-one-trait", "every hero adds a Trait",
          "sword_noir.pooling:pool", "rolls=hero is roller", "rolls=True"),
    wrong("editions-differ-only-by-the-automatic-loss", "the flat penalty spares the first opponent",
          "sword_noir.outnumbered:_using", "- PER_RANK * ranks", "- PER_RANK * (ranks - 1)"),
    wrong("pairing-is-even", "the first takes all who are left over",
          "sword_noir.pairing:_shares", "(place < left_over)", "left_over * (place == 0)"),
    wrong("never-do-both-lose", "a single opponent costs a rank, and a double loss is a tie",
          "sword_noir.outnumbered:ranks_lost", ">= 2", ">= 1",
          also=("sword_noir.engagement:Engagement.attacker_on",
                "== 1:\n        return next(iter(contenders))",
                "<= 1:\n        return next(iter(contenders), TIE)")),
    wrong("initiative-odds-sum-to-one", "ties are left out of the odds",
          "sword_noir.engagement:Engagement.odds", "odds.get(TIE, never)", "never"),
    wrong("twins-are-parted-by-the-dice", "the second side wins ties",
          "sword_noir.engagement:Engagement.attacker_on", "lead == 0", "False"),
    wrong("a-rank-is-two-pips", "a rank is worth 1",
          "sword_noir.engagement:Engagement.attacker_on", "+ first_modifier)", "+ first_modifier // 2)"),
    wrong("a-target-number-is-a-fixed-roll", "a Target Number must be beaten",
          "sword_noir.engagement:Engagement.attacker_on", ">= target", "> target"),
    wrong("rivals-do-not-outnumber", "each rival is outnumbered by the rest",
          "sword_noir.ordering:scramble", "alone(each, 1,", "alone(each, len(characters) - 1,"),
)

PURITY = (
    wrong("a-refusal-changes-nothing", "a refused step costs the turn",
          "cases.play_gurps:_script", "break", "fight = replace(fight, marker=fight.marker + 1); break"),
    wrong("no-step-changes-its-input", "fighters are updated in place",
          "gurps.state:Fight.with_fighter", "return replace(self, order=",
          'return (lambda order: object.__setattr__(self, "order", order) or self)('),
    wrong("no-ruling-changes-its-input", "the caller's list is sorted in place",
          "sword_noir.pairing:muster", "if not characters:",
          "if isinstance(characters, list): characters.sort(key=repr)\n    if not characters:"),
)
# fmt: on

WRONG = (*SURPRISE, *ORDER, *EFFECTS, *SWORD_NOIR, *PURITY)
