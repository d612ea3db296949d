import type { Asset } from '../../core/asset/asset.ts';
import type { ModelSummary } from '../../core/checks/summary.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Level } from '../../core/model/levels.ts';
import type { MapRef, Slot } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import type { Region } from '../../core/recipe/region.ts';
import type { BakeKind, BakeSettings } from '../../core/recipe/bake-settings.ts';
import type { ExportSettings } from '../../core/recipe/export-settings.ts';
import type { MemorySize } from '../../core/recipe/memory-size.ts';
import type { MaskSettings, SHARED_WITH_BAKE } from '../../core/recipe/paint-settings.ts';
import type { What } from '../../core/recipe/region-flags.ts';
import type { Rule } from '../../core/rules.ts';

// Users compile against these, so they may name no type of Node's or of a development package.

/** Absolute, from the working folder, or a `file:` URL. A model may also be a shape, such as `shape:cube`. */
export type Path = string | URL;

/** An option that is `undefined` counts as left out. */
type Optional<Options> = { [Name in keyof Options]?: Options[Name] | undefined };

export type OpenOptions = Optional<{
  /** The asset root: maps are looked for inside it. */
  root: Path;
  /** Puts images in slots, each as `[MATERIAL:]SLOT=FILE`. */
  map: string | readonly string[];
  /** The call rejects with its reason, and begins no write after it. */
  signal: AbortSignal;
  /** Gets shares from 0 to 1 that never fall. */
  onProgress: (share: number) => void;
}>;

/** One, a list, or several with commas between. */
export type BakeKinds = BakeKind | readonly BakeKind[] | `${BakeKind},${string}`;

type HowToBake = OpenOptions &
  Optional<Omit<BakeSettings, 'kinds' | 'high' | 'cage' | 'bakeUvSet' | 'bakeMaterial' | 'vertex' | 'eachPlace'>> &
  Optional<{
    /** The UV set to bake on. `auto` is the first that is unique, or else the first that is only stacked. */
    uvSet: number | BakeSettings['bakeUvSet'];
    /** The name of the one material to bake, or `all`. */
    material: string;
    /** The model that the detail comes from. `none` overrules the recipe's. */
    high: Path;
    /** The low model, blown up, from which the rays start. */
    cage: Path;
    /** The plain definition, with no margin and no corrections. */
    raw: boolean;
    /** By default, all cores. */
    threads: number;
    device: 'cpu' | 'gpu' | 'auto';
    /** Overwrites files that Drydock did not write, but never an input. */
    force: boolean;
  }>;

export type BakeOptions = HowToBake &
  Optional<{
    /** The maps to bake. By default `ao`, or for a folder those of the recipe. */
    kind: BakeKinds;
  }>;

/** Each of the three lists takes the place of the recipe's regions of its kind. */
export type HowToMask = Optional<Omit<MaskSettings, 'regions'>> &
  Optional<{
    /** The regions that take the primary colour. */
    primaryFrom: What;
    /** The regions that take the secondary colour. */
    secondaryFrom: What;
    /** The regions that take neither. */
    unpainted: What;
    /** In place of all the recipe's, with the later over the earlier. `false` is none. */
    regions: readonly Region[] | false;
  }>;

/** In sRGB, where 255 is full and more is brighter. */
type Colour = readonly [red: number, green: number, blue: number];

type HowToPaint = HowToMask &
  Optional<{
    /** One of the model's liveries, which the four options below overrule in turn. */
    livery: string;
    primary: Colour;
    secondary: Colour;
    /** How much of the mask's dirt shows, from 0 to 1. */
    dirt: number;
    dirtColor: Colour;
  }>;

/** The livery gives the shaders their starting values. */
export type MaskOptions = OpenOptions & HowToPaint & Pick<HowToBake, 'force' | keyof typeof SHARED_WITH_BAKE>;

export type ConvertOptions = HowToBake &
  HowToPaint &
  Optional<ExportSettings & Pick<BakeSettings, 'vertex' | 'eachPlace'>> &
  Optional<{
    /** Bakes ambient occlusion. By default, the model's recipe decides. */
    ao: boolean;
    /** The maps to bake. Those with a slot go into the materials, and the others beside the output. */
    bake: BakeKinds;
    /** The material variant of a glTF that is baked, and goes into a `.bin`. By default, the recipe decides. */
    variant: string;
    /** Lists what each output was made from, for Make or Ninja. */
    depfile: Path;
    /** Keeps the output current, round after round, until `signal` aborts. */
    watch: boolean;
    /** A round begins. Without `watch` there is one. */
    onStart: (plan: ConvertPlan) => void;
    /** A model was converted, or failed. */
    onFile: (model: ConvertedModel) => void;
    /** A round ends. `isNew` is false when it wrote nothing, and came to the same as the one before. */
    onEnd: (result: ConvertResult, isNew: boolean) => void;
  }>;

export type CheckOptions = OpenOptions &
  Optional<{
    /** A warning fails a file too. */
    strict: boolean;
    /** A model that ships more fails. `none` overrules a saved budget, here and in the next two. */
    maxTriangles: number | 'none';
    maxDrawCalls: number | 'none';
    /** Such as `'64MB'` or `'1.5 GB'`. A number is in megabytes. */
    maxTextureMemory: MemorySize | 'none';
    /** The rules whose problems are left out, beside those of the recipe and the folders. `none` takes those back. */
    ignore: Rule | 'none' | readonly (Rule | 'none')[];
    /** Warns of a texture with a longer side. By default, 4096. */
    maxTextureSize: number;
    /** Overrules guesses of an effect's dialect, by name or each as `NAME=OPTION`. */
    choose: Readonly<Record<string, string>> | string | readonly string[];
    onFile: (file: CheckedFile) => void;
  }>;

export interface MaterialInfo {
  name: string;
  maps: Partial<Record<Slot, Pick<MapRef, 'asked' | 'found' | 'uv'> & { embedded?: true }>>;
}

/** What `drydock info --json` prints, and the model itself. */
export interface OpenResult extends ModelSummary {
  format: string;
  materials: MaterialInfo[];
  diagnostics: Diagnostic[];
  /** Flat, in model space, with its maps looked for. */
  model: Model;
  /** The tree as the file has it, with each mesh in its own space. ASE, OBJ and `.bin` are flat, and have none. */
  asset?: Asset;
}

export interface BakeResult {
  written: string[];
  /** The one that the map is laid out for: the first that is unique. */
  uvSet: number;
  diagnostics: Diagnostic[];
  /** What is worth knowing, in whole sentences. */
  notes: string[];
}

export type MaskResult = Omit<BakeResult, 'uvSet'>;

export interface ConvertPlan {
  /** Every model, up to date or not. */
  files: string[];
  /** Drydock's earlier outputs in the input folders, which are not converted again. */
  leftOut: string[];
  bakes: boolean;
}

export interface ConvertedModel {
  file: string;
  output: string;
  /** The output and the maps made for it. Empty when it failed. */
  written: string[];
  /** With `triangles` or `lods`: each level of detail, from the model itself on. */
  levels?: Level[];
  diagnostics: Diagnostic[];
  /** What was done, in whole sentences. */
  notes: string[];
}

export interface ConvertResult {
  converted: ConvertedModel[];
  upToDate: ConvertedModel[];
  failed: ConvertedModel[];
  /** The files of the models that were converted. */
  written: string[];
  /** Those of every model, and of the run as a whole. */
  diagnostics: Diagnostic[];
}

/** An entry of `drydock check --json`. */
export interface CheckedFile {
  file: string;
  ok: boolean;
  diagnostics: (Diagnostic & { rule: Rule })[];
}
