import { createBirpc, type BirpcReturn } from 'birpc';
import { InputError, messageOf } from '../core/diagnostic.ts';

/** One end of the line to another thread or process. */
export interface Port {
  /** `result` is what the message holds, if it answers a call. */
  post(message: object, result?: unknown): void;
  listen(onMessage: (message: unknown) => void): void;
  /** Once it aborts, every call rejects with its reason. */
  ended?: AbortSignal;
}

/** Of birpc's messages, an answer has a result or an error. */
interface Message<Thrown> {
  r?: unknown;
  e?: Thrown;
}

/** Cloning an error would lose its class, and all but its message. */
type Failure = Pick<Error, 'name' | 'message' | 'stack'> & Partial<Pick<InputError, 'place'>>;

function toFailure(error: unknown): Failure {
  const { name, message, stack } = error instanceof Error ? error : new Error(messageOf(error));
  return { name, message, stack, place: error instanceof InputError ? error.place : undefined };
}

function toError({ message, place, ...rest }: Failure): Error {
  return Object.assign(place ? new InputError(message, place) : new Error(message), rest);
}

/** Offers `own` to the other end, and gives the functions that it offers in turn. No call times out. */
export function connect<Remote extends object, Own extends object>(own: Own, port: Port): BirpcReturn<Remote, Own> {
  const { ended } = port;
  const remote = createBirpc<Remote, Own>(own, {
    timeout: -1,
    post: (message: Message<Failure>) => port.post(message, message.r),
    // birpc would await what this returned, and so send a call later than a message that follows it.
    on(onMessage) {
      port.listen(onMessage);
    },
    serialize: (message: Message<unknown>) => (message.e ? { ...message, e: toFailure(message.e) } : message),
    deserialize: (message: Message<Failure>) => (message.e ? { ...message, e: toError(message.e) } : message),
    onRequest(_, send) {
      ended?.throwIfAborted();
      return send();
    },
    // A result that cannot be sent fails its call, and not the thread.
    onGeneralError: (_, answeredCall) => answeredCall !== undefined,
  });
  ended?.addEventListener('abort', () => void remote.$rejectPendingCalls(({ reject }) => reject(ended.reason)));
  return remote;
}

/**
 * The memory that can move to another thread with a result: that of its `bytes`, or of its value's. Memory that
 * others may be using is left to be copied: a part of a buffer, a shared one, or a Buffer, which Node or a decoder owns.
 */
export function buffersOf(result: unknown): ArrayBuffer[] {
  const { value } = (result ?? {}) as { value?: unknown };
  const { bytes } = (value ?? result ?? {}) as { bytes?: unknown };
  if (!(bytes instanceof Uint8Array) || Buffer.isBuffer(bytes)) return [];
  return bytes.buffer instanceof ArrayBuffer && bytes.length === bytes.buffer.byteLength ? [bytes.buffer] : [];
}
