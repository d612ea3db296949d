import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../../core/diagnostic.ts';
import type { Order, Reply } from './thread.ts';
import type { TaskControl } from './task.ts';
import { TASKS } from './tasks.ts';

// The entry of the pool's threads.

const running = new Map<number, AbortController>();

parentPort?.on('message', (order: Order) => {
  if ('name' in order) void run(order);
  else running.get(order.id)?.abort();
});

async function run({ id, name, input }: Extract<Order, { name: unknown }>): Promise<void> {
  const cancel = new AbortController();
  const control: TaskControl = { signal: cancel.signal, tell: (news) => reply({ id, news }) };
  running.set(id, cancel);
  try {
    const result = await TASKS[name](input as never, control);
    reply({ id, result }, buffersOf(result));
  } catch (error) {
    reply({ id, failure: messageOf(error) });
  } finally {
    running.delete(id);
  }
}

function reply(message: Reply, transfer?: ArrayBuffer[]): void {
  parentPort?.postMessage(message, transfer);
}

/** The `bytes` of a result, or of its value, move to the caller without a copy. */
function buffersOf(result: object): ArrayBuffer[] {
  const { value = result } = result as { value?: object };
  const { bytes } = value as { bytes?: Uint8Array<ArrayBuffer> };
  return bytes ? [bytes.buffer] : [];
}
