import { MessageChannel, type MessagePort } from 'node:worker_threads';

// A long task sends its news through a port, and is cancelled by the closing of it, so its thread lives on.

/** The caller's end. `run` must transfer the port to the task. */
export async function withJobPort<News, Result>(
  signal: AbortSignal,
  onNews: (news: News) => void,
  run: (port: MessagePort) => Promise<Result>,
): Promise<Result> {
  const { port1, port2 } = new MessageChannel();
  signal.addEventListener('abort', () => port1.close());
  port1.on('message', (news: News) => signal.aborted || onNews(news));
  const result = await run(port2).finally(() => port1.removeAllListeners().close());
  signal.throwIfAborted();
  return result;
}

/** The task's end. */
export function signalOf(port: MessagePort): AbortSignal {
  const cancel = new AbortController();
  // A port hears that it is closed only while it is listening.
  port.on('close', () => cancel.abort()).on('message', () => undefined);
  return cancel.signal;
}
