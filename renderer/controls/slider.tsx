import type { JSX } from 'preact';
import type { Kind } from '../../core/recipe/kinds.ts';
import type { FieldProps } from './field.ts';
import { KindField } from './text-field.tsx';

/** The part of a number's range that is worth a slider. Any other value can still be typed. */
export interface SliderRange {
  min: number;
  max: number;
  step: number;
  /** For a value that is felt by its ratio. The step is then in powers of two. */
  isLogarithmic?: boolean;
}

export const SHARE: SliderRange = { min: 0, max: 1, step: 0.01 };

type SliderProps = SliderRange & FieldProps<number>;

export function Slider({ id, label, min, max, step, isLogarithmic, value, onChange }: SliderProps): JSX.Element {
  const toPlace = (amount: number): number => (isLogarithmic ? Math.log2(Math.max(amount, min)) : amount);
  const fromPlace = (place: number): number => {
    if (!isLogarithmic) return place;
    return place > 3 ? Math.round(2 ** place) : Number((2 ** place).toPrecision(2));
  };
  const [start, end, place] = [min, max, value].map(toPlace);
  return (
    <input
      id={id}
      aria-label={label}
      type="range"
      min={start}
      max={end}
      step={step}
      value={place}
      aria-valuetext={String(value)}
      style={{ '--filled': `${(100 * (place - start)) / (end - start)}%` }}
      onInput={({ currentTarget }) => onChange(fromPlace(currentTarget.valueAsNumber))}
    />
  );
}

/** With a field beside it, to type the number in. */
export function SliderField({ kind, ...slider }: SliderProps & { kind: Kind }): JSX.Element {
  return (
    <div class="slider-field">
      <Slider {...slider} />
      <KindField label={`${slider.label} value`} kind={kind} value={slider.value} onChange={slider.onChange} />
    </div>
  );
}
