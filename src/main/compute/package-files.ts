import { createRequire } from 'node:module';

/** The path of a file shipped with the package, whether this code runs from `src` or from `dist`. */
export function packageFile(relativePath: string): string {
  return createRequire(import.meta.url).resolve(`#root/${relativePath}`);
}
