// Replaces the first part of each pair with its phasor, for the host to check against float64.

@group(0) @binding(0) var<storage, read_write> values: array<vec2f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  values[id.x] = phasor(values[id.x].x);
}
