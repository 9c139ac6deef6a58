// Scripts that run before a page's own, and watch what it asks of the browser.

/** Fills `window.spy` with the page's WebGL contexts, and counts of draws, frames, timers and live GL objects. */
export function spy() {
  const spy = { contexts: [], draws: 0, frames: 0, timers: 0, objects: 0 };
  window.spy = spy;
  const after = (owner, name, act) => {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      act(result, ...args);
      return result;
    };
  };
  after(HTMLCanvasElement.prototype, 'getContext', (gl, type) => {
    if (type !== 'webgl2' || !gl || spy.contexts.includes(gl)) return;
    // A lost context hands out no extensions.
    gl.loser = gl.getExtension('WEBGL_lose_context');
    spy.contexts.push(gl);
  });
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['drawArrays', 'drawElements']) after(gl, name, () => spy.draws++);
  for (const kind of ['Buffer', 'Texture', 'Program', 'Shader', 'Framebuffer', 'Renderbuffer']) {
    after(gl, `create${kind}`, () => spy.objects++);
    after(gl, `delete${kind}`, () => spy.objects--);
  }
  spy.sleep = (
    (setTimeout) => (ms) =>
      new Promise((resolve) => setTimeout(resolve, ms))
  )(window.setTimeout.bind(window));
  after(window, 'requestAnimationFrame', () => spy.frames++);
  for (const name of ['setTimeout', 'setInterval']) after(window, name, () => spy.timers++);
  after(WebAssembly, 'instantiate', async (loading) => {
    const { exports } = (await loading).instance;
    spy.memory ??= Object.values(exports).find((each) => each instanceof WebAssembly.Memory);
  });
  spy.live = () => spy.contexts.filter((each) => !each.isContextLost());
  /** Waits for work under way to end, then counts the draws, frames and timers of a third of a second. */
  spy.activity = async () => {
    const count = () => spy.draws + spy.frames + spy.timers;
    for (let tries = 0, before; tries < 12 && before !== count(); tries++) {
      before = count();
      await spy.sleep(100);
    }
    const before = count();
    await spy.sleep(300);
    return count() - before;
  };
}

/**
 * Makes the driver one with KHR_parallel_shader_compile, which has finished a program only after `driver.delay` ms, and
 * refuses a shader that holds 0.666. `driver.stalls` counts the calls that would have had to wait for it.
 */
export function slowDriver() {
  const COMPLETION_STATUS_KHR = 0x91b1;
  const driver = { delay: 150, stalls: 0, linked: 0 };
  window.driver = driver;
  const gl = WebGL2RenderingContext.prototype;
  const around = (name, act) => {
    const original = gl[name];
    gl[name] = function (...args) {
      return act((...given) => original.apply(this, given), ...args);
    };
  };
  const isDone = (program) => performance.now() >= program.linkedAt + driver.delay;
  around('getExtension', (call, name) =>
    name === 'KHR_parallel_shader_compile' ? { COMPLETION_STATUS_KHR } : call(name),
  );
  around('shaderSource', (call, shader, text) => call(shader, text.replace('0.666', 'refused')));
  around('linkProgram', (call, program) => {
    program.linkedAt = performance.now();
    driver.linked++;
    call(program);
  });
  for (const name of ['getProgramParameter', 'getUniformLocation', 'getAttribLocation', 'useProgram'])
    around(name, (call, program, ...rest) => {
      if (rest[0] === COMPLETION_STATUS_KHR) return isDone(program);
      if (!isDone(program)) driver.stalls++;
      return call(program, ...rest);
    });
}
