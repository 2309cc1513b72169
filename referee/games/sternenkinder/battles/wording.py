"""Units, weapons and keywords in words, for `show` and as rule entries."""

from referee.games.sternenkinder.battles.blueprints import PLANETARY_SHIELD, Arena, Blueprint, blueprint
from referee.games.sternenkinder.battles.keywords import Keyword, keywords
from referee.games.sternenkinder.battles.weapons import Profile, Weapon, damage_in_words, printed_weapon
from referee.games.sternenkinder.units import SIZES, PrintedWeapon, Unit, units, weapons
from referee.lookup.entries import Entry
from referee.views import joined

CLASSES = {
    "SS": "small combat ship",
    "SupS": "support ship",
    "MS": "main combat ship",
    "CS": "capital ship",
    "MC": "megastructure",
}
_SECTIONS = {
    "hull": "Overview of space units",
    "standard": "Standardized building plans",
    "neutral": "Neutral Units",
    "unique": "Governments",
    "objective": "Special objectives",
    "ground": "Ground battle",
    "easy": "Easy combat mode",
}
_HANDLING = {
    "applied": "",
    "reminder": " The referee only reminds you of it: apply it yourselves, with `set`.",
    "undefined": " It is not in the printed rules, which name it but never define it. The referee does not apply it.",
    "outside": " It has no effect during the fighting.",
}
_SPELT_OUT = {
    "cq": "close quarters",
    "pd": "point defense",
    "he": "HE",
    "e-war-center": "e-war center",
    "auto-hit": "auto-hit",
    "light": "light disadvantage",
    "hull-x2": "hull damage x2",
    "shield-x3": "shield damage x3",
}
_EXPLAINED = (
    "decoy",
    "hologram",
    "stabilizers",
    "rotary-engine",
    "e-war-center",
    "weakness-analyzer",
    "squadron-center",
    "rolling-barrage",
)
_LOW = " Low confidence: our copy of these figures is damaged."


def _attack(profile: Profile) -> str:
    return f"{profile.dice}d6, hits on {max(2, profile.hit)}+, {damage_in_words(profile.damage)} damage"


def _classes(bound: str) -> str:
    return f"{bound[:-1].upper().replace('SUPS', 'SupS')} and {'larger' if bound[-1] == '+' else 'smaller'}"


def _spelt_out(keyword: str) -> str:
    return _SPELT_OUT.get(keyword, keyword.replace("-", " "))


def _listed(levels: dict[str, int]) -> str:
    return ", ".join(_spelt_out(name) + f" {level}" * bool(level) for name, level in levels.items())


def describe_weapon(weapon: Weapon, *, ranged: bool = True) -> str:
    parts = [f"range {weapon.range}"] if ranged else []
    if weapon.main:
        against = "against infantry " * (weapon.against == ("vehicle",))
        parts.append(against + _attack(weapon.main))
    if weapon.scale:
        base, _, way = _classes(weapon.scale).partition(" and ")
        parts.append(f"that roll is for {base}, and one easier per class {way}")
    if weapon.special:
        targets = joined([_spelt_out(target) for target in weapon.against], "or")
        parts.append(f"{'only ' * (not weapon.main)}against {targets} {_attack(weapon.special)}")
    parts += [f"no effect on {_classes(weapon.no_effect)}"] if weapon.no_effect else []
    return "; ".join(parts + [_listed(weapon.keywords)] * bool(weapon.keywords))


def describe(design: Blueprint) -> str:
    """A blueprint's figures, weapons and keywords."""
    names = {"space": ("initiative", "move"), "ground": ("initiative",), "easy": ()}[design.arena]
    figures = [f"{name} {getattr(design, name)}" for name in (*names, "shield", "armor", "hull")]
    size = design.size if design.unit.size in SIZES else design.unit.size
    kind = f"{CLASSES[size]} ({size})" if size in CLASSES else size or "fleet"
    sentences = [f"{kind[0].upper()}{kind[1:]}: {', '.join(figures[-1:] if design.arena == 'easy' else figures)}."]
    for weapon, copies in design.arms.items():
        name = f"{copies} × " * (copies > 1) + (
            weapons()[weapon.id].name if weapon.id in weapons() else weapon.id.title()
        )
        sentences.append(f"{name}: {describe_weapon(weapon, ranged=design.arena == 'space')}.")
    return " ".join(sentences + [f"Keywords: {_listed(design.keywords)}."] * bool(design.keywords))


def unit_entry_id(unit: Unit) -> str:
    """Factions, policies and a ruling go by the plain names of these."""
    return f"{unit.id}-unit" if unit.kind in ("easy", "unique") or unit.id == PLANETARY_SHIELD else unit.id


def _abilities(unit: Unit) -> list[str]:
    """What a standard design's or a ground unit's rarer keywords do, which saves a second look-up."""
    if unit.kind not in ("standard", "ground"):
        return []
    return [f"{keywords()[name].name}: {keywords()[name].text}" for name in _EXPLAINED if unit.has(name)]


def _unit_entry(unit: Unit) -> Entry:
    arena: Arena = "ground" if unit.kind == "ground" else "easy" if unit.kind == "easy" else "space"
    sentences = [describe(blueprint(unit.id, "", arena))] if unit.size or unit.kind == "easy" else []
    if unit.cost is not None:
        each = f" for every full {unit.upkeep_per}" * (unit.upkeep_per > 1)
        resource = "food" if unit.kind == "ground" or unit.has("civil") else "AWE"
        sentences.append(
            f"Costs {unit.cost} {resource}, " + (f"upkeep {unit.upkeep}{each}." if unit.upkeep else "no upkeep.")
        )
    sentences += [f"Strategic move {unit.strategic_move}."] * bool(unit.strategic_move)
    sentences += [f"Slots: {unit.slots}. The bare hull has no shield or armor points."] * bool(unit.slots)
    sentences += ["A special tactical objective."] * (unit.kind == "objective") + [unit.note]
    sentences += _abilities(unit)
    return Entry(
        id=unit_entry_id(unit),
        title=unit.name + " (easy combat)" * (unit.kind == "easy"),
        text=" ".join(filter(None, sentences)) + _LOW * (unit.confidence == "low"),
        section=_SECTIONS[unit.kind],
        kind="component",
        asks=(f"{unit.id} stats", *["how much does it cost"] * (unit.cost is not None)),
    )


def _weapon_entry(printed: PrintedWeapon) -> Entry:
    text = describe_weapon(printed_weapon(printed.id))
    return Entry(
        id=printed.id,
        title=printed.name,
        text=f"A weapon: {text}. {printed.note}".strip() + _LOW * (printed.confidence == "low"),
        section="Standardized building plans",
        kind="component",
        asks=(printed.id,),
    )


def _keyword_entry(key: str, keyword: Keyword) -> Entry:
    return Entry(
        id=f"keyword-{key}",
        title=keyword.name,
        text=keyword.text + _HANDLING[keyword.handling],
        section=keyword.section,
        kind="gap" if keyword.handling == "undefined" else "rule",
        asks=(f"{key} keyword", f"what does {keyword.name.lower()} mean", *keyword.asks),
        phases=("battle",),
    )


def component_entries() -> list[Entry]:
    """A ground unit's own attack is part of its entry."""
    carried = {name for unit in units().values() if unit.kind == "ground" for name in unit.weapons}
    return [
        *map(_unit_entry, units().values()),
        *(_weapon_entry(printed) for printed in weapons().values() if printed.id not in carried),
        *(_keyword_entry(key, keyword) for key, keyword in keywords().items()),
    ]
