"""Runs the commands in a recording: python examples/voice_commands.py speech.wav. It needs the extra `speech`."""

import sys
from typing import Literal

import midsentence
from midsentence.speech import Whisper, listen, read_audio  # Sphinx needs no download, but makes far more errors


def switch_light(room: Literal["kitchen", "bedroom", "garage"], state: Literal["on", "off"]):
    """Turn the light in a room on or off."""
    print(f"The {room} light is {state}.")


def set_timer(minutes: int):
    """Start a timer."""
    print(f"The timer is set for {minutes} minutes.")


parser, functions = midsentence.load(), {"switch_light": switch_light, "set_timer": set_timer}
tools = parser.tools(functions.values())
for update in listen(parser, Whisper(), read_audio(sys.argv[1]), partials=False):
    if update.finished and not update.open:  # the turn is over, so nothing more can be taken back
        print(f"Heard: {update.turn.text}")
        for call in tools.match(update.turn.text):
            if call.sure:
                functions[call.name](**call.arguments)
            else:
                print(f"Did you mean {call}")
