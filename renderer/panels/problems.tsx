import { CircleX, TriangleAlert, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { countOf, formatPlace, type Diagnostic } from '../../core/diagnostic.ts';
import { basename } from '../../core/files/paths.ts';
import { Button } from '../controls/button.tsx';
import { shownPath } from '../link/files.ts';
import { send, workspace } from '../link/state.ts';
import { allProblems } from '../viewport/live-state.ts';
import { showsProblems } from './layout.ts';

/** Opens by itself when the problems change, and closes when there are none. */
export function Problems(): JSX.Element | null {
  const diagnostics = allProblems.value;
  const { failures, refused } = workspace.value ?? {};
  useEffect(() => void (showsProblems.value = diagnostics.length > 0), [JSON.stringify(diagnostics), failures]);
  if (!showsProblems.value) return null;
  return (
    <section class="problems" aria-label="Problems">
      <header>
        <h2>Problems</h2>
        {refused && (
          <Button
            label={`Replace ${refused.length > 1 ? countOf(refused.length, 'file') : basename(refused[0])}`}
            hint={`What is there now will be lost:\n${refused.join('\n')}`}
            onClick={() => send({ type: 'overwrite' })}
          />
        )}
        <Button label="Close the problems" icon={X} look="bare" onClick={() => (showsProblems.value = false)} />
      </header>
      <ul class="scrolls" aria-live="polite" tabIndex={0}>
        {diagnostics.length === 0 && <li class="faint">There are none.</li>}
        {diagnostics.map((problem, index) => (
          <Problem key={index} {...problem} message={refused ? inOwnWords(problem.message) : problem.message} />
        ))}
      </ul>
    </section>
  );
}

/** The button does here what the flag does for a command. */
const inOwnWords = (message: string): string => message.replace('--force', 'Replace');

function Problem({ severity, message, file, line, column, sourceLine }: Diagnostic): JSX.Element {
  const Icon = severity === 'error' ? CircleX : TriangleAlert;
  return (
    <li class={severity}>
      <Icon size={14} aria-label={severity} />
      <div>
        <p>
          <code title={shownPath(file)}>{formatPlace({ file: basename(file), line, column })}</code> {message}
        </p>
        {sourceLine && <SourceLine text={sourceLine} column={column} />}
      </div>
    </li>
  );
}

/** With the word at the column marked. */
function SourceLine({ text, column }: { text: string; column?: number }): JSX.Element {
  const start = column === undefined ? text.length : column - 1;
  const word = /^(\w+|.?)/.exec(text.slice(start))?.[0] ?? '';
  return (
    <pre>
      {text.slice(0, start).trimStart()}
      <mark>{word}</mark>
      {text.slice(start + word.length)}
    </pre>
  );
}
