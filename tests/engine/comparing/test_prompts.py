import pytest

from grader.base.values.case import Input
from grader.engine.comparing.model_prompts import model_turns
from tests.engine.comparing.runs import against, codes, run

GAME = "Guess my number!\nGuess: <<9>>Too high\nGuess: <<2>>Too low\nGuess: <<5>>Right in 3\n"


@pytest.mark.parametrize(
    "student",
    [
        "<<9>>Too high\n<<2>>Too low\n<<5>>Right in 3\n",
        "Try 1 (1-10)> <<9>>Too high\nTry 2 (1-10)> <<2>>Too low\nTry 3 (1-10)> <<5>>Right in 3",
        "Attempt 1\n<<9>>Too high\nAttempt 2\n<<2>>Too low\nAttempt 3\n<<5>>Right in 3\n",
        "? <<9>>Too high. Again: <<2>>Too low. Again: <<5>>Right in 3\n",
        "Hi\n<<9>>Too high\nEnter another\n(from 1 to 10)\n> <<2>>Too low\nNearly there\n> <<5>>Right in 3\n",
        "Left: 5\n> <<9>>Too high\nLeft: 4\n> <<2>>Too low\nLeft: 3\n> <<5>>Right in 3\n",
        "<<9>><<2>><<5>>Too high\nToo low\nRight in 3\n",
    ],
)
@pytest.mark.parametrize("how", [{}, {"exact": True}, {"ignore_whitespace": True}], ids=["plain", "exact", "loose"])
def test_a_right_program_passes_with_prompts_of_its_own(student, how):
    assert not against(GAME, student, **how)


@pytest.mark.parametrize(
    "student",
    [
        "Guess: <<9>>Too low\nGuess: <<2>>Too high\nGuess: <<5>>Right in 3\n",
        "Guess: <<9>>Guess: <<2>>Guess: <<5>>Right in 3\n",
        "Guess: <<9>>Too high\nToo low\nGuess: <<2>>Too high\nToo low\nGuess: <<5>>Right in 3\n",
        "Too high\nToo low\nGuess: <<9>>Guess: <<2>>Guess: <<5>>Right in 3\n",
        "Guess: <<9>>Too high\nRight in 1\nGuess: <<2>>Too low\nGuess: <<5>>Right in 3\n",
        "Guess: <<9>>Not Too high\nGuess: <<2>>Too low\nGuess: <<5>>Right in 3\n",
        "<<9>>Too high\nToo low<<2>>Too low\n<<5>>Right in 3\n",
    ],
)
def test_results_between_answers_are_judged(student):
    (finding,) = against(GAME, student)
    assert not finding.doubt


def test_a_result_where_the_model_has_none_fails():
    others = "> <<take 9>>Not enough\n> <<quit>>Bye\n"
    assert against("> <<take 1>>> <<quit>>Bye\n", "> <<take 1>>Not enough\n> <<quit>>Bye\n", others)


def test_data_that_is_neither_a_result_nor_a_prompt_is_for_a_person_to_judge():
    model = "> <<add eggs>>> <<drop eggs>>> <<list>>Items\n> <<quit>>Bye\n"
    (finding,) = against(model, model.replace("Items\n", "Items\neggs\n"))
    assert finding.doubt


def test_a_state_that_the_opening_shows_too_is_still_judged():
    model = "Balance: 0\n> <<5>>Balance: 5\n> <<-5>>Balance: 0\n> <<q>>Bye\n"
    assert not against(model, model.replace("> ", "Amount? "))
    assert against(model, model.replace("<<-5>>Balance: 0", "<<-5>>Balance: 10"))


def test_a_model_may_put_its_prompts_on_lines_of_their_own():
    model, other = "First\n<<1>>Second\n<<2>>3\n", "First\n<<2>>Second\n<<2>>4\n"
    assert not against(model, "<<1>><<2>>3\n", other)


def test_a_model_that_repeats_its_menu_prompts_before_every_answer_in_any_words():
    model = "add or list\n<<add>>Thing to add\n<<tea>>add or list\n<<list>>Items:\ntea\nadd or list\n<<quit>>"
    assert not against(model, "> <<add>>Item: <<tea>>> <<list>>Items:\ntea\n> <<quit>>")
    assert against(model, "> <<add>>Item: <<tea>>> <<list>>Items:\n> <<quit>>")


def test_a_model_with_a_banner_and_no_prompts_keeps_its_results():
    model, other = "Parity\n<<1>>odd\n<<0>>", "Parity\n<<2>>even\n<<0>>"
    assert codes(against(model, "<<1>>even\n<<0>>", other)) == ["wrong-output"]


