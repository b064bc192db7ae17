// Calls the JSON API with the person's token, which lasts as long as the tab.

export class Fault extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

interface Status {
  message?: string;
  details?: { reason?: string; metadata?: { hint?: string } }[];
}

function faultOf({ message, details }: Status): Fault {
  const [info] = details ?? [];
  return new Fault(info?.reason ?? "", [message, info?.metadata?.hint].filter(Boolean).join(". "));
}

export const token = {
  get: (): string | null => sessionStorage.getItem("token"),
  set: (value: string): void => sessionStorage.setItem("token", value),
};

async function request(path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token.get()}` },
    body: body && JSON.stringify(body),
    signal,
  }).catch((error: unknown) => {
    throw signal?.aborted
      ? error
      : new Fault("UNAVAILABLE", "Saccade does not answer. If it has stopped, run `saccade ui` again.");
  });
  if (response.status === 401) {
    sessionStorage.removeItem("token");
    dispatchEvent(new Event("hashchange"));
  }
  if (response.ok) return response;
  const failure = await response.json();
  throw faultOf(failure.error ?? failure);
}

export async function call<Answer>(path: string, body?: object, signal?: AbortSignal): Promise<Answer> {
  return (await request(path, body, signal)).json();
}

export async function* stream<Part>(path: string, signal: AbortSignal): AsyncGenerator<Part> {
  const reader = (await request(path, undefined, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const { result, error } of lines.map((line) => JSON.parse(line))) {
      if (error) throw faultOf(error);
      yield result;
    }
  }
}
