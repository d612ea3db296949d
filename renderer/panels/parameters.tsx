import { Activity } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Control, Effect, TextureParameter } from '../../core/effects/effect.ts';
import type { Driver } from '../../core/effects/tuning.ts';
import { basename } from '../../core/files/paths.ts';
import { getOrInsert } from '../../core/memoize.ts';
import type { Rgb } from '../../core/model/material.ts';
import type { LoadedEffect } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { ColourField } from '../controls/colour-field.tsx';
import type { FieldProps } from '../controls/field.ts';
import { ImageSlot, type Reset } from '../controls/image-slot.tsx';
import { keepExact, NumbersField } from '../controls/numbers-field.tsx';
import { Row } from '../controls/row.tsx';
import { SHARE, Slider } from '../controls/slider.tsx';
import { Switch } from '../controls/switch.tsx';
import { imageFor } from '../../runtime/effects/effect-textures.ts';
import { shownPath } from '../link/files.ts';
import { settings } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { Bits } from './bits.tsx';
import { DriverEditor, toggled, type Spares } from './driver-editor.tsx';
import { drive, forget, guessed, pickedObject, tuning } from './tuning.ts';

/** By object, effect and parameter. They outlast the panel, which is not always open. */
const allSpares = new Map<string, Spares>();

/** A control for each parameter that has one, and a slot for each texture. */
export function Parameters({ effect, loaded }: { effect: Effect; loaded: LoadedEffect }): JSX.Element {
  const values = live.value?.viewport.valuesOf(pickedObject.value, settings.value);
  const drivers = new Map(Object.entries(tuning.value.values ?? {}));
  return (
    <>
      {Object.keys(guessed.value).length > 0 && (
        <p class="note">
          Its game sets values that its files lack. Those marked "guessed" start where they show the effect.
        </p>
      )}
      {effect.parameters.map((parameter) => {
        const { name } = parameter;
        const isGuessed = Object.hasOwn(guessed.value, name);
        // An array, a matrix or a sampler of the scene has a control only while it has such a value.
        const isGiven = isGuessed || drivers.has(name);
        if (parameter.kind === 'texture') {
          const isChosen =
            loaded.textures.some((each) => each.name === name && each.isChosen) && !parameter.sameImageAs;
          const takesImage = isGiven || isChosen || (!parameter.target && !parameter.sameImageAs);
          return takesImage && <TextureSlot key={name} {...{ parameter, loaded, isGuessed }} hasTexels={isGiven} />;
        }
        const list: Control | undefined = isGiven && parameter.unset ? { label: name, widget: 'vector' } : undefined;
        const [control, value] = [parameter.control ?? list, values?.get(name)];
        if (!control || !value) return null;
        const id = JSON.stringify([pickedObject.value, loaded.file, effect.name, name]);
        const spares = getOrInsert(allSpares, id, () => ({}));
        return <ParameterRow key={name} {...{ name, control, value, spares, isGuessed }} driver={drivers.get(name)} />;
      })}
    </>
  );
}

interface RowProps {
  name: string;
  control: Control;
  value: number[];
  driver?: Driver;
  spares: Spares;
  isGuessed: boolean;
}

function ParameterRow(props: RowProps): JSX.Element {
  const { name, control, value, driver, spares, isGuessed } = props;
  const { label, widget } = control;
  const moving = Array.isArray(driver) ? undefined : driver;
  // A colour may do without its alpha, and toggles show only the first number.
  const counts = [value.length, ...(widget === 'colour' ? [3] : []), ...(widget === 'bits' ? [1] : [])];
  const earlier = live.value?.viewport.objects.at(pickedObject.value)?.guesser.earlier(name);
  return (
    <div class="parameter">
      <Row label={label} hint={`${label} (${name})`} onReset={() => drive(name, earlier)}>
        <Widget {...props} control={reaching(control, isGuessed ? value : earlier)} />
      </Row>
      <Button
        label={`Animate ${label}`}
        icon={Activity}
        look="bare"
        aria-pressed={moving !== undefined}
        onClick={() => drive(name, toggled(driver, value, spares))}
      />
      {isGuessed && <small class="guessed warning">guessed</small>}
      {moving && (
        <DriverEditor
          label={label}
          driver={moving}
          counts={counts}
          spares={spares}
          onChange={(next) => drive(name, next)}
        />
      )}
    </div>
  );
}

