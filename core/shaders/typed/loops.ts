import { evaluate } from './evaluate.ts';
import type { Expression, Statement } from './tree.ts';

/** `canBreak` is false inside an inner loop or switch, whose `break` ends only that. */
function canLeave(statements: Statement[], canBreak: boolean): boolean {
  return statements.some((statement) => {
    if (statement.kind === 'if') return canLeave([...statement.body, ...statement.otherwise], canBreak);
    if (statement.kind === 'switch') return statement.cases.some(({ body }) => canLeave(body, false));
    if ('body' in statement) return canLeave(statement.body, canBreak && statement.kind === 'block');
    return statement.kind === 'return' || (statement.kind === 'break' && canBreak);
  });
}

function isAlwaysTrue(condition: Expression): boolean {
  const unchanged = condition.kind === 'variable' && !condition.variable.isWritten && condition.variable.initial;
  return evaluate(unchanged || condition)?.[0] === 1;
}

/** Browsers refuse such a loop. It can be told only once every assignment has been checked. */
export function isEndless({ condition, body }: { condition?: Expression; body: Statement[] }): boolean {
  return (!condition || isAlwaysTrue(condition)) && !canLeave(body, true);
}
