import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';

const ENTRY = 'kernels/index.ts';

/**
 * Marks every function that the module does not export for inlining. The kernels depend on it for their speed,
 * and a decorator on a function is not TypeScript, so the linter and formatter could not read it in the source.
 */
function markInline(source: string, exported: ReadonlySet<string>): string {
  return source.replace(/^(?:export )?function (\w+)/gm, (declaration, name: string) =>
    exported.has(name) ? declaration : `@inline ${declaration}`,
  );
}

/** Compiles the AssemblyScript kernels into `folder`. */
export async function buildKernels(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const lists = (await readFile(ENTRY, 'utf8')).matchAll(/export \{([^}]*)\}/g);
  const exported = new Set([...lists].flatMap(([, names]) => names.match(/\w+/g) ?? []));
  for (const name of ['single', 'double']) {
    const { error } = await asc.main(
      [
        // Warning 201 is about porting to 64-bit memory.
        ...[
          ENTRY,
          '--outFile',
          `${name}.wasm`,
          '-O3',
          '--noAssert',
          '--disableWarning',
          '201',
          '--runtime',
          'stub',
          '--use',
          'abort=',
        ],
        ...['--enable', 'simd,threads,relaxed-simd', '--use', `DOUBLE=${name === 'double' ? 1 : 0}`],
        ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
      ],
      {
        stderr: process.stderr,
        readFile: (file, base) =>
          readFile(resolve(base, file), 'utf8').then(
            (source) => markInline(source, exported),
            () => null,
          ),
        writeFile: (file, contents) => writeFile(resolve(folder, file), contents),
      },
    );
    if (error) throw error;
  }
}
