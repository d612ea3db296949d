import { withEntry } from '../../../core/effects/tuning.ts';
import { covers, type MapChoice } from '../../../core/maps/map-choice.ts';
import { pickSettings } from '../../../core/recipe/setting.ts';
import { SAVED_SETTINGS } from '../../../core/recipe/settings.ts';
import type { Sidecar } from '../../../core/recipe/sidecar.ts';

/** Adds a choice, dropping those that it overrules. */
export function withChoice(choices: MapChoice[], added: MapChoice): MapChoice[] {
  return [...choices.filter((choice) => !covers(added, choice)), added];
}

/** What is saved with a model, under what the command line says. Another effect starts without the saved values. */
export function overrule(saved: Sidecar, given: Sidecar): Sidecar {
  const maps = given.maps.reduce(withChoice, saved.maps);
  const settings = { ...saved.settings, ...pickSettings(SAVED_SETTINGS, given.settings) };
  const [files, tuning] = [given.objects?.at(0), given.settings.tuning?.at(0)];
  if (!files) return { ...saved, maps, settings };

  const savedFiles = saved.objects?.at(0);
  const effect = files.effect ?? savedFiles?.effect;
  const isSameEffect = effect === savedFiles?.effect;
  const kept = isSameEffect ? saved.settings.tuning?.at(0) : undefined;
  const textures = { ...(isSameEffect && savedFiles?.textures), ...files.textures };
  settings.tuning = withEntry(saved.settings.tuning ?? [], 0, {
    effect: tuning?.effect ?? kept?.effect,
    technique: tuning?.technique ?? kept?.technique,
    passesOff: kept?.passesOff,
    choices: { ...kept?.choices, ...tuning?.choices },
    values: { ...kept?.values, ...tuning?.values },
  });
  return {
    ...saved,
    maps,
    settings,
    objects: withEntry(saved.objects ?? [], 0, { effect, textures }),
  };
}