def test_what_a_file_decides_is_a_result_even_before_the_first_answer():
    runs = [(Input(args=[n], answers=["q"]), run(f"Reader\n{n} words\nNext: <<q>>")) for n in "12"]
    assert [turns[0].results for turns in model_turns(runs)] == ["Reader\n1 words\n", "Reader\n2 words\n"]


@pytest.mark.parametrize(
    ("student", "passes"),
    [
        ("A: <<1>>B: <<2>>3\n", True),
        ("A:\n<<1>>B:\n<<2>>3\n", True),
        ("A: <<1>>Second: <<2>>3\n", False),
        ("A:\nB:\n<<1>><<2>>3\n", False),
        ("<<1>><<2>>3\n", False),
    ],
)
def test_required_prompts_must_each_come_before_their_answer(student, passes):
    assert (not against("A: <<1>>B: <<2>>3\n", student, prompts_required=True)) == passes


MEANS = [
    "<<4>><<8>><<^D>>Mean: 6\n",
    "Mark: <<4>>Mark: <<8>>Mark: <<^D>>\nMean: 6\n",
    "Mark 1: <<4>>Mark 2: <<8>>Mark 3: <<^D>>Mean: 6\n",
    "Type the marks, then Ctrl-D\n<<4>><<8>><<^D>>Mean: 6\n",
    "Next mark\n<<4>>Next mark\n<<8>>Next mark\n<<^D>>Mean: 6\n",
]


@pytest.mark.parametrize("model", MEANS)
@pytest.mark.parametrize("how", [{}, {"exact": True}, {"numbers": True}], ids=["plain", "exact", "numbers"])
def test_a_prompt_that_the_end_of_the_input_meets_is_no_result(model, how):
    for student in MEANS:
        assert not against(model, student, **how), student
        assert against(model, student.replace("6", "7"), **how), student


def test_the_reply_leaves_out_the_prompt_that_the_end_met_and_keeps_results():
    assert {run(screen).reply.output.strip() for screen in MEANS} == {"Mean: 6"}
    assert run("Sum 0\n<<4>>Sum 4\n<<^D>>").reply.output == "Sum 4\n"


def test_programs_without_prompts_that_read_to_the_end_are_compared_as_through_a_pipe():
    streaming, at_once = "<<1>>2 <<2>>4 <<^D>>\n", "<<1>><<2>><<^D>>2 4\n"
    assert not against(streaming, at_once)
    assert not against(at_once, streaming)
    assert against("<<why?>>WHY?\n<<so>>SO\n<<^D>>", "<<why?>><<so>>SO\n<<^D>>")
    assert against("<<why?>><<so>>so\n<<^D>>", "<<why?>>why?\n<<so>>so\n<<^D>>")


def test_a_heading_may_be_printed_before_the_input_is_read_to_its_end():
    model = "<<a>><<^D>>Word counts\na 1\n"
    assert not against(model, "Word counts\n<<a>>a 1\n<<^D>>")
    assert against(model, "Word counts\n<<a>>a 2\n<<^D>>")


VOLUME = "Sides: <<2 3 4>>The volume is 24\n"


@pytest.mark.parametrize(
    "student",
    [
        "<<2 3 4>>Sides: The volume is 24\n",
        "<<2 3 4>>Enter three sides\nThe volume is 24\n",
        "Boxes\n<<2 3 4>>Sides (1-9): The volume is 24\n",
        "Side 1: <<2 3 4>>Side 2: Side 3: The volume is 24\n",
        "Length?\n<<2 3 4>>Width?\nHeight?\nThe volume is 24\n",
    ],
)
def test_a_prompt_that_comes_after_its_answer_is_still_a_prompt(student):
    assert not against(VOLUME, student)
    assert against(VOLUME, student.replace("24", "25"))


@pytest.mark.parametrize(
    ("model", "student"),
    [
        ("N: <<3>>Twice is 6\n", "N: <<3>>Oops: Twice is 6\n"),
        ("N: <<3>>Twice is 6\n", "<<3>>N: Oops: Twice is 6\n"),
        (VOLUME, "<<2 3 4>>The volume is 9: The volume is 24\n"),
        (VOLUME, "<<2 3 4>>Area 26: The volume is 24\n"),
        (GAME, "<<9>><<2>><<5>>Too low: Too high\nToo low\nRight in 3\n"),
    ],
)
def test_nothing_else_passes_for_a_late_prompt(model, student):
    assert against(model, student)


def test_words_before_a_bare_result_may_be_a_late_prompt_or_a_label():
    assert not against("N: <<3>>6\n", "<<3>>N: 6\n")
    (finding,) = against("N: <<3>>6\n", "<<3>>Twice: 6\n")
    assert finding.doubt
