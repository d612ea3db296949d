import { Mesh, SphereGeometry, type Sphere } from 'three';
import { inputsOf, parametersOf } from '../../core/effects/dependencies.ts';
import { techniqueOf, type Effect, type Pass } from '../../core/effects/effect.ts';
import { guessFor, lateStart, withAlternatives, withLateStart, type Guess } from '../../core/effects/guessing/guess.ts';
import {
  judgeDrawing,
  judgeFilter,
  onlyColourOf,
  withoutKey,
  type TrialPictures,
  type Verdict,
} from '../../core/effects/guessing/judge.ts';
import type { Values } from '../../core/effects/guessing/search.ts';
import { unknownsOf } from '../../core/effects/guessing/unknowns.ts';
import { isTuned, type Tuning } from '../../core/effects/tuning.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import type { Model } from '../../core/model/model.ts';
import type { LoadedEffect, LoadedMaterial } from '../../core/protocol.ts';
import { defaultAttributes } from '../../runtime/constant-attributes.ts';
import type { EffectInputs } from '../../runtime/effects/effect-material.ts';
import { EffectView, type Meshes } from '../../runtime/effects/effect-view.ts';
import { ModelView } from '../../runtime/model-view.ts';
import type { MaterialSources } from '../../runtime/ship/ship-material.ts';
import { EffectTrial, type Moment } from './effect-trial.ts';

/** An effect on a model. */
interface Subject {
  definition: Effect;
  loaded: LoadedEffect;
  tuning: Tuning;
  model: Model;
  /** As it is on show, perhaps posed or partly hidden. */
  view: ModelView;
  materials: LoadedMaterial[];
}

/** A ball stands in for a model with more triangles. */
const MOST_TRIANGLES = 20_000;
/** For an effect of one or two passes. */
const TRIALS = 160;
const START: Moment = { time: 0 };
const LATER: Moment[] = [{ time: 1.3 }, { time: 0.4 }, { time: 4.1 }];
/** A filter may work at a finer scale than a small picture has. */
const LARGE: Moment = { time: 1.3, side: 512 };
/** In pixels. */
const LEAST_OUTLINE = 16;

function ballOf({ center, radius }: Sphere): Meshes & { disposeGeometry(): void } {
  const ball = new SphereGeometry(0.8 * radius, 24, 12).translate(center.x, center.y, center.z);
  ball.computeTangents();
  for (const name of ['uv1', 'uv2', 'uv3']) ball.setAttribute(name, ball.getAttribute('uv'));
  ball.attributes = { ...defaultAttributes(), ...ball.attributes };
  return { copyMeshes: (create) => [new Mesh(ball, create(0))], disposeGeometry: () => ball.dispose() };
}

/** Keeps an object's guess for as long as all that it rests on stays the same. */
export class Guesser {
  /** For the effect on show. There is none once the user has tuned that. */
  guess?: Guess;
  private latest?: { effect: string; key: string; guess?: Guess };

  /** What was guessed before the user took over, for a control to be restored to. */
  earlier(name: string): number[] | undefined {
    const { values = {} } = this.latest?.guess ?? {};
    return !this.guess && Object.hasOwn(values, name) ? values[name] : undefined;
  }

  update(subject: Subject | undefined, sources: MaterialSources): void {
    this.guess = undefined;
    if (subject?.loaded.key !== this.latest?.effect) this.latest = undefined;
    if (!subject || isTuned(subject.tuning, subject.loaded.textures)) return;
    const { loaded, tuning, materials } = subject;
    const key = JSON.stringify([loaded, tuning.technique, tuning.passesOff, materials, sources.skybox]);
    if (key !== this.latest?.key) {
      if (sources.renderer.getContext().isContextLost()) return;
      this.latest = { effect: loaded.key, key, guess: guessByTrials(subject, sources) };
    }
    this.guess = this.latest.guess;
  }

  /** The user's values are ahead of `update` while a control is dragged. */
  fill(inputs: EffectInputs): EffectInputs {
    return this.guess && !isTuned(inputs, []) ? { ...inputs, values: this.guess.values } : inputs;
  }
}

