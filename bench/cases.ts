/** One timed run of `echoform form` on a simulated collect. */
export interface BenchCase {
  name: string;
  /** Flags for `echoform simulate`. Cases with the same flags share a file. */
  collect: string;
  side: number;
  /** Further flags for `echoform form`. */
  flags?: string;
  /** Taylor weighting has no closed form, so such a case is checked against `double` at `exact` quality. */
  windowed?: boolean;
  /** Where it runs; by default on the CPU and on each hardware GPU. */
  only?: 'cpu' | 'software';
}

const ORBIT = '--pulses 2048 --samples 2048';
const STRIP = '--pulses 4096 --samples 2048 --mode stripmap';

export const CASES: BenchCase[] = [
  { name: 'orbit, one thread', collect: ORBIT, side: 2048, flags: '--threads 1', only: 'cpu' },
  { name: 'orbit', collect: ORBIT, side: 2048 },
  { name: 'orbit, exact', collect: ORBIT, side: 1024, flags: '--quality exact' },
  { name: 'orbit, float-float', collect: ORBIT, side: 512, flags: '--precision float-float' },
  { name: 'aircraft, 10 km', collect: `${ORBIT} --platform aircraft`, side: 1024 },
  { name: 'drone, 200 m', collect: `${ORBIT} --platform drone --resolution 0.1`, side: 1024 },
  { name: 'stripmap', collect: STRIP, side: 1024 },
  { name: 'stripmap, Taylor', collect: STRIP, side: 1024, windowed: true },
  { name: 'orbit, small', collect: '--pulses 512 --samples 512', side: 512 },
  { name: 'orbit, small', collect: '--pulses 512 --samples 512', side: 512, only: 'software' },
];

/** 4.3 GB on disk, which is over 4 GiB. */
export const LARGE_CASE: BenchCase = {
  name: 'orbit, 4.3 GB file',
  collect: '--pulses 23200 --samples 23200',
  side: 1024,
};
