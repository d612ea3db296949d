import { SLOTS, type Material, type Slot } from '../model/material.ts';

/** An image that the user put in a slot, in place of whatever the model names. */
export interface MapChoice {
  slot: Slot;
  file: string;
  /** Without a name, the choice is for every material. */
  material?: string;
  /** Which of the materials with that name, from 0. Without it, all of them. */
  occurrence?: number;
}

export type MapTarget = Omit<MapChoice, 'file'>;

/** `[MATERIAL:]SLOT=FILE`. Either name may hold a colon. */
export function parseMapChoice(text: string): MapChoice | undefined {
  const match = new RegExp(`^(?:(.*?):)??(${SLOTS.join('|')})=(.+)$`, 'is').exec(text);
  const slot = SLOTS.find((each) => each.toLowerCase() === match?.[2].toLowerCase());
  return match && slot ? { material: match[1], slot, file: match[3] } : undefined;
}

/** The target that picks out one slot of one material. */
export function targetOf(materials: Pick<Material, 'name'>[], index: number, slot: Slot): MapTarget {
  const namesakes = materials.flatMap(({ name }, other) => (name === materials[index].name ? [other] : []));
  return {
    slot,
    material: materials[index].name,
    occurrence: namesakes.length > 1 ? namesakes.indexOf(index) : undefined,
  };
}

export const keyOfTarget = ({ slot, material, occurrence }: MapTarget): string =>
  JSON.stringify([slot, material, occurrence]);

/** Whether a choice has a say over `target`. */
export function covers(choice: MapTarget, target: MapTarget): boolean {
  if (choice.slot !== target.slot) return false;
  if (choice.material === undefined) return true;
  return (
    choice.material === target.material && (choice.occurrence ?? target.occurrence ?? 0) === (target.occurrence ?? 0)
  );
}

/** Gives a slot back to the model. A choice that was made for all materials stays on the others. */
export function withoutChoice(
  choices: MapChoice[],
  target: MapTarget,
  materials: Pick<Material, 'name'>[],
): MapChoice[] {
  const others = materials
    .map((_, index) => targetOf(materials, index, target.slot))
    .filter((other) => !covers(target, other));
  const kept = choices.flatMap((choice) => {
    if (!covers(choice, target) && !covers(target, choice)) return [choice];
    return others.filter((other) => covers(choice, other)).map((other) => ({ ...other, file: choice.file }));
  });
  return [...new Map(kept.map((choice) => [keyOfTarget(choice), choice])).values()];
}
