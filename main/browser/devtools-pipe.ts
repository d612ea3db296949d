import type { Readable, Writable } from 'node:stream';

/** The answer to a command, or without an id, an event. */
interface Message {
  id?: number;
  result?: unknown;
  error?: { message: string };
  method?: string;
}

export interface DevTools {
  /** Without a session, the command is for the browser itself. */
  send<Result>(method: string, params: object, sessionId?: string): Promise<Result>;
  /** Fails every command, now and from now on. */
  end(reason: Error): void;
}

/** Chromium's DevTools protocol, as it goes over a pipe: JSON, with a zero after each message. */
export function connectDevTools(commands: Writable, answers: Readable, onEvent: (name?: string) => void): DevTools {
  const waiting = new Map<number | undefined, { resolve: (result: never) => void; reject: (error: Error) => void }>();
  let [nextId, unfinished] = [1, ''];
  let failure: Error | undefined;

  function receive({ id, result, error, method }: Message): void {
    const command = waiting.get(id);
    waiting.delete(id);
    if (!command) onEvent(method);
    else if (error) command.reject(new Error(error.message));
    else command.resolve(result as never);
  }

  // A pipe breaks because the browser has gone, and its exit says more.
  for (const pipe of [commands, answers]) pipe.on('error', () => undefined);
  answers.setEncoding('utf8').on('data', (text: string) => {
    const pieces = text.split('\0');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() ?? '';
    for (const piece of pieces) receive(JSON.parse(piece) as Message);
  });

  return {
    send: (method, params, sessionId) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.set(nextId, { resolve, reject });
        commands.write(`${JSON.stringify({ id: nextId++, method, params, sessionId })}\0`);
      }),
    end(reason) {
      failure ??= reason;
      for (const { reject } of waiting.values()) reject(failure);
      waiting.clear();
    },
  };
}
