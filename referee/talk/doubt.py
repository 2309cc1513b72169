"""What each liberty adds to a reading's doubt. The least doubtful legal reading is meant, unless another is as near."""

NEAR = 0.25  # readings that differ by no more than this are equally likely
PLAINER = 0.45  # an illegal reading that is less doubtful by this much is meant, though a legal one exists

# In naming a thing.
OTHER_NAME = 0.1
OTHER_NAME_OF_A_RIVAL = 0.4  # "scout" for `scout1`, where `scout` is an option itself
WORDS_SWAPPED = 0.1
PRONOUN = 0.2
PREFIX = 0.5
PART_OF_A_NAME = 0.7
NEW_NAME = 0.8
OTHER_CASE = 0.4
TABLE_WORD_AS_NAME = 0.8
SOUND_ALIKE = 1.5

# In filling a verb's arguments.
ARTICLE_AS_NUMBER = 0.2
FIXED_WORD_UNSAID = 0.05
OUT_OF_ORDER = 0.3
DEFAULT_AS_BEFORE = 0.1
DEFAULT = 0.5
FIXED_WORD_AFTERWARDS = 0.6
APART = 0.6
LIST_PAST_A_STOP = 1.1
FIXED_WORD_IGNORED = 0.6
OVERRIDE = 3.0  # a price that the referee would charge anyway is only a remark

# In finding the verb.
LIGHT_VERB = 0.1
VERB_UNSAID = 0.4
PART_OF_A_WORDING = 0.5  # `move`, where `move up` says another verb
VERB_AFTER_A_PAUSE = 0.6
ANOTHER_MOVE_FIRST = 1.2
VERB_REPEATED = 1.0
SPEAKER_NAMED_LATE = 0.8
EVERYONE_ELSE = 0.3

# In cutting a sentence into moves.
FURTHER_MOVE = 0.3
ANSWER_FIRST = 1.0
MOVE_REPEATED = 0.3
ANSWER_WITH_NO_PAUSE = 0.3
NO_PAUSE = 1.3
QUESTION_DECLINED = 1.5
CONFIRMED_WORD = 1.2  # one that is no part of the line, but that the move's own announcement bears out
ILLEGAL = 50.0
