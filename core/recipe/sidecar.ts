import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { dirname, relative, resolve } from 'pathe';
import * as z from 'zod/mini';
import { InputError, warning, type Diagnostic } from '../diagnostic.ts';
import type { CastMember } from '../effects/tuning.ts';
import type { Links } from '../formats/companions.ts';
import { LIMITS, overLimit } from '../limits.ts';
import type { MapChoice } from '../maps/map-choice.ts';
import { SLOTS } from '../model/material.ts';
import { isShape } from '../model/shapes.ts';
import { didYouMean } from '../suggest.ts';
import { LineCounter } from '../text/line-counter.ts';
import { decodeText } from '../text/scanner.ts';
import { partialSchema } from './schemas.ts';
import { pickSettings, type SettingsTable } from './setting.ts';
import { SAVED_SETTINGS, type Settings } from './settings.ts';
import { BUILT_IN_SKYBOXES } from './view-settings.ts';

/** What `MODEL.drydock.json` holds. Paths are absolute here, and relative to the file on disk. */
export interface Sidecar {
  settings: Partial<Settings>;
  maps: MapChoice[];
  links?: Links;
  objects?: CastMember[];
  /** Of the file that it was read from. */
  warnings?: Diagnostic[];
}

const VERSION = 1;
const MOST_NAMES_CHECKED = 200;

const schema = z.object({
  version: z.literal(VERSION),
  settings: z.optional(partialSchema(SAVED_SETTINGS)),
  objects: z.optional(
    z.array(z.partial(z.object({ model: z.string(), effect: z.string(), textures: z.record(z.string(), z.string()) }))),
  ),
  links: z.optional(z.record(z.string(), z.string())),
  maps: z.optional(
    z.array(
      z.object({
        slot: z.literal(SLOTS),
        file: z.string(),
        material: z.optional(z.string()),
        occurrence: z.optional(z.int()),
      }),
    ),
  ),
});

export function parseSidecar(bytes: Uint8Array, file: string): Sidecar {
  const text = decodeText(bytes);
  const lines = new LineCounter(text, file);
  const fault = (message: string, offset = 0): InputError => new InputError(message, lines.place(offset));
  // The parser recurses, and would run out of stack.
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > LIMITS.nesting.most) throw fault(overLimit(LIMITS.nesting), offset);
  };
  const leave = (): number => depth--;
  visit(text, { onArrayBegin: enter, onObjectBegin: enter, onArrayEnd: leave, onObjectEnd: leave });

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (!tree || errors.length > 0) {
    const reason = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw fault(`this is not valid JSON: ${reason}`, errors[0].offset);
  }

  const { data, error } = schema.safeParse(getNodeValue(tree));
  if (!data) {
    const path = error.issues[0].path as (string | number)[];
    throw fault(
      describeFault(path),
      (findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, path.slice(0, -1)))?.offset,
    );
  }
  const { settings = {}, maps = [], links, objects } = data;
  const sidecar = mapPaths({ settings, maps, links, objects }, (path) => {
    if (/^[\\/]{2}/.test(path)) throw fault(`"${path}" is a network path, which is never opened`);
    return resolve(dirname(file), path);
  });
  const warnings = [
    ...unknownNames(tree, Object.keys(schema.shape)),
    ...unknownNames(findNodeAtLocation(tree, ['settings']), Object.keys(SAVED_SETTINGS)),
  ].map(({ message, offset }) => warning(message, lines.place(offset)));
  return warnings.length > 0 ? { ...sidecar, warnings } : sidecar;
}

/** They are no error, since a later Drydock may have written them. */
function unknownNames(object: Node | undefined, known: string[]): { message: string; offset: number }[] {
  return (object?.children ?? []).slice(0, MOST_NAMES_CHECKED).flatMap(({ children = [], offset }) => {
    const name = String(children[0]?.value).slice(0, 40);
    return known.includes(name)
      ? []
      : { message: `"${name}" means nothing here, and is ignored${didYouMean(name, known)}`, offset };
  });
}

export function formatSidecar({ settings, ...files }: Sidecar, file: string): string {
  const saved = mapPaths({ settings: pickSettings(SAVED_SETTINGS, settings), ...files }, (path) => {
    const way = relative(dirname(file), path);
    return BUILT_IN_SKYBOXES.includes(way) ? `./${way}` : way;
  });
  const text = JSON.stringify({ version: VERSION, ...saved }, null, 2);
  // A colour reads better on one line.
  return `${text.replace(/\[\n\s+([\d.]+),\n\s+([\d.]+),\n\s+([\d.]+)\n\s+\]/g, '[$1, $2, $3]')}\n`;
}

function describeFault([section, name]: (string | number)[]): string {
  if (section === 'maps') return `each of "maps" needs a "file" and a "slot", which is one of ${SLOTS.join(', ')}`;
  if (section === 'links') return '"links" must give a path for each name that the model asks for';
  if (section === 'objects') return 'each of "objects" may have a "model", an "effect" and "textures", which are paths';
  if (section !== 'settings') return `this Drydock reads settings files with "version": ${VERSION}`;
  const table: SettingsTable = SAVED_SETTINGS;
  return name === undefined ? '"settings" must be an object' : `"${name}" must be ${table[name].kind.expects}`;
}

export function mapPaths({ settings, maps, links, objects }: Sidecar, change: (path: string) => string): Sidecar {
  const { skybox } = settings;
  const changeEach = (paths?: Record<string, string>): Record<string, string> | undefined =>
    paths && Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, change(path)]));
  return {
    settings:
      skybox === undefined || BUILT_IN_SKYBOXES.includes(skybox) ? settings : { ...settings, skybox: change(skybox) },
    maps: maps.map((choice) => ({ ...choice, file: change(choice.file) })),
    links: changeEach(links),
    objects: objects?.map(({ model, effect, textures }) => ({
      model: model && (isShape(model) ? model : change(model)),
      effect: effect && change(effect),
      textures: changeEach(textures),
    })),
  };
}