/** A guess may lie far outside the range that its slider had for the usual value. */
function reaching(control: Control, [guess]: number[] = []): Control {
  return guess > (control.max ?? 1) ? { ...control, max: 2 * guess } : control;
}

const kindOf = ({ isWhole }: Control): 'whole number' | 'number' => (isWhole ? 'whole number' : 'number');

function Widget({ name, control, value, driver }: RowProps): JSX.Element {
  const { label, widget } = control;
  const set = (next: number[]): void => drive(name, next);
  if (widget === 'bits') return <Bits name={name} label={label} />;
  if (driver && !Array.isArray(driver)) return <small>follows time</small>;
  if (widget === 'switch')
    return <Switch label={label} value={value[0] !== 0} onChange={(isOn) => set([Number(isOn)])} />;
  if (widget === 'vector') return <NumbersField label={label} value={value} kind={kindOf(control)} onChange={set} />;
  if (widget === 'colour') return <ColourWidget control={control} value={value} onChange={set} />;
  return <SliderWidget control={control} value={value} onChange={set} />;
}

type WidgetProps = FieldProps<number[]> & { control: Control };

function ColourWidget({ control: { label }, value, onChange: set }: WidgetProps): JSX.Element {
  const byteOf = (lane = 0): number => Math.max(0, Math.round(255 * lane));
  const setRgb = (bytes: Rgb): void => {
    const typed = bytes.map((byte) => byte / 255);
    set([...keepExact(typed, value, (lane) => byteOf(lane) / 255), ...value.slice(3)]);
  };
  return (
    <div>
      <ColourField label={label} value={[0, 1, 2].map((at) => byteOf(value[at])) as Rgb} onChange={setRgb} />
      {value.length > 3 && (
        <div class="alpha-field">
          <small>alpha</small>
          <Slider
            label={`${label} alpha`}
            {...SHARE}
            value={value[3]}
            onChange={(alpha) => set(value.with(3, alpha))}
          />
        </div>
      )}
    </div>
  );
}

function SliderWidget({ control, value, onChange: set }: WidgetProps): JSX.Element {
  const { label, inRadii } = control;
  const unit = inRadii ? (live.value?.viewport.radiusOf(pickedObject.value) ?? 1) : 1;
  const [min, max] = [(control.min ?? 0) * unit, (control.max ?? 1) * unit];
  const step = control.step ? control.step * unit : (max - min) / 200;
  const setFirst = (amount: number): void => set(value.with(0, amount));
  return (
    <div class="slider-field">
      <Slider label={label} min={min} max={max} step={step} value={value[0]} onChange={setFirst} />
      <NumbersField
        label={`${label} value`}
        value={value.slice(0, 1)}
        kind={kindOf(control)}
        onChange={([amount]) => setFirst(amount)}
      />
    </div>
  );
}

interface SlotProps {
  parameter: TextureParameter;
  loaded: LoadedEffect;
  /** It has numbers, which fill it unless it has an image of its own. */
  hasTexels: boolean;
  isGuessed: boolean;
}

function TextureSlot({ parameter, loaded, hasTexels, isGuessed }: SlotProps): JSX.Element {
  const { name, slot, file } = parameter;
  const own = loaded.textures.find((texture) => texture.name === name);
  const place = { 'data-texture': name, label: name, destination: { texture: name } };
  const resetOf = (kind: 'values' | 'textures'): Reset => ({ label: `Reset ${name}`, run: () => forget(kind, name) });
  if (hasTexels && !own?.image) {
    if (isGuessed) return <ImageSlot {...place} source="A guessed stand-in" />;
    return <ImageSlot {...place} source="A stand-in" reset={resetOf('values')} />;
  }
  const materials = live.value?.viewport.objects.at(pickedObject.value)?.materials ?? [];
  const mapped = materials.find(({ maps }) => maps[slot]?.image);
  const image = imageFor(parameter, loaded, mapped);
  const path = own?.path ?? (image ? undefined : file?.asked);
  const borrowed = image ? `The model's ${slot} map` : 'A stand-in';
  const fault = own ? 'unreadable' : 'missing';
  return (
    <ImageSlot
      {...place}
      image={image}
      source={path ? basename(path) : borrowed}
      path={path && shownPath(path)}
      fault={path && !image ? fault : undefined}
      reset={own?.isChosen ? resetOf('textures') : undefined}
    />
  );
}
