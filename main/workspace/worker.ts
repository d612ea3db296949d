import { kTransferable, kValue, Tinypool } from 'tinypool';
import { TASKS, type Outcome, type TaskName } from './tasks.ts';

/** The entry of the pool's threads. A result's `bytes` move to the caller without a copy. */
export default async function runTask({ name, input }: { name: TaskName; input: never }): Promise<unknown> {
  const outcome = (await TASKS[name](input)) as Outcome<object>;
  const { bytes } = (outcome.value ?? {}) as { bytes?: Uint8Array };
  return bytes ? Tinypool.move({ [kTransferable]: [bytes.buffer], [kValue]: outcome }) : outcome;
}