/** What an effect lacks to be seen. One that works costs a single tiny drawing. */
function guessByTrials(subject: Subject, sources: MaterialSources): Guess | undefined {
  const { definition, loaded, tuning, model, view } = subject;
  const technique = techniqueOf(definition, tuning.technique);
  const { passes: all, isPostProcess, sprite } = technique;
  // With a pass switched off, a blank picture is the user's doing. A mesh's own material may be meant to be unseen.
  if (all.some(({ name, material }) => material !== undefined || tuning.passesOff?.includes(name))) return undefined;
  const { sphere } = view.vertices.rest;
  const isOnModel = all.some(({ draws, target }) => draws === 'model' && target === undefined) && !isPostProcess;
  const isSmall = model.parts.length > 0 && view.vertices.primitiveCount <= MOST_TRIANGLES;
  const usesModel = isSmall && all.some(({ draws }) => draws === 'model');
  const meshes = usesModel ? new ModelView(withoutCopies(model)) : ballOf(sphere);
  const trials: EffectTrial[] = [];
  const trialIn = (materials: LoadedMaterial[]): EffectTrial => {
    const effect = new EffectView(definition, loaded, tuning, meshes, materials, sources);
    const trial = new EffectTrial(sources.renderer, effect, sphere);
    trials.push(trial);
    return trial;
  };
  const filled = loaded.textures.flatMap(({ name, image }) => (image ? name : []));
  const unknowns = unknownsOf(technique, definition.parameters, filled);
  const isShaded =
    isOnModel && all.some(({ program }) => program.attributes.some((name) => name === 'normal' || name === 'uv'));

  try {
    const trial = trialIn(subject.materials);
    const first = trial.draw({}, START);
    // Colours that nothing sets are white, and hide the shading. Any other one colour would be no better.
    const isWhite = isShaded && onlyColourOf(first)?.every((level) => level === 255);
    const judge = (pictures: TrialPictures): Verdict => {
      if (isWhite && onlyColourOf(pictures)) return { fault: 'white', merit: 0 };
      return isPostProcess ? judgeFilter(pictures) : judgeDrawing(pictures, false);
    };
    const { fault } = judge(first);
    if (!fault) return undefined;
    const later = followsTime(all, definition) ? LATER : [];
    const shows = (each: EffectTrial, moment: Moment): boolean => !judge(each.draw({}, moment)).fault;
    const shown = later.find((moment) => shows(trial, moment));
    if (shown) return lateStart(fault, shown.time);
    if (isPostProcess && shows(trial, LARGE)) return undefined;
    // The model itself may be too thin for so small a picture, or face away, or be black.
    const outline = isOnModel ? trial.outlineOf(meshes, START) : undefined;
    if (outline && (outline.size < LEAST_OUTLINE || shows(trialIn([]), START))) return undefined;

    const meritAt = (values: Values, moment: Moment): number => {
      const [pictures, key] = [trial.draw(values, moment), sprite?.colour && values[sprite.colour]];
      return judge({ ...(key ? withoutKey(pictures, key) : pictures), outline }).merit;
    };
    const meritOf = (values: Values): number =>
      meritAt(values, START) || (later.length > 0 ? 0.8 * meritAt(values, later[0]) : 0);
    const extent = { radius: sphere.radius, centre: sphere.center.toArray() };
    const count = Math.ceil(TRIALS / Math.max(1, all.length / 2));
    const guess = guessFor(
      { fault, isOnModel, hasOthers: definition.techniques.length > 1 },
      unknowns,
      extent,
      meritOf,
      count,
    );
    if (!guess) return undefined;
    if (Object.keys(guess.values).length === 0) return withAlternatives(guess, definition, technique);
    return later.length > 0 && meritAt(guess.values, START) === 0 ? withLateStart(guess, later[0].time) : guess;
  } finally {
    sources.programs.retire(trials.flatMap((trial) => trial.retire()));
    meshes.disposeGeometry();
  }
}

function followsTime(passes: Pass[], effect: Effect): boolean {
  return passes
    .flatMap((pass) => parametersOf(pass, effect))
    .some((parameter) =>
      parameter.kind === 'texture'
        ? parameter.frames !== undefined
        : inputsOf(parameter.source).some((input) => 'scene' in input && input.scene === 'time'),
    );
}
