// The next four numbers, from 0 up to 1, of an endless stream. Any four integers start a stream of their own.
// The mixing is Jarzynski and Olano's pcg4d.
vec4 nextRandom(inout highp uvec4 stream) {
  stream = stream * 1664525u + 1013904223u;
  for (int turn = 0; turn < 2; turn++) {
    stream.x += stream.y * stream.w;
    stream.y += stream.z * stream.x;
    stream.z += stream.x * stream.y;
    stream.w += stream.y * stream.z;
    if (turn == 0) stream ^= stream >> 16u;
  }
  return vec4(stream >> 8u) / 16777216.0;
}
