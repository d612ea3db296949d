import { InputError, type Diagnostic, type Place } from '../../diagnostic.ts';
import { isInside } from '../../files/paths.ts';
import { assemblyToHlsl } from '../../shaders/assembly/translate.ts';
import type { StageSetup } from '../../shaders/assembly/translation.ts';
import type { Compiled, CompileRequest, StageRequest } from '../../shaders/compile-request.ts';
import type { SourceText } from '../../shaders/program.ts';
import { resolveObject, type Warn } from './inherit.ts';
import { warnOfUnknownWords } from './properties.ts';
import type { Resources } from './resources.ts';
import { childrenOf, nameOf, propertyIn, valuesIn, type Statement } from './script.ts';
import { UNIFIED_HEADER } from './unified-header.ts';

/** In the order in which they are tried. */
export const LANGUAGES = ['cg', 'hlsl', 'glsl', 'glsles', 'asm'];

/** A program that is not unified, in one language. */
export interface Variant {
  definition: Statement;
  language: string;
  /** The defaults, and then those of the reference. */
  parameters: Statement[];
}

const MOST_DELEGATES = 64;

/** The programs of one material, and the texts that they read. */
export class Programs {
  readonly sources = new Map<string, SourceText>();

  constructor(
    private readonly resources: Resources,
    private readonly warn: Warn,
  ) {}

  /** All that a `vertex_program_ref` or a `fragment_program_ref` may mean. There is at least one. */
  variantsOf(reference: Statement): Variant[] {
    const type = reference.keyword.replace(/_ref$/, '');
    const seen = new Set<string>();
    const follow = (name: string, from: Statement, parameters: Statement[]): Variant[] => {
      if (seen.has(name) || seen.add(name).size > MOST_DELEGATES) return [];
      const found = this.resources.definition(name, (keyword) => keyword === type, from);
      if (!found && from === reference) throw new InputError(`no script defines the ${type} "${name}"`, from.place);
      if (!found) return [];
      const definition = resolveObject(found, this.resources, this.warn);
      warnOfUnknownWords(definition, this.warn);
      this.note(definition);
      const all = [...childrenOf(definition, 'default_params').flatMap(({ children = [] }) => children), ...parameters];
      const delegated = childrenOf(definition, 'delegate').flatMap((each) => follow(nameOf(each), each, all));
      const languages = LANGUAGES.filter((language) => definition.values.includes(language, 1));
      const unshared = (): Statement[] => all.flatMap((each) => this.unshared(each));
      return [...delegated, ...languages.map((language) => ({ definition, language, parameters: unshared() }))];
    };
    const variants = follow(nameOf(reference), reference, reference.children ?? []);
    if (variants.length > 0) return variants;
    throw new InputError(`"${nameOf(reference)}" has no version in ${LANGUAGES.join(', ')}`, reference.place);
  }

  /** Undefined for assembly with errors, which go to `diagnostics`. */
  requestFor(
    { definition, language }: Variant,
    stages: StageSetup[],
    diagnostics: Diagnostic[],
  ): StageRequest | undefined {
    const source = this.sourceOf(definition, language);
    if (language === 'asm') {
      const translation = assemblyToHlsl(source, stages);
      diagnostics.push(...translation.diagnostics);
      return translation.hlsl && { source: translation.hlsl, language: 'hlsl' };
    }
    const defines = definesOf(definition, language);
    const needsStandIn =
      source.text.includes(UNIFIED_HEADER.file) && this.include(UNIFIED_HEADER.file, source.file) === UNIFIED_HEADER;
    if (!language.startsWith('glsl') && !needsStandIn)
      return { source, language: 'hlsl', entry: valuesIn(definition, 'entry_point').at(0), defines };

    const attached = childrenOf(definition, 'attach').flatMap((statement) =>
      statement.values.map((name) => {
        const module = this.resources.definition(name, (keyword) => keyword.endsWith('_program'), statement);
        if (!module) throw new InputError(`no script defines the program "${name}" to attach`, statement.place);
        return this.sourceOf(module, language);
      }),
    );
    return { source, attached, language: 'glsl', defines };
  }

  compile(request: Omit<CompileRequest, 'include'>): Compiled {
    return this.resources.compile({ ...request, include: this.include });
  }

  /** A file of the same name may be there for each language, so one near `from` is preferred. */
  readonly include = (name: string, from: string): SourceText | undefined =>
    this.shader(name, (folder) => isInside(folder, from)) ??
    (name === UNIFIED_HEADER.file ? UNIFIED_HEADER : undefined);

  /** Adds the script that a statement is from to the sources. */
  note({ place }: Statement): void {
    this.sources.set(place.file, this.resources.read(place.file));
  }

  private sourceOf(definition: Statement, language: string): SourceText {
    const statement = propertyIn(definition, 'source');
    if (!statement) throw new InputError(`"${nameOf(definition)}" has no source`, definition.place);
    const [asked, syntax] = [statement.values.join(' '), valuesIn(definition, 'syntax').at(0) ?? language];
    const source = this.shader(asked, (folder) => folder.toLowerCase().endsWith(`/${syntax}`), statement.place);
    if (!source) throw new InputError(`the shader "${asked}" was not found`, statement.place);
    return source;
  }

  private shader(asked: string, isPreferred: (folder: string) => boolean, place?: Place): SourceText | undefined {
    const source = this.resources.shaders.firstOf(this.resources.filesNamed(asked, isPreferred), asked, place);
    if (source) this.sources.set(source.file, source);
    return source;
  }

  private unshared(parameter: Statement): Statement[] {
    if (parameter.keyword !== 'shared_params_ref') return [parameter];
    const shared = this.resources.definition(nameOf(parameter), (keyword) => keyword === 'shared_params', parameter);
    return shared?.children ?? [];
  }
}

export function definesOf(definition: Statement, language: string): Record<string, string> {
  const listed = valuesIn(definition, 'preprocessor_defines').join(' ').split(/[,;]/);
  const flags = valuesIn(definition, 'compile_arguments').flatMap((word) =>
    word.startsWith('-D') ? word.slice(2) : [],
  );
  const own = [...listed, ...flags].flatMap((each) => {
    const [name, value = '1'] = each.split('=').map((part) => part.trim());
    return name ? [[name, value] as const] : [];
  });
  const version = { glsl: '120', glsles: '100', hlsl: '3' }[language] ?? '1';
  const stage = definition.keyword === 'vertex_program' ? 'VERTEX' : 'FRAGMENT';
  return { [`OGRE_${language.toUpperCase()}`]: version, [`OGRE_${stage}_SHADER`]: '1', ...Object.fromEntries(own) };
}
