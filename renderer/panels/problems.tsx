import { CircleX, TriangleAlert, X } from 'lucide-preact';
import { basename } from 'pathe';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatPlace } from '../../core/diagnostic.ts';
import { Button } from '../controls/button.tsx';
import { allProblems } from '../viewport/live-state.ts';
import { showsProblems } from './layout.ts';

/** Opens by itself when the problems change, and closes when there are none. */
export function Problems(): JSX.Element | null {
  const diagnostics = allProblems.value;
  useEffect(() => void (showsProblems.value = diagnostics.length > 0), [JSON.stringify(diagnostics)]);
  if (!showsProblems.value) return null;
  return (
    <section class="problems" aria-label="Problems">
      <header>
        <h2>Problems</h2>
        <Button label="Close the problems" icon={X} look="bare" onClick={() => (showsProblems.value = false)} />
      </header>
      <ul aria-live="polite">
        {diagnostics.length === 0 && <li class="faint">There are none.</li>}
        {diagnostics.map((problem, index) => {
          const Icon = problem.severity === 'error' ? CircleX : TriangleAlert;
          return (
            <li key={index} class={problem.severity}>
              <Icon size={14} aria-label={problem.severity} />
              <div>
                <p>
                  <code title={problem.file}>{formatPlace({ ...problem, file: basename(problem.file) })}</code>{' '}
                  {problem.message}
                </p>
                {problem.sourceLine && <pre>{`${problem.sourceLine}\n${'^'.padStart(problem.column ?? 0)}`}</pre>}
              </div>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
