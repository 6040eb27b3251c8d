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

SWN_MEANINGS = {
    "Strength": "Hitting harder in close combat, and carrying more gear.",
    "Dexterity": "Being harder to hit, shooting straighter and acting first.",
    "Constitution": "More hit points, and standing up to poison and strain.",
    "Intelligence": "Remembering, reasoning and technical work.",
    "Wisdom": "Noticing things, and judging people and situations.",
    "Charisma": "Commanding, charming and being taken seriously.",
}

TRAVELLER_MEANINGS = {
    "Strength": "Lifting, forcing things and hitting hard in close combat.",
    "Dexterity": "Shooting straight, piloting and reacting quickly.",
    "Endurance": "Keeping going. Wounds come off it first.",
    "Intellect": "Thinking quickly, and solving problems that are new to you.",
    "Education": "What you have been taught, such as medicine or engineering.",
    "Social Standing": "Your place in society, and the doors that it opens.",
}

CTHULHU_MEANINGS = {
    "Strength": "Lifting, pushing and holding on. With Size, it sets how hard you hit.",
    "Constitution": "Resisting poison and disease. With Size, it sets your hit points.",
    "Size": "Your height and weight. It adds to your hit points and your blows.",
    "Dexterity": "Dodging, delicate work and acting first.",
    "Appearance": "Your looks and charm, and the first impression that you make.",
    "Intelligence": "Working things out. It gives skill points for your own interests.",
    "Power": "Force of will. It sets your starting Sanity and your magic points.",
    "Education": "What you have learned. It gives skill points for most occupations.",
    "Luck": "Whether chance is on your side when nothing else can be.",
}
