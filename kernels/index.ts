// What the WebAssembly modules export. src/main/compute/cpu/module.ts gives the host's view of it.
export { backproject } from './backproject/backproject';
export { copyProfile, upsample } from './compress/profile';
export { extractLane, transform } from './compress/transform';

// The host calls none of these. An exported function is not inlined, which keeps each hot loop compact.
export { addLocated } from './backproject/per-pixel';
export { fitPhase, settle } from './backproject/fitted';
export { startPhasors, sweepGeneral, sweepPlain } from './backproject/sweep';
export { fft, fftPass } from './fft/fft';
