import { XMLParser } from 'fast-xml-parser';
import { FileError, messageOf } from '../../shared/errors.ts';
import type { Vec3 } from '../../shared/geometry/vec3.ts';

/** As the parser gives it: child elements and attributes by name, each as a list. */
type Parsed = Partial<Record<string, unknown>>;

const TEXT = '#text';
const MAX_DEPTH = 64;

const parser = new XMLParser({
  removeNSPrefix: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  parseTagValue: false,
  alwaysCreateTextNode: true,
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Decodes `&#233;` and, unlike its successor, keeps the limits on expansion.
  htmlEntities: true,
  maxNestedTags: MAX_DEPTH,
});

/** An element of a file's metadata. A missing or malformed value is an error that names the file and the element. */
export class XmlElement {
  readonly #file: string;
  readonly #name: string;
  readonly #parsed: Parsed;

  private constructor(file: string, name: string, parsed: Parsed) {
    this.#file = file;
    this.#name = name;
    this.#parsed = parsed;
  }

  static parse(file: string, bytes: Uint8Array, root: string): XmlElement {
    let parsed: unknown;
    try {
      parsed = parser.parse(new TextDecoder().decode(bytes));
    } catch (error) {
      throw new FileError(file, `has damaged XML: ${messageOf(error).split('\n')[0].slice(0, 120)}`);
    }
    return new XmlElement(file, '', parsed as Parsed).child(root);
  }

  /** Every element at a path such as `Data/Channel`. An attribute's name starts with `@`. */
  all(path: string): XmlElement[] {
    const [name, ...rest] = path.split('/');
    const found = [this.#parsed[name] ?? []].flat().map((child) => {
      const parsed = typeof child === 'string' ? { [TEXT]: child } : (child as Parsed);
      return new XmlElement(this.#file, this.#pathTo(name), parsed);
    });
    return rest.length === 0 ? found : found.flatMap((child) => child.all(rest.join('/')));
  }

  optional(path: string): XmlElement | undefined {
    return this.all(path).at(0);
  }

  child(path: string): XmlElement {
    const child = this.optional(path);
    if (!child) throw new FileError(this.#file, `has no ${this.#pathTo(path)} in its XML`);
    return child;
  }

  text(path?: string): string {
    const text = (path === undefined ? this : this.child(path)).#parsed[TEXT];
    return typeof text === 'string' ? text : '';
  }

  number(path?: string): number {
    const text = this.text(path);
    if (text === '' || !Number.isFinite(Number(text))) throw this.#unexpected(path, 'a number');
    return Number(text);
  }

  integer(path: string, least: number, most = Number.MAX_SAFE_INTEGER): number {
    const value = this.number(path);
    if (!Number.isInteger(value) || value < least || value > most) {
      throw this.#unexpected(path, `a whole number from ${least} to ${most}`);
    }
    return value;
  }

  choice<T extends string>(path: string, choices: readonly T[]): T {
    const choice = choices.find((each) => each === this.text(path));
    if (choice === undefined) throw this.#unexpected(path, choices.join(' or '));
    return choice;
  }

  xyz(path: string): Vec3 {
    return [this.number(`${path}/X`), this.number(`${path}/Y`), this.number(`${path}/Z`)];
  }

  #pathTo(path?: string): string {
    return [this.#name, path].filter(Boolean).join('/');
  }

  #unexpected(path: string | undefined, expected: string): FileError {
    const found = JSON.stringify(this.text(path).slice(0, 40));
    return new FileError(this.#file, `has ${found} for ${this.#pathTo(path)}, which must be ${expected}`);
  }
}
