"""The roster's swordsman against AC 1 to 50, by icepool's exact dice. Prints the table and its best time as JSON."""

import json
import timeit

from icepool import Die, d8, d20

BONUSES = [9, 4]
THREAT = 19
MISS, HIT, CRITICAL = range(3)


def attack(bonus, ac, damage):
    """Hits, criticals and damage for 100 soldiers."""

    def hits(roll):
        return roll == 20 or (roll > 1 and roll + bonus >= ac)

    confirmed = d20.map(lambda roll: CRITICAL if hits(roll) else HIT)
    outcome = d20.map(lambda roll: MISS if not hits(roll) else confirmed if roll >= THREAT else HIT)
    figures = [1 - outcome.probability(MISS), outcome.probability(CRITICAL), outcome.map(damage).mean()]
    return [100 * float(figure) for figure in figures]


def table():
    damage = {MISS: Die([0]), HIT: d8 + 2, CRITICAL: 2 @ (d8 + 2)}
    rows = []
    for ac in range(1, 51):
        attacks = [attack(bonus, ac, damage) for bonus in BONUSES]
        rows.append({"standing": [sum(column) for column in zip(*attacks)], "moving": attacks[0]})
    return rows


print(json.dumps({"ms": 1000 * min(timeit.repeat(table, number=1, repeat=10)), "rows": table()}))
