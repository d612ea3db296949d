import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import * as z from 'zod/mini';
import { InputError, warning, type Diagnostic } from '../diagnostic.ts';
import { dirname, hostOf, join, resolve } from '../files/paths.ts';
import { LIMITS, overLimit } from '../limits.ts';
import { didYouMean } from '../suggest.ts';
import { LineCounter } from '../text/line-counter.ts';
import { decodeText } from '../text/text-file.ts';
import { suggestionFor } from './kinds.ts';
import { REGION_FLAG_NAMES, selectorsIn } from './region-flags.ts';
import { SELECTOR_FORMS } from './region.ts';
import type { SettingsTable } from './setting.ts';
import { RECIPE_SETTINGS } from './settings.ts';

export interface FilePlaces {
  file: string;
  /** The folder of the files that come with Drydock. */
  samples: string;
  /** Whether another machine may be asked for a file. To ask one is to show it the user's password hash. */
  isTrusted?: (host: string) => boolean;
}

/** The way to a value in the file. */
type Steps = (string | number)[];

export interface UnknownMember {
  name: string;
  value: unknown;
  warning: Diagnostic;
}

/** A file that comes with Drydock goes by its name, after this. */
export const SAMPLE = 'sample:';
const MOST_NAMES_CHECKED = 200;

const whatSchema = z.optional(z.custom(selectorsIn));

/** What `settings` may hold beside the rows of the table. */
export const layerSchema = z.object({
  removedLiveries: z.optional(z.array(z.string())),
  // A file that is written by hand may use the words of the flags. They are saved as `regions`.
  primaryFrom: whatSchema,
  secondaryFrom: whatSchema,
  unpainted: whatSchema,
});

export const LAYER_NAMES = [...Object.keys(RECIPE_SETTINGS), ...Object.keys(layerSchema.shape)];

/** The JSON of a recipe or of a folder's `drydock.json`, which knows the line of each value. */
export class SettingsFile {
  private readonly lines: LineCounter;
  private readonly tree: Node;

  constructor(
    bytes: Uint8Array,
    private readonly places: FilePlaces,
  ) {
    const text = decodeText(bytes);
    this.lines = new LineCounter(text, places.file);
    // The parser recurses, and would run out of stack.
    let depth = 0;
    const enter = (offset: number): void => {
      if (++depth > LIMITS.nesting.most) throw new InputError(overLimit(LIMITS.nesting), this.lines.place(offset));
    };
    const leave = (): number => depth--;
    visit(text, { onArrayBegin: enter, onObjectBegin: enter, onArrayEnd: leave, onObjectEnd: leave });

    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (!tree || errors.length > 0) {
      const reason = printParseErrorCode(errors[0].error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      throw new InputError(`this is not valid JSON: ${reason}`, this.lines.place(errors[0].offset));
    }
    this.tree = tree;
  }

  /** `describe` words a fault, or leaves one within `settings` to the table. */
  read<Data>(schema: z.ZodMiniType<Data>, describe: (steps: Steps) => string | undefined): Data {
    const { data, error } = schema.safeParse(getNodeValue(this.tree));
    if (!error) return data;
    const steps = error.issues[0].path as Steps;
    throw new InputError(describe(steps) ?? this.describeSetting(steps.at(1)), this.placeOf(steps));
  }

  placeOf(steps: Steps): ReturnType<LineCounter['place']> {
    const node = findNodeAtLocation(this.tree, steps) ?? findNodeAtLocation(this.tree, steps.slice(0, -1));
    return this.lines.place(node?.offset ?? 0);
  }

  /** Whether a path leads to a machine that may not be asked. */
  isStrange(path: string): boolean {
    const { file, isTrusted } = this.places;
    const host = hostOf(path);
    return host !== undefined && host !== hostOf(file) && !isTrusted?.(host);
  }

  /** Makes a path that the file names absolute. */
  readonly resolve = (path: string): string => {
    const { file, samples } = this.places;
    if (this.isStrange(path)) {
      const message = `"${path}" is a network path that you have not picked on this machine, so it is not opened`;
      throw new InputError(message, this.lines.place(offsetOf(path, this.tree) ?? 0));
    }
    return path.startsWith(SAMPLE) ? join(samples, path.slice(SAMPLE.length)) : resolve(dirname(file), path);
  };

  /** The members of an object that are not `known`. `explain` may know better than a guess at the spelling. */
  unknownMembers(steps: Steps, known: string[], explain?: (name: string) => string | undefined): UnknownMember[] {
    const { children = [] } = findNodeAtLocation(this.tree, steps) ?? {};
    return children.slice(0, MOST_NAMES_CHECKED).flatMap(({ children: [key, value] = [], offset }) => {
      const name = String(key.value);
      if (known.includes(name)) return [];
      const shown = name.slice(0, 40);
      const hint = steps.length === 0 && LAYER_NAMES.includes(name) ? 'it belongs inside "settings"' : explain?.(name);
      const message = `"${shown}" means nothing here, and is ignored${hint ? `: ${hint}` : didYouMean(shown, known)}`;
      return { name, value: getNodeValue(value) as unknown, warning: warning(message, this.lines.place(offset)) };
    });
  }

  private describeSetting(name?: string | number): string {
    if (name === undefined) return '"settings" must be an object';
    if (name === 'removedLiveries') return '"removedLiveries" must be a list of names';
    if (REGION_FLAG_NAMES.some((flag) => flag === name))
      return `"${name}" must be ${SELECTOR_FORMS}, or a list of them`;
    const { kind } = (RECIPE_SETTINGS as SettingsTable)[name];
    const node = findNodeAtLocation(this.tree, ['settings', name]);
    return `"${name}" must be ${kind.expects}${suggestionFor(kind, node && getNodeValue(node))}`;
  }
}

function offsetOf(text: string, node: Node): number | undefined {
  if (node.value === text) return node.offset;
  return node.children?.map((child) => offsetOf(text, child)).find((offset) => offset !== undefined);
}
