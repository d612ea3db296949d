import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InputError, isCancellation, toDiagnostic } from '../../core/diagnostic.ts';
import { buffersOf, connect } from '../../pipeline/rpc.ts';

/** Gives a function that calls `work` over a channel. */
function across<Result>(work: () => Result, ended?: AbortSignal) {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const endOf = (port: MessagePort) => ({
    post: (message: object, result?: unknown) => port.postMessage(message, buffersOf(result)),
    listen: (onMessage: (message: unknown) => void) => port.on('message', onMessage),
  });
  connect({ work }, endOf(port1));
  const remote = connect<{ work: () => Promise<Awaited<Result>> }, object>({}, { ...endOf(port2), ended });
  return () => remote.work();
}

const thrownAcross = (error: unknown) => across(() => Promise.reject(error))().catch((caught: unknown) => caught);

test('an InputError keeps its place, a cancellation stays one, and no other error becomes either', async () => {
  const place = { file: 'ship.mtl', line: 3, column: 7 };
  const diagnostic = toDiagnostic(await thrownAcross(new InputError('no such map', place)), 'ship.obj');
  expect(diagnostic).toEqual({ severity: 'error', message: 'no such map', ...place });
  expect(isCancellation(await thrownAcross(AbortSignal.abort().reason))).toBe(true);
  for (const thrown of [new RangeError('too far'), 'too far']) {
    const error = (await thrownAcross(thrown)) as Error;
    expect([error.message, error instanceof InputError, isCancellation(error)]).toEqual(['too far', false, false]);
  }
});

test('a result that cannot be sent fails its call', async () => {
  await expect(across(() => ({ method() {} }))()).rejects.toThrow('could not be cloned');
});

test('a call waits for ever, until the other end has gone, and then every call gives the reason', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const end = new AbortController();
  const call = across(() => new Promise(() => undefined), end.signal);
  const waiting = call();
  expect(vi.getTimerCount()).toBe(0);
  end.abort(new Error('it died'));
  await expect(waiting).rejects.toThrow('it died');
  await expect(call()).rejects.toThrow('it died');
});

test.each([
  ['a whole array moves', () => Uint8Array.of(1, 2), 0],
  ['a part of an array stays', () => Uint8Array.of(0, 1, 2).subarray(1), 2],
  ["a Buffer from Node's pool stays", () => Buffer.from([1, 2]), 2],
  ['shared memory stays', () => Object.assign(new Uint8Array(new SharedArrayBuffer(2)), [1, 2]), 2],
])('%s', async (_, make, left) => {
  const [bytes, inValue] = [make(), make()];
  const arrived = [
    (await across(() => ({ bytes }))()).bytes,
    (await across(() => ({ value: { bytes: inValue } }))()).value.bytes,
  ];
  expect(arrived.map((each) => [...each])).toEqual([
    [1, 2],
    [1, 2],
  ]);
  expect([bytes.length, inValue.length]).toEqual([left, left]);
});
