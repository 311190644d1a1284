"""Times in context."""

import pytest
from marking import shown


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("at [time three]", "15:00 or 03:00?"),
        ("at [time nine thirty]", "09:30 or 21:30?"),
        ("at [time:am three]", "03:00"),
        ("at [time:am:probably three]", "03:00 or 15:00?"),
        ("at [time:am three p.m.]", "15:00"),
        ("[time:pm twenty to twelve]", "23:40"),
        ("[time 4 p.m. Pacific Daylight Time]", "16:00 PDT"),
        ("[time ten in the morning Sydney time]", "10:00 Sydney time"),
        ("[time 14:00 UTC+2]", "14:00 UTC+2"),
        ("[time an hour and a half before noon]", "10:30"),
        ("[time two hours after 11 p.m.]", "01:00?"),
        ("[time an hour later]", "None"),
        ("from [time 1 p.m.] until [time 10]", "13:00; 22:00"),
        ("[time eleven] to [time two p.m. Eastern]", "11:00 ET; 14:00 ET"),
        ("[time 10 p.m.] to [time 2]", "22:00; 02:00"),
        ("between [time seven] and [time three]", "07:00 or 19:00?; 15:00 or 03:00?"),
        ("[time:am:from nine] to [time:am:to five]", "09:00; 05:00?"),
        ("[time six] or [time seven in the morning]", "06:00; 07:00"),
        ("at quarter past [time:pm six]", "18:00?"),
    ],
)
def test_times(marked, expected):
    assert shown(marked) == expected


@pytest.mark.parametrize(
    ("prompt", "marked", "expected"),
    [
        ("We have 9 a.m. or 7 p.m.", "[time nine]", "09:00"),
        ("Is 11 a.m. all right?", "[time two] is better", "14:00 or 02:00?"),
        ("It leaves at 5:40 p.m.", "anything [time twenty minutes earlier]", "17:20"),
        ("It leaves at seven.", "[time an hour after that]", "20:00 or 08:00?"),
        ("It leaves at seven.", "[time:am an hour after that]", "08:00"),
        ("It takes three hours and leaves at 14:20.", "[time two hours before]", "12:20"),
        ("It's due June 5 at 10.", "[time:am two hours before]", "08:00"),
        ("Is 6 p.m. all right?", "[time quarter to] is better", "17:45?"),
    ],
)
def test_the_prompt_completes_a_time(prompt, marked, expected):
    assert shown(marked, prompt) == expected
