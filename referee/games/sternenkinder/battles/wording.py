"""Units, weapons and keywords in words, for `show` and as rule entries."""

from referee.components import read_data
from referee.english import joined
from referee.games.sternenkinder.battles.blueprints import PLANETARY_SHIELD, Arena, Blueprint, blueprint
from referee.games.sternenkinder.battles.keywords import Keyword, keywords
from referee.games.sternenkinder.battles.weapons import Profile, Weapon, beyond, damage_in_words, printed_weapon
from referee.games.sternenkinder.data.tables import SEELE_SHIPS
from referee.games.sternenkinder.data.units import GAME_ID, SIZES, PrintedWeapon, Unit, units, weapons
from referee.lookup.entries import RuleEntry

CLASSES = {
    "SS": "small combat ship",
    "SupS": "support ship",
    "MS": "main combat ship",
    "CS": "capital ship",
    "MC": "megastructure",
}
_TURNING = {
    "SS": "It may rotate at any time in its turn.",
    "SupS": "It rotates before or after it moves.",
    "MS": "It rotates only after it moves.",
    "CS": "It may either rotate or move.",
    "MC": "It may either rotate, by 60° at most, or move.",
}
_PAID_IN = {"flut-battlesuits": "food", **dict.fromkeys((*SEELE_SHIPS, "kosme"), "culture")}
_MOST_CARRIERS = 4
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
    "advanced-sensors",
    "massive-bombardment",
)
_EXPLAINED_FOR_WEAPONS = ("broadside", "auto-hit", "he")
_LOW = " Low confidence: our copy of these figures is damaged."


def _attack(profile: Profile) -> str:
    return f"{profile.dice}d6, hits on {max(2, profile.hit)}+, {damage_in_words(profile.damage)} damage"


def _classes(bound: str) -> str:
    return f"{bound[:-1].upper().replace('SUPS', 'SupS')} and {'larger' if bound[-1] == '+' else 'smaller'}"


def _keyword_name(keyword: str) -> str:
    return _SPELT_OUT.get(keyword, keyword.replace("-", " "))


def _listed(levels: dict[str, int]) -> str:
    return ", ".join(_keyword_name(name) + (f" {level}" if level else "") for name, level in levels.items())


def describe_weapon(weapon: Weapon, *, ranged: bool = True) -> str:
    parts = [f"range {weapon.range}"] if ranged else []
    if weapon.main:
        against = "against infantry " if weapon.against == ("vehicle",) else ""
        parts.append(against + _attack(weapon.main))
    if weapon.scale:
        base, _, way = _classes(weapon.scale).partition(" and ")
        parts.append(f"that roll is for {base}, and one easier per class {way}")
    if weapon.special:
        targets = joined([_keyword_name(target) for target in weapon.against], "or")
        parts.append(f"{'' if weapon.main else 'only '}against {targets} {_attack(weapon.special)}")
    parts += [f"no effect on {_classes(weapon.no_effect)}"] if weapon.no_effect else []
    if weapon.keywords:
        parts.append(_listed(weapon.keywords))
    return "; ".join(parts)


def describe(design: Blueprint) -> str:
    """A blueprint's figures, weapons and keywords."""
    names = {"space": ("initiative", "move"), "ground": ("initiative",), "easy": ()}[design.arena]
    figures = [f"{name} {getattr(design, name)}" for name in (*names, "shield", "armor", "hull")]
    size = design.size if design.unit.size in SIZES else design.unit.size
    kind = f"{CLASSES[size]} ({size})" if size in CLASSES else size or "fleet"
    sentences = [f"{kind[0].upper()}{kind[1:]}: {', '.join(figures[-1:] if design.arena == 'easy' else figures)}."]
    for weapon, copies in design.arms.items():
        name = (f"{copies} × " if copies > 1 else "") + (
            weapons()[weapon.id].name if weapon.id in weapons() else weapon.id.title()
        )
        sentences.append(f"{name}: {describe_weapon(weapon, ranged=design.arena == 'space')}.")
    if design.keywords:
        sentences.append(f"Keywords: {_listed(design.keywords)}.")
    return " ".join(sentences)


def unit_entry_id(unit: Unit) -> str:
    """Factions, policies and a ruling go by the plain names of these."""
    return f"{unit.id}-unit" if unit.kind in ("easy", "unique") or unit.id == PLANETARY_SHIELD else unit.id


