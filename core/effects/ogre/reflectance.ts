import { numberParameter } from '../effect.ts';
import type { Fog, Lighting, MaterialColour } from '../fixed-function/description.ts';
import { numberOf, type Properties } from './properties.ts';

const USUAL = { ambient: 1, diffuse: 1, specular: 0, emissive: 0 };
export type ReflectanceColour = keyof typeof USUAL;

export interface Reflectance {
  colours: Record<ReflectanceColour, number[]>;
  shininess: number;
  /** Absent when it is off. */
  lighting?: Lighting;
  /** Only the pass's own, since the scene has none. */
  fog?: { law: Fog; colour: number[]; density: number; start: number; end: number };
}

export function reflectanceOf(pass: Properties): Reflectance {
  const isTracked = (name: string): boolean => pass.get(name)?.values[0] === 'vertexcolour';
  const colourOf = (name: ReflectanceColour): number[] => {
    const given = isTracked(name) ? [1, 1, 1] : pass.get(name)?.numbers(3);
    const [red = USUAL[name], green = red, blue = red, alpha = 1] = given ?? [];
    return [red, green, blue, name === 'specular' && given?.length === 4 ? 1 : alpha];
  };
  const [ambient, diffuse, specular, emissive] = (['ambient', 'diffuse', 'specular', 'emissive'] as const).map(
    colourOf,
  );
  const words = pass.get('specular')?.values ?? [];
  const shininess = (words.length === 3 ? 0 : numberOf(words.at(-1) ?? '')) || 0;

  const controlled = (name: ReflectanceColour, source: number[]): MaterialColour =>
    isTracked(name) ? 'vertex' : numberParameter(name, 4, source, { label: name, widget: 'colour' });
  const slider = { label: 'shininess', widget: 'slider', min: 0, max: Math.max(128, shininess) } as const;
  const power = numberParameter('shininess', 1, [shininess], slider);
  const shines = specular.slice(0, 3).some((value) => value > 0);
  const lighting: Lighting = {
    ambient: controlled('ambient', ambient),
    diffuse: controlled('diffuse', diffuse),
    emissive: controlled('emissive', emissive),
    ...(shines && { specular: controlled('specular', specular), shininess: power }),
  };
  return {
    colours: { ambient, diffuse, specular, emissive },
    shininess,
    lighting: pass.get('lighting')?.isOn() === false ? undefined : lighting,
    fog: fogOf(pass),
  };
}

function fogOf(pass: Properties): Reflectance['fog'] {
  const override = pass.get('fog_override');
  if (!override?.isOn() || override.values.length < 2) return undefined;
  const mode = override.option({ none: undefined, linear: 'linear', exp: 'exp', exp2: 'exp2' } as const, 1);
  if (!mode) return undefined;
  const [red = 1, green = 1, blue = 1, density = 0.001, start = 0, end = 1] = override.numbers(0, 2) ?? [];
  const law: Fog = mode === 'linear' ? { mode, start: [start], end: [end] } : { mode, density: [density] };
  return { law, colour: [red, green, blue, 1], density, start, end };
}
