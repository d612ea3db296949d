import { DOMParser, type Document, type Element } from '@xmldom/xmldom';
import { InputError, messageOf } from '../../../core/diagnostic.ts';
import { enforceLimit, LIMITS } from '../../../core/limits.ts';
import { decodeText } from '../../../core/text/scanner.ts';

/** The parser expands no entities of the file's own, and opens nothing. */
export function parseXml(bytes: Uint8Array): Document {
  const text = decodeText(bytes).trim();
  if (!text.startsWith('<')) throw new InputError('this is not Collada: it is not XML');
  const document = parse(text);
  const checkDepth = (element: Element, depth: number): void => {
    enforceLimit(LIMITS.nesting, depth);
    for (const child of childrenOf(element)) checkDepth(child, depth + 1);
  };
  checkDepth(document.documentElement as Element, 1);
  return document;
}

/** Counting lines is slow, so that waits for a second try, once there is an error to place. */
function parse(text: string, countsLines = false): Document {
  try {
    const normalizeLineEndings = (raw: string): string => raw.replaceAll('\r\n', '\n').replaceAll('\r', '\n');
    const parser = new DOMParser({ onError: () => {}, locator: countsLines, normalizeLineEndings });
    return parser.parseFromString(text, 'application/xml');
  } catch (error) {
    if (!countsLines) return parse(text, true);
    const line = (error as { locator?: { lineNumber?: number } }).locator?.lineNumber || undefined;
    throw new InputError(`its XML is damaged or cut short (${messageOf(error).slice(0, 80)})`, { line });
  }
}

export function childrenOf(element: Element, ...names: string[]): Element[] {
  const elements = [...element.childNodes].filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);
  return names.length > 0 ? elements.filter(({ tagName }) => names.includes(tagName)) : elements;
}

/** At any depth. */
export function allIn(element: Element | undefined, ...names: string[]): Element[] {
  return names.flatMap((name) => [...(element?.getElementsByTagName(name) ?? [])]);
}

export function firstIn(element: Element | undefined, ...names: string[]): Element | undefined {
  return allIn(element, ...names).at(0);
}

export const textOf = (element: Element | undefined): string => element?.textContent?.trim() ?? '';

export const wordsOf = (element: Element | undefined): string[] => textOf(element).split(/\s+/).filter(Boolean);

/** The id that an attribute such as `url="#id"` points at. */
export const idIn = (element: Element | undefined, attribute: string): string =>
  element?.getAttribute(attribute)?.replace(/^#/, '') ?? '';

export function byId(elements: Element[], attribute = 'id'): Map<string, Element> {
  return new Map(elements.toReversed().map((element) => [element.getAttribute(attribute) ?? '', element]));
}
