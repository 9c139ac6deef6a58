import { fragment, mount, TRIANGLE, VERTEX } from './page.mjs';

mount((canvas) => {
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  const program = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, TRIANGLE, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  const [resolution, radiusAt, timeAt] = ['resolution', 'radius', 'time'].map((name) =>
    gl.getUniformLocation(program, name),
  );
  gl.uniform2f(resolution, canvas.width, canvas.height);
  return (radius, time) => {
    gl.uniform1f(radiusAt, radius);
    gl.uniform1f(timeAt, time);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
});
