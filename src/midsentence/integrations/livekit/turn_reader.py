"""Reads each whole turn in an agent's `on_user_turn_completed`."""

import asyncio
from collections.abc import Sequence
from typing import Any

from livekit.agents import ChatContext, ChatMessage, llm

from midsentence.integrations.user_turn import UserTurn, UserTurns
from midsentence.parser import Parser, load

_LIVEKIT_PARAMETER = "lk_agents_"  # the start of the names that it adds for its language model, which no user says


class TurnReader:
    """Says what an agent may act on in each of the user's turns. Give each agent its own.

    Args:
        parser: The default is the bundled English one.
        tools: LiveKit's function tools and toolsets, such as `agent.tools`. Their calls are found, and never run.
        clean: Whether the language model gets the turn without hesitations, and with its corrections applied.

    Attributes:
        tools: The same tools as a `Tools`, whose `check` tests a language model's call. None if there are none.

    Raises:
        InputError: If speech cannot fill a tool's parameter, such as a list. The message names it.
    """

    def __init__(
        self, parser: Parser | None = None, *, tools: Sequence[llm.Tool | llm.Toolset] = (), clean: bool = False
    ) -> None:
        schemas = llm.ToolContext(tools).parse_function_tools("openai", strict=False)
        self._turns = UserTurns(parser or load(), [_spoken_part(schema["function"]) for schema in schemas])
        self._cleans = clean
        self._answered: str | None = None  # the ID of the agent's message that the last turn answered
        self.tools = self._turns.tools

    async def read(self, turn_ctx: ChatContext, new_message: ChatMessage) -> UserTurn:
        """Reads one turn. The arguments are those of `on_user_turn_completed`.

        Args:
            turn_ctx: The conversation. The agent's last message is the prompt, unless it has been answered.
            new_message: The user's turn. With `clean`, its text is replaced.
        """
        text, prompt = new_message.text_content or "", self._take_prompt(turn_ctx)
        if self._cleans and text:
            cleaned = await asyncio.to_thread(self._turns.for_language_model, text, prompt)
            new_message.content = [cleaned, *(part for part in new_message.content if not isinstance(part, str))]
        return await asyncio.to_thread(self._turns.read, text, prompt)

    def _take_prompt(self, context: ChatContext) -> str | None:
        """Only once, or a second "yes" would accept an offer again."""
        for message in reversed(context.messages()):
            if message.role == "user" or message.id == self._answered:
                break
            if message.role == "assistant" and (text := (message.text_content or "").strip()):
                self._answered = message.id
                return text
        return None


def _spoken_part(tool: dict[str, Any]) -> dict[str, Any]:
    parameters = tool.get("parameters") or {}
    own = {name: p for name, p in parameters.get("properties", {}).items() if not name.startswith(_LIVEKIT_PARAMETER)}
    required = [name for name in parameters.get("required", ()) if not name.startswith(_LIVEKIT_PARAMETER)]
    return tool | {"parameters": parameters | {"properties": own, "required": required}}
