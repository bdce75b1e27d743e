import { getSystemErrorMap } from 'node:util';
import { FileError } from '../../shared/errors.ts';

/** Runs a file operation, and words a system failure as "PATH: cannot be read: no such file or directory". */
export async function explaining<T>(
  path: string,
  action: 'read' | 'written',
  operation: () => Promise<T>,
): Promise<T> {
  try {
    return await operation();
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException;
    const cause = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
    throw cause === undefined ? error : new FileError(path, `cannot be ${action}: ${cause}`);
  }
}
