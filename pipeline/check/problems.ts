import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Rule } from '../../core/rules.ts';

export type Problem = Diagnostic & { rule: Rule };

/** The step that found them gives its rule to those that have none. */
export function underRule(rule: Rule, diagnostics: Diagnostic[]): Problem[] {
  return diagnostics.map((each) => ({ ...each, rule: each.rule ?? rule }));
}
