import { UserError } from '../../../shared/errors.ts';

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;
const MAX_BYTES = 2 ** 32 - PAGE_BYTES;

/** Lays out one shared WebAssembly memory. Reserve everything, then `create` it: it never grows. */
export class Arena {
  readonly realBytes: 4 | 8;
  /** Address 0 means "none" to the kernels, and the compiler may keep a little static data after it. */
  #next = PAGE_BYTES;
  readonly #contents: [address: number, bytes: Uint8Array][] = [];

  constructor(double: boolean) {
    this.realBytes = double ? 8 : 4;
  }

  /** Reserves zeroed space. A spare line follows, for vector loads that overhang the end. */
  reserve(bytes: number): number {
    const address = this.#next;
    this.#next += (Math.ceil(bytes / CACHE_LINE_BYTES) + 1) * CACHE_LINE_BYTES;
    return address;
  }

  /** Reserves space that starts out holding `values`. */
  constant(values: Int32Array | Float32Array | Float64Array): number {
    const address = this.reserve(values.byteLength);
    this.#contents.push([address, new Uint8Array(values.buffer, values.byteOffset, values.byteLength)]);
    return address;
  }

  /** As `constant`, in the kernels' own type. */
  reals(values: ArrayLike<number>): number {
    return this.constant(this.realBytes === 8 ? new Float64Array(values) : new Float32Array(values));
  }

  /** As `reals`, with each value filling a vector. */
  splats(values: readonly number[]): number {
    return this.reals(values.flatMap((value) => Array<number>(16 / this.realBytes).fill(value)));
  }

  create(): WebAssembly.Memory {
    if (this.#next > MAX_BYTES) {
      throw new UserError(
        'This job needs over 4 GiB of working memory. Try fewer --threads or a lower --quality.',
      );
    }
    const pages = Math.ceil(this.#next / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
    for (const [address, bytes] of this.#contents) new Uint8Array(memory.buffer, address).set(bytes);
    return memory;
  }
}