def _abilities(unit: Unit) -> list[str]:
    """What the rarer keywords of a unit that anyone may build do, which saves a second look-up."""
    if unit.kind not in ("hull", "standard", "ground"):
        return []
    return [f"{keywords()[name].name}: {keywords()[name].text}" for name in _EXPLAINED if unit.has(name)]


def _price(unit: Unit) -> str:
    if not unit.cost:
        return ""
    resource = _PAID_IN.get(unit.id, "food" if unit.kind == "ground" or unit.has("civil") else "AWE")
    each = f" for every full {unit.upkeep_per} ships" if unit.upkeep_per > 1 else ""
    upkeep = f"upkeep {unit.upkeep}{each}" if unit.upkeep else "no upkeep"
    capacity = f" It takes {unit.hull} space capacity." if unit.kind in ("hull", "standard") else ""
    return f"Costs {unit.cost} {resource}, {upkeep}.{capacity}"


def _unit_entry(unit: Unit, opening: str) -> RuleEntry:
    arena: Arena = "ground" if unit.kind == "ground" else "easy" if unit.kind == "easy" else "space"
    sentences = [opening]
    if unit.size or unit.kind == "easy":
        sentences.append(describe(blueprint(unit.id, "", arena)))
    sentences.append(_price(unit))
    if unit.strategic_move:
        sentences.append(f"Strategic move {unit.strategic_move}.")
    if unit.slots:
        sentences.append(f"Slots: {unit.slots}. The bare hull has no shield or armor points.")
    if unit.kind == "hull":
        sentences.append(_TURNING[unit.size])
    if not opening:
        sentences.append(unit.note)
    sentences += _abilities(unit)
    return RuleEntry(
        id=unit_entry_id(unit),
        title=unit.name + (" (easy combat)" if unit.kind == "easy" else ""),
        text=" ".join(filter(None, sentences)) + (_LOW if unit.confidence == "low" else ""),
        section=_SECTIONS[unit.kind],
        kind="component",
        asks=(f"{unit.id} stats", *(["how much does it cost"] if unit.cost is not None else [])),
    )


def _rolls_by_class(weapon: Weapon) -> str:
    """What a weapon that scales needs against each class that it can hurt."""
    if not weapon.scale:
        return ""
    hurt = [size for size in SIZES if not weapon.no_effect or beyond(size, weapon.no_effect) < 0]
    profiles = {CLASSES[size]: weapon.against_size(size) for size in hurt}
    rolls = [f"{max(2, profile.hit)}+ against a {name}" for name, profile in profiles.items() if profile]
    return f"It hits on {joined(rolls)}."


def _carriers(printed: PrintedWeapon) -> str:
    """The units that carry a weapon, unless it is a common one."""
    names = [unit.name for unit in units().values() if printed.id in (each.split()[-1] for each in unit.weapons)]
    return f"Carried by {joined(names)}." if 0 < len(names) <= _MOST_CARRIERS else ""


def _weapon_entry(printed: PrintedWeapon) -> RuleEntry:
    weapon = printed_weapon(printed.id)
    sentences = [f"A weapon: {describe_weapon(weapon)}.", _rolls_by_class(weapon)]
    sentences += [keywords()[name].text for name in _EXPLAINED_FOR_WEAPONS if name in weapon.keywords]
    sentences += [_carriers(printed), printed.note]
    return RuleEntry(
        id=printed.id,
        title=printed.name,
        text=" ".join(filter(None, sentences)) + (_LOW if printed.confidence == "low" else ""),
        section="Standardized building plans",
        kind="component",
        asks=(printed.id,),
    )


def _keyword_entry(key: str, keyword: Keyword) -> RuleEntry:
    return RuleEntry(
        id=f"keyword-{key}",
        title=keyword.name,
        text=keyword.text + _HANDLING[keyword.handling],
        section=keyword.section,
        kind="gap" if keyword.handling == "undefined" else "rule",
        asks=(f"{key} keyword", f"what does {keyword.name.lower()} mean"),
        phases=("battle",),
    )


def component_entries() -> list[RuleEntry]:
    """A ground unit's own attack is part of its entry."""
    carried = {name for unit in units().values() if unit.kind == "ground" for name in unit.weapons}
    openings = read_data(GAME_ID, "unit-texts", dict[str, str])
    return [
        *(_unit_entry(unit, openings.get(unit.id, "")) for unit in units().values()),
        *(_weapon_entry(printed) for printed in weapons().values() if printed.id not in carried),
        *(_keyword_entry(key, keyword) for key, keyword in keywords().items()),
    ]
