import { getOrInsert } from '../../memoize.ts';
import { reach } from '../../reach.ts';
import type { Expression, Routine, Variable } from './tree.ts';
import type { Member } from './types.ts';

/** What has a value. A routine has the one that it returns, and a member stands for itself in every struct of its type. */
type Holder = Expression | Variable | Member | Routine;

const isTerm = (holder: Holder): holder is Expression => 'operands' in holder;

/** A colour's alpha or a position's w, which tells nothing of the rest. */
const isFourthLane = (holder: Holder): boolean => 'lanes' in holder && holder.lanes.every((lane) => lane === 3);

/** What an assignment to `target` changes. */
function holderOf(target: Expression): Holder {
  if (target.kind === 'variable') return target.variable;
  return target.kind === 'member' ? target.member : holderOf(target.operands[0]);
}

/** Which values of a stage may go into which, whatever the order of its statements. */
export class DataFlow {
  private readonly sources = new Map<Holder, Holder[]>();
  private readonly uses = new Map<Holder, Holder[]>();

  /** The operands of each term must be among `terms` too. */
  constructor(terms: Expression[], returns: [value: Expression, from: Routine][]) {
    for (const term of terms) this.follow(term);
    for (const [value, routine] of returns) this.join(value, routine);
  }

  /** These terms, and all that go into them. */
  before(terms: Expression[]): Expression[] {
    return reach<Holder>(terms, (holder) => this.sources.get(holder) ?? []).filter(isTerm);
  }

  /** These terms, and all that are worked out from their first three lanes. */
  after(terms: Expression[]): Set<Expression> {
    const next = (holder: Holder): Holder[] => this.uses.get(holder)?.filter((use) => !isFourthLane(use)) ?? [];
    return new Set(reach<Holder>(terms, next).filter(isTerm));
  }

  private join(source: Holder, use: Holder): void {
    getOrInsert(this.sources, use, () => []).push(source);
    getOrInsert(this.uses, source, () => []).push(use);
  }

  private follow(term: Expression): void {
    const { type, operands } = term;
    if (term.kind === 'variable') {
      this.join(term.variable, term);
      if (term.variable.initial) this.join(term.variable.initial, term.variable);
    } else if (term.kind === 'member') this.join(term.member, term);
    else if (term.kind === 'call') {
      this.join(term.callee, term);
      term.callee.parameters.forEach((parameter, at) => {
        this.join(operands[at], parameter);
        if (parameter.direction) this.join(parameter, holderOf(operands[at]));
      });
    } else if (type.kind === 'struct' && (term.kind === 'construct' || term.kind === 'bundle'))
      type.members.forEach((member, at) => this.join(operands[at], member));
    else for (const operand of operands) this.join(operand, term);

    if (term.kind === 'assignment') this.join(term, holderOf(operands[0]));
    if (term.kind === 'formula') for (const at of term.outputs) this.join(term, holderOf(operands[at]));
  }
}
