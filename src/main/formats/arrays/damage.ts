import { FileError } from '../../../shared/errors.ts';

/** The error for a file that breaks its own format. `fault` is a clause: "its header is cut short". */
export const damaged = (path: string, fault: string): FileError =>
  new FileError(path, `is damaged: ${fault}. Copy, download or save it again.`);

/** Fails if `subject` has more than `limit` of `things`. */
export function requireAtMost(
  path: string,
  subject: string,
  count: number,
  things: string,
  limit: number,
): void {
  if (count > limit) throw new FileError(path, `${subject} has ${count} ${things}; the limit is ${limit}`);
}
