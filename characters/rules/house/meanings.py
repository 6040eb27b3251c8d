"""What each ability does, in a line, for a player who has not read the rules."""

D20_MEANINGS = {
    "Strength": "Hitting hard in close combat, and lifting, climbing and jumping.",
    "Dexterity": "Dodging, sneaking, aiming a bow and acting first in a fight.",
    "Constitution": "Staying alive: more hit points, and shrugging off poison.",
    "Intelligence": "Knowing things and working things out. Wizards cast spells with it.",
    "Wisdom": "Noticing things and keeping your head. Clerics cast spells with it.",
    "Charisma": "Persuading, bluffing and leading. Bards and sorcerers cast spells with it.",
    "Honor": "Your good name, and how well you keep to your people's code.",
    "Sanity": "Holding on to your mind when you meet what should not exist.",
}

OLD_SCHOOL_MEANINGS = {
    "Strength": "Hitting harder in close combat, and forcing doors.",
    "Dexterity": "Being harder to hit, and shooting straighter.",
    "Constitution": "More hit points at every level.",
    "Intelligence": "Reading, writing and extra languages.",
    "Wisdom": "Saving yourself from magic.",
    "Charisma": "How strangers take to you, and how loyal your hirelings are.",
}

SHADOWDARK_MEANINGS = D20_MEANINGS | {
    "Wisdom": "Noticing things and keeping your head. Priests cast spells with it.",
    "Charisma": "Persuading, bluffing and making a good first impression.",
}

DCC_MEANINGS = {
    "Strength": "Hitting harder in close combat, and lifting and forcing things.",
    "Agility": "Being harder to hit, shooting straighter and acting first.",
    "Stamina": "More hit points, and shrugging off poison and disease.",
    "Personality": "Charm and strength of will. Clerics cast spells with it.",
    "Intelligence": "Learning and languages. Wizards cast spells with it.",
    "Luck": "Fortune's favour. You can burn it to rescue a bad roll.",
}

CAIRN_MEANINGS = {
    "Strength": "Feats of force. Wounds come off it, and at 0 you die.",
    "Dexterity": "Dodging, climbing, sneaking and acting first.",
    "Willpower": "Persuading, keeping your nerve and mastering magic.",
}
