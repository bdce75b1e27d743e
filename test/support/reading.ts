import { existsSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { FileError } from '../../src/shared/errors.ts';

/** A ByteSource over memory that counts what is asked of it. */
export function memorySource(bytes, path = 'memory') {
  return {
    path,
    size: bytes.length,
    bytesRead: 0,
    closed: false,
    async readInto(offset, target) {
      if (offset < 0 || offset + target.length > bytes.length) throw new RangeError('read out of range');
      this.bytesRead += target.length;
      target.set(bytes.subarray(offset, offset + target.length));
    },
    async close() {
      this.closed = true;
    },
  };
}

/** A block of a floating-point signal, read through shared memory as formation does. */
export async function readSignal(signal, [start, count], [firstSample, samples] = [0, signal.sampleCount]) {
  const Parts = signal.encoding.type === 'float32' ? Float32Array : Float64Array;
  const memory = new SharedArrayBuffer(2 * count * samples * Parts.BYTES_PER_ELEMENT);
  await signal.read(
    { start, count },
    { start: firstSample, count: samples },
    new Uint8Array(memory).fill(0xff),
  );
  return [...new Parts(memory)];
}

/** The message of the one-line FileError with which `attempt` must fail. */
export async function refusal(attempt) {
  const error = await attempt.then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(FileError);
  expect(error.message).not.toContain('\n');
  return error.message;
}

/** Lets `attempt` succeed or fail with a FileError, and nothing else. */
export const survives = (attempt) => attempt.catch((error) => expect(error).toBeInstanceOf(FileError));

/** Copies of `bytes` with a few of them changed, and sometimes cut short. */
export function mutationsOf(bytes) {
  const place = fc.noBias(fc.nat(bytes.length - 1));
  const change = fc.tuple(place, fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0xff)));
  const length = fc.oneof(
    { weight: 5, arbitrary: fc.constant(bytes.length) },
    { weight: 1, arbitrary: place },
  );
  return fc.tuple(fc.array(change, { minLength: 1, maxLength: 4 }), length).map(([changes, size]) => {
    const copy = Buffer.from(bytes);
    for (const [at, value] of changes) copy[at] = value;
    return copy.subarray(0, size);
  });
}

/** How many files this process has open; 0 where the system does not say. */
export const openDescriptors = () => (existsSync('/dev/fd') ? readdirSync('/dev/fd').length : 0);
