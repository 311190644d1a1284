// Asks the server, and says in a page user's words why there was no answer.

const GIVE_UP_MILLISECONDS = 60_000; // a connection may be dead though its server is back

class Failure extends Error {
  constructor(message, mayPass) {
    super(message);
    this.mayPass = mayPass; // whether asking again could help
  }
}

export async function call(path, request) {
  let response, body;
  try {
    const sent = request && { method: "POST", body: JSON.stringify(request) };
    response = await fetch(path, { ...sent, signal: AbortSignal.timeout(GIVE_UP_MILLISECONDS) });
    body = await response.text();
  } catch {
    throw new Failure("The server is not answering. The page will carry on once midsentence serve is running.", true);
  }
  const answer = response.headers.get("Content-Type") === "application/json" ? JSON.parse(body) : {};
  if (response.ok) return answer;
  const cause = answer.error ?? `${response.status} ${response.statusText}`;
  throw new Failure(`The server refused: ${cause}.`, response.status > 500);
}
