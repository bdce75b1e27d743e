import { readFileSync } from 'node:fs';
import * as layout from '../../../../kernels/layout.ts';
import { packageFile } from '../package-files.ts';

/** Threads in a workgroup of the kernels that work point by point. */
export const GROUP = 128;

/** Compile-time values: integers, flags, or WGSL expressions. */
export type Constants = Record<string, number | boolean | string>;

/** A WGSL constructor call, such as `vec2f(1.0e+0, 0.0e+0)`. */
export const floats = (type: string, values: readonly number[]): string =>
  `${type}(${values.map((value) => value.toExponential()).join(', ')})`;

/** Joins files of `kernels/` into one shader, after the record layouts and `constants`. */
export function shaderSource(files: readonly string[], constants: Constants): string {
  const prelude = Object.entries({ ...layout, GROUP, ...constants }).map(
    ([name, value]) => `const ${name} = ${String(value)};`,
  );
  return [...prelude, ...files.map((file) => readFileSync(packageFile(`kernels/${file}.wgsl`), 'utf8'))].join(
    '\n',
  );
}
