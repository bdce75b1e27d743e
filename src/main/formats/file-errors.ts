import { getSystemErrorMap } from 'node:util';
import { FileError } from '../../shared/errors.ts';

const ADVICE: Partial<Record<string, string>> = {
  ENOENT: 'Check the path.',
  ENOTDIR: 'Check the path.',
  EACCES: 'Check its permissions and those of its folder.',
  EPERM: 'Check its permissions and those of its folder.',
  EROFS: 'Choose another disk.',
  ENOSPC: 'Free some space, or choose another disk.',
  EDQUOT: 'Free some space, or choose another disk.',
  EFBIG: 'Choose a disk that takes larger files.',
};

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
    const known = errno === undefined ? undefined : getSystemErrorMap().get(errno);
    if (!known) throw error;
    const [code, cause] = known;
    throw new FileError(path, `cannot be ${action}: ${cause}. ${ADVICE[code] ?? ''}`.trimEnd());
  }
}
