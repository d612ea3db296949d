import { serveTasks, type TaskControl } from '../threads/serve-tasks.ts';
import { failingAs, type DrydockError } from './errors.ts';
import type { Answer, News, Question } from './on-thread.ts';
import { perform, type Callbacks } from './works.ts';

function work({ callbacks: names, ...order }: Question, { tell }: TaskControl<News>): Promise<Answer> {
  const callbacks: Callbacks = {};
  for (const name of names) callbacks[name] = (...values) => tell([name, values]);
  return failingAs(order.paths.flat()[0], undefined, () => perform(order, callbacks)).then(
    (result) => ({ result }),
    ({ code, message, diagnostics, result }: DrydockError) => ({ error: { code, message, diagnostics, result } }),
  );
}

serveTasks({ work });
