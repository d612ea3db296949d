import type { NameBinder } from '../bind-by-name.ts';
import type { BoundStage } from '../fixed-function/stage-writer.ts';
import { numberParameter, type Control, type NumberParameter, type Pass, type Technique } from '../effect.ts';

// What a game decides in its own code, and an effect's file therefore does not tell. Each gets a control.

const PREMULTIPLIED = { source: 'one', destination: 'one-minus-source-alpha' } as const;
const NO_CHANNELS = [false, false, false, false];

type Variant = NonNullable<Pass['variants']>[number];

function controlOf(name: string, start: number[], control: Omit<Control, 'label'>): NumberParameter {
  return { ...numberParameter(name, start.length, start, { label: name, ...control }), unset: 'all' };
}

const addControl = (binder: NameBinder, ...control: Parameters<typeof controlOf>): string =>
  binder.add(controlOf(...control));

const withVariant = (pass: Pass, variant: Variant): Pass => ({
  ...pass,
  variants: [...(pass.variants ?? []), variant],
});

/** A sky is seen from within, so its game turns culling off. */
export function withSideControl(pass: Pass, binder: NameBinder): Pass {
  const parameter = addControl(binder, 'bothSides', [0], { widget: 'switch' });
  return withVariant(pass, { parameter, least: 1, state: { cull: 'none' } });
}

/** The distances in a file suit its game's world, which may be thousands of units across. */
export function withScaleControl(pass: Pass, binder: NameBinder): Pass {
  const control = controlOf('worldScale', [1], { widget: 'slider', min: 1, max: 10_000 });
  return { ...pass, scale: binder.add({ ...control, lastResorts: [1000, 3000, 300, 100, 30, 10, 10_000] }) };
}

/** A game colours the corners of its sprite. While they are white, a shader that applies that colour does nothing. */
export function withCornerControl(stage: BoundStage): BoundStage {
  const control = { ...controlOf('cornerColours', [0], { widget: 'switch' }), lastResorts: [1] };
  return { ...stage, cornersUniform: control.name, parameters: { ...stage.parameters, [control.name]: control } };
}

/** Of passes that paint over one another, a game draws the one that it wants. */
function withPassControl(passes: Pass[], binder: NameBinder): Pass[] {
  const { length: max } = passes;
  if (max < 2 || passes.some(({ state }) => state.blend)) return passes;
  const parameter = addControl(binder, 'lastPass', [max], { widget: 'slider', min: 1, max, step: 1, isWhole: true });
  return passes.map((pass, most) => withVariant(pass, { parameter, most, state: { colourMask: NO_CHANNELS } }));
}

/** A filter for the screen and one for a sprite are written alike. */
export function withSpriteControls(technique: Technique, binder: NameBinder): Technique {
  if (technique.passes.some(({ draws, target }) => draws !== 'screen' || target !== undefined)) return technique;
  const passes = withPassControl(technique.passes, binder);
  if (!technique.isPostProcess) return { ...technique, passes };
  const isOn = addControl(binder, 'asSprite', [0], { widget: 'switch' });
  const isKeyed = passes.some(({ program }) => program.comparesColours);
  return {
    ...technique,
    sprite: { isOn, colour: isKeyed ? addControl(binder, 'spriteKey', [0, 0, 0], { widget: 'colour' }) : undefined },
    passes: passes.map((pass) =>
      withVariant(pass, { parameter: isOn, least: 1, state: { blend: pass.state.blend ?? PREMULTIPLIED } }),
    ),
  };
}
