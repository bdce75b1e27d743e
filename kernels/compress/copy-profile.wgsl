// Fills the profile table from stored profiles, padding with zeros.

@group(0) @binding(4) var<storage, read_write> profiles: array<vec2f>;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < block.bins) {
    let stored = u32(field(id.y, FIRST_POINT)) + id.x;
    var value = vec2f();
    if (stored < ROW_LENGTH) {
      value = read_sample(u32(field(id.y, BANDS + ROW)) * ROW_LENGTH + stored, ENCODING);
    }
    profiles[profile_start(id.y) + id.x] = value;
  }
  if (id.x < GUARD_BINS) {
    profiles[profile_start(id.y) - 1 - id.x] = vec2f();
  }
}
