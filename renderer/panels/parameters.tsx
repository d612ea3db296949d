import { Activity, Undo2 } from 'lucide-preact';
import { basename } from 'pathe';
import type { JSX } from 'preact';
import type { Control, Effect, TextureParameter } from '../../core/effects/effect.ts';
import type { Driver } from '../../core/effects/tuning.ts';
import type { Rgb } from '../../core/model/material.ts';
import type { LoadedEffect } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { ColourField } from '../controls/colour-field.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { NumbersField } from '../controls/numbers-field.tsx';
import { Slider } from '../controls/slider.tsx';
import { Thumbnail } from '../controls/thumbnail.tsx';
import { imageFor } from '../effects/effect-textures.ts';
import { pickFiles } from '../link/files.ts';
import { send, settings } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { Bits } from './bits.tsx';
import { DriverEditor } from './driver-editor.tsx';
import { drive, pickedObject, tuning } from './tuning.ts';

/** A control for each parameter that has one, and a slot for each texture. */
export function Parameters({ effect, loaded }: { effect: Effect; loaded: LoadedEffect }): JSX.Element {
  const values = live.value?.viewport.valuesOf(pickedObject.value, settings.value);
  const drivers = new Map(Object.entries(tuning.value.values ?? {}));
  return (
    <>
      {effect.parameters.map((parameter) => {
        const { name } = parameter;
        if (parameter.kind === 'texture')
          return (
            !parameter.target &&
            !parameter.sameImageAs && <TextureSlot key={name} parameter={parameter} loaded={loaded} />
          );
        const value = values?.get(name);
        return (
          parameter.control &&
          value && (
            <ParameterRow key={name} name={name} control={parameter.control} value={value} driver={drivers.get(name)} />
          )
        );
      })}
    </>
  );
}

interface RowProps {
  name: string;
  control: Control;
  value: number[];
  driver?: Driver;
}

function ParameterRow({ name, control, value, driver }: RowProps): JSX.Element {
  const moving = Array.isArray(driver) ? undefined : driver;
  const startWave = (): Driver => ({
    wave: 'sine',
    period: 2,
    from: value,
    to: value.map((lane, at) => (at === 3 ? lane : lane / 2 || 1)),
  });
  return (
    <div class="parameter">
      <div class="row">
        <span
          title={`${control.label} (${name}). A double click restores it.`}
          onDblClick={() => drive(name, undefined)}
        >
          {control.label}
        </span>
        {control.widget === 'bits' ? (
          <Bits name={name} label={control.label} />
        ) : moving ? (
          <small>follows time</small>
        ) : (
          <Widget control={control} value={value} set={(next) => drive(name, next)} />
        )}
      </div>
      <Button
        label={`Animate ${control.label}`}
        icon={Activity}
        look="bare"
        aria-pressed={moving !== undefined}
        onClick={() => drive(name, moving ? value : startWave())}
      />
      {moving && <DriverEditor label={control.label} driver={moving} onChange={(next) => drive(name, next)} />}
    </div>
  );
}

function Widget({
  control,
  value,
  set,
}: Pick<RowProps, 'control' | 'value'> & { set: (value: number[]) => void }): JSX.Element {
  const { label, widget, inRadii } = control;
  if (widget === 'switch')
    return (
      <input
        type="checkbox"
        role="switch"
        aria-label={label}
        checked={value[0] !== 0}
        onChange={() => set([Number(value[0] === 0)])}
      />
    );
  if (widget === 'vector') return <NumbersField label={label} value={value} onChange={set} />;
  if (widget === 'colour') {
    const rgb = [0, 1, 2].map((at) => Math.max(0, Math.round(255 * (value[at] ?? 0)))) as Rgb;
    return (
      <div class="stack">
        <ColourField
          label={label}
          value={rgb}
          onChange={(next) => set([...next.map((channel) => channel / 255), ...value.slice(3)])}
        />
        {value.length > 3 && (
          <Slider
            label={`${label} alpha`}
            min={0}
            max={1}
            step={0.01}
            value={value[3]}
            onChange={(alpha) => set(value.with(3, alpha))}
          />
        )}
      </div>
    );
  }
  const unit = inRadii ? (live.value?.viewport.radius ?? 1) : 1;
  const [min, max] = [(control.min ?? 0) * unit, (control.max ?? 1) * unit];
  const setAll = (amount: number): void => set(value.map(() => amount));
  return (
    <div class="slider-field">
      <Slider
        label={label}
        min={min}
        max={max}
        step={control.step ? control.step * unit : (max - min) / 200}
        value={value[0]}
        onChange={setAll}
      />
      <NumbersField label={`${label} value`} value={value.slice(0, 1)} onChange={([amount]) => setAll(amount)} />
    </div>
  );
}

function TextureSlot({ parameter, loaded }: { parameter: TextureParameter; loaded: LoadedEffect }): JSX.Element {
  const { name, slot } = parameter;
  const own = loaded.textures.find((texture) => texture.name === name);
  const materials = live.value?.viewport.actors.at(pickedObject.value)?.materials ?? [];
  const image = imageFor(
    parameter,
    loaded,
    materials.find(({ maps }) => maps[slot]?.image),
  );
  return (
    <div class="slot" data-texture={name} {...useDropTarget({ texture: name })}>
      <button
        type="button"
        title={own?.path ?? 'Pick an image, or drop one here'}
        onClick={() => pickFiles({ texture: name })}
      >
        <Thumbnail image={image} />
        <b class="as-written">{name}</b>
        <small>{image && `${image.width} × ${image.height}`}</small>
        <span>{own ? basename(own.path) : image ? `The model's ${slot} map` : 'A stand-in'}</span>
      </button>
      {own?.isChosen && (
        <Button
          label={`Reset ${name}`}
          icon={Undo2}
          look="bare"
          onClick={() => send({ type: 'reset-texture', name })}
        />
      )}
    </div>
  );
}
