// Fills the profile table from the FFT's output, with a polyphase filter.

struct Upsampler {
  length: u32,
  taps: u32,
  factor: u32,
}

@group(0) @binding(2) var<uniform> upsampler: Upsampler;
@group(0) @binding(3) var<storage, read> weights: array<f32>;
@group(0) @binding(4) var<storage, read> points: array<vec2f>;
@group(0) @binding(5) var<storage, read_write> profiles: array<vec2f>;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var bin = id.x; bin < block.bins; bin += groups.x * GROUP) {
    let first = u32(field(id.y, FIRST_POINT)) + bin / upsampler.factor;
    let phase = (bin % upsampler.factor) * upsampler.taps;
    var sum = vec2f();
    for (var tap = 0u; tap < upsampler.taps; tap++) {
      sum += weights[phase + tap] * points[id.y * upsampler.length + (first + tap) % upsampler.length];
    }
    profiles[profile_start(id.y) + bin] = sum;
  }
  if (id.x < GUARD_BINS) {
    profiles[profile_start(id.y) - 1 - id.x] = vec2f();
  }
}
