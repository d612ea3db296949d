import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Place } from '../../core/diagnostic.ts';
import type { Effect, Pass } from '../../core/effects/effect.ts';
import { basename } from '../../core/files/paths.ts';
import { Button } from '../controls/button.tsx';
import { LongList } from '../controls/long-list.tsx';
import { Select } from '../controls/select.tsx';
import { pickedEffect, showsCode } from './tuning.ts';

const LINE_HEIGHT = 17;
const HEIGHT_SHARE = 0.3;
const BYTES = 'Bytes';

/** The source beside the GLSL made from it. Picking a generated line finds the line that it came from. */
export function CodePane(): JSX.Element | null {
  const effect = pickedEffect.value;
  const [pickedFile, pickFile] = useState('');
  const [pickedShader, pickShader] = useState(0);
  const [origin, setOrigin] = useState<Place | undefined>(undefined);
  if (!effect || !showsCode.value) return null;

  const files = [...effect.sources.map(({ file }) => file), ...(effect.binary ? [BYTES] : [])];
  const file = files.includes(pickedFile) ? pickedFile : (files.at(0) ?? BYTES);
  const source = effect.sources.find((each) => each.file === file);
  const shaders = shadersOf(effect);
  const shader = shaders.at(pickedShader) ?? shaders[0];
  const marked = origin?.file === file ? (origin.line ?? 0) - 1 : -1;

  function trace(line: number): void {
    const from = shader.origins.at(line) ?? undefined;
    setOrigin(from);
    if (from) pickFile(from.file);
  }
  function isTraced(line: number): boolean {
    const from = shader.origins.at(line);
    return from?.file === file && from.line === marked + 1;
  }

  return (
    <section class="code-pane" aria-label="Code">
      <Select label="Source" options={files} value={file} textOf={basename} onChange={pickFile} />
      <div class="inline">
        <Select
          label="Generated shader"
          options={[...shaders.keys()]}
          value={shaders.indexOf(shader)}
          textOf={(at) => shaders[at].label}
          onChange={pickShader}
        />
        <Button label="Close the code" icon={X} look="bare" onClick={() => (showsCode.value = false)} />
      </div>
      {source && (
        <Lines label="Source lines" text={source.text} current={marked} isMarked={(line) => line === marked} />
      )}
      {!source && effect.binary && <Bytes {...effect.binary} />}
      <Lines label="Generated lines" text={shader.text} isMarked={isTraced} onPick={trace} />
    </section>
  );
}

function shadersOf({ techniques }: Effect): (Pass['program']['vertex'] & { label: string })[] {
  return techniques.flatMap(({ name, passes }) =>
    passes.flatMap((pass) =>
      (['vertex', 'fragment'] as const).map((stage) => ({
        label: `${techniques.length > 1 ? `${name}, ` : ''}pass ${pass.name}: ${stage} GLSL`,
        ...pass.program[stage],
      })),
    ),
  );
}

interface LinesProps {
  label: string;
  text: string;
  current?: number;
  isMarked: (line: number) => boolean;
  onPick?: (line: number) => void;
}

function Lines({ label, text, current, isMarked, onPick }: LinesProps): JSX.Element {
  return (
    <LongList
      label={label}
      items={[...text.split(/\r\n?|\n/).entries()]}
      rowHeight={LINE_HEIGHT}
      heightShare={HEIGHT_SHARE}
      current={current}
      row={([line, code], tabIndex) => (
        <code class={isMarked(line) ? 'marked' : undefined} tabIndex={tabIndex} onFocus={() => onPick?.(line)}>
          <small>{line + 1}</small>
          {code}
        </code>
      )}
    />
  );
}

function Bytes({ bytes, fields }: NonNullable<Effect['binary']>): JSX.Element {
  let end = 0;
  return (
    <dl class="bytes scrolls" aria-label="Bytes" tabIndex={0} style={{ maxHeight: `${100 * HEIGHT_SHARE}vh` }}>
      {fields.map(({ label, length }) => {
        const start = end;
        end += length;
        return <Field key={start} label={label} start={start} bytes={bytes.slice(start, end)} />;
      })}
    </dl>
  );
}

function Field({ label, start, bytes }: { label: string; start: number; bytes: number[] }): JSX.Element {
  const text = new TextDecoder('latin1').decode(Uint8Array.from(bytes.filter(Boolean)));
  const isReadable = /^[ -~]{4,}$/.test(text);
  return (
    <div>
      <dt>
        {label} <small>{isReadable ? `at ${start}: ${text}` : `at ${start}`}</small>
      </dt>
      <dd>
        <code>{bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(' ')}</code>
      </dd>
    </div>
  );
}
