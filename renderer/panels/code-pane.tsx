import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import { basename } from 'pathe';
import type { JSX } from 'preact';
import type { Place } from '../../core/diagnostic.ts';
import type { Effect } from '../../core/effects/effect.ts';
import { Button } from '../controls/button.tsx';
import { LongList } from '../controls/long-list.tsx';
import { pickedEffect, showsCode } from './tuning.ts';

const LINE_HEIGHT = 17;
const BYTES = 'Bytes';

/** The source beside the GLSL made from it. A click on a generated line finds the line that it came from. */
export function CodePane(): JSX.Element | null {
  const effect = pickedEffect.value;
  const [left, right] = [useSignal(''), useSignal(0)];
  const origin = useSignal<Place | undefined>(undefined);
  if (!effect || !showsCode.value) return null;

  const shaders = effect.techniques.flatMap(({ name, passes }) =>
    passes.flatMap((pass) =>
      (['vertex', 'fragment'] as const).map((stage) => ({
        label: `${effect.techniques.length > 1 ? `${name}, ` : ''}pass ${pass.name}: ${stage} GLSL`,
        ...pass.program[stage],
      })),
    ),
  );
  const shader = shaders.at(right.value) ?? shaders[0];
  const source =
    left.value === BYTES && effect.binary
      ? undefined
      : (effect.sources.find(({ file }) => file === left.value) ?? effect.sources.at(0));
  const trace = (line: number): void => {
    origin.value = shader.origins.at(line) ?? undefined;
    left.value = origin.value?.file ?? left.value;
  };
  const isTraced = (line: number): boolean =>
    origin.value !== undefined &&
    shader.origins.at(line)?.line === origin.value.line &&
    shader.origins.at(line)?.file === origin.value.file;
  const marked = origin.value?.file === source?.file ? (origin.value?.line ?? 0) - 1 : -1;
  return (
    <section class="code-pane" aria-label="Code">
      <select
        aria-label="Source"
        value={source?.file ?? BYTES}
        onChange={({ currentTarget }) => (left.value = currentTarget.value)}
      >
        {effect.sources.map(({ file }) => (
          <option key={file} value={file}>
            {basename(file)}
          </option>
        ))}
        {effect.binary && <option>{BYTES}</option>}
      </select>
      <div class="inline">
        <select
          aria-label="Generated shader"
          value={right.value}
          onChange={({ currentTarget }) => (right.value = currentTarget.selectedIndex)}
        >
          {shaders.map(({ label }, at) => (
            <option key={at} value={at}>
              {label}
            </option>
          ))}
        </select>
        <Button label="Close the code" icon={X} look="bare" onClick={() => (showsCode.value = false)} />
      </div>
      {source ? (
        <Lines label="Source lines" text={source.text} current={marked} isMarked={(line) => line === marked} />
      ) : (
        <Bytes binary={effect.binary} />
      )}
      <Lines label="Generated lines" text={shader.text} isMarked={isTraced} onPick={trace} />
    </section>
  );
}

interface LinesProps {
  label: string;
  text: string;
  current?: number;
  isMarked: (line: number) => boolean;
  onPick?: (line: number) => void;
}

const paneHeight = (): number => Math.round(0.34 * innerHeight);

function Lines({ label, text, current, isMarked, onPick }: LinesProps): JSX.Element {
  const row = ([line, code]: [number, string]): JSX.Element => (
    <code class={isMarked(line) ? 'marked' : undefined} onClick={() => onPick?.(line)}>
      <small>{line + 1}</small>
      {code}
    </code>
  );
  return (
    <LongList
      label={label}
      items={[...text.split(/\r\n?|\n/).entries()]}
      rowHeight={LINE_HEIGHT}
      mostHeight={paneHeight()}
      current={current}
      row={row}
    />
  );
}

function Bytes({ binary }: Pick<Effect, 'binary'>): JSX.Element {
  let end = 0;
  return (
    <dl class="bytes" aria-label="Bytes" style={{ maxHeight: `${paneHeight()}px` }}>
      {binary?.fields.map(({ label, length }) => {
        const start = (end += length) - length;
        const text = /^[ -~]{4,}$/.exec(String.fromCharCode(...binary.bytes.slice(start, end).filter(Boolean)))?.[0];
        return (
          <div key={start}>
            <dt>
              {label}{' '}
              <small>
                at {start}
                {text && `: ${text}`}
              </small>
            </dt>
            <dd>
              <code>
                {binary.bytes
                  .slice(start, end)
                  .map((byte) => byte.toString(16).padStart(2, '0'))
                  .join(' ')}
              </code>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
